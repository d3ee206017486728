import { z } from "zod";
import { isPattern } from "./crawl-rules.ts";

const text = z.string().min(1);
const texts = z.array(text);

const matchRules = z.strictObject({
  exact: texts.optional(),
  prefix: texts.optional(),
  suffix: texts.optional(),
  regexp: z
    .array(text.refine(isPattern, "not a regular expression"))
    .optional()
    .describe("Must match the whole URL or host name."),
  file: texts
    .optional()
    .describe(
      "Files of further rules, one `type:rule` a line. A scenario gives each file's text, not its path.",
    ),
});

/** The limits that an operator sets on a crawl. */
export const crawlRulesSchema = z.strictObject({
  include_uris: matchRules.optional(),
  exclude_uris: matchRules.optional(),
  include_domains: matchRules.optional(),
  exclude_domains: matchRules.optional(),
  exclude_exts: texts.optional().describe("Extensions that are never requested, such as .jpg."),
  allowed_types: texts.optional().describe("The only media types to read and keep, such as text/html."),
  allowed_schemes: texts.optional().describe("The only schemes to request, such as https."),
});

export type CrawlRules = z.infer<typeof crawlRulesSchema>;

import { z } from "zod";

const texts = z.array(z.string().min(1));

const matchRules = z.strictObject({
  exact: texts.optional(),
  prefix: texts.optional(),
  suffix: texts.optional(),
  regexp: texts.optional(),
  file: texts.optional().describe("Files of further rules, one `type:rule` a line."),
});

/** The limits that an operator sets on a crawl. */
export const crawlRulesSchema = z.strictObject({
  include_uris: matchRules.optional(),
  exclude_uris: matchRules.optional(),
  include_domains: matchRules.optional(),
  exclude_domains: matchRules.optional(),
  exclude_exts: texts.optional(),
  allowed_types: texts.optional(),
  allowed_schemes: texts.optional(),
});

export type CrawlRules = z.infer<typeof crawlRulesSchema>;

import { z } from "zod";
import { profileSchema } from "../../crawlers/profiles/profile.ts";
import { ADDRESSINGS, FORMATS, LEVELS } from "../../suites/model/vocabulary.ts";

const texts = z.union([z.string(), z.array(z.string())]);
const port = z.int().min(1).max(65_535);

/** The options of `run` that a config may set, and that the library takes. */
export const defaultsSchema = z.strictObject({
  agent: z.string().optional().describe("The crawler's product token."),
  suite: texts.optional().describe("Run only these suites."),
  check: texts.optional().describe("Run only the checks that match these globs."),
  seed: z.int().nonnegative().optional(),
  out: z.string().optional().describe("The run folder."),
  failOn: z.enum(LEVELS).exclude(["info"]).optional(),
  baseline: z.string().optional().describe("A file of known outcomes."),
  format: z.union([z.enum(FORMATS), z.array(z.enum(FORMATS))]).optional(),
  timeout: z.number().positive().optional().describe("Seconds that one crawl may take."),
  watch: z
    .number()
    .positive()
    .optional()
    .describe("Seconds to watch a crawler that stays alive on a closed site."),
  jobs: z.int().positive().optional(),
  addressing: z.enum(ADDRESSINGS).optional(),
  host: z.string().optional(),
  publicHost: z.string().optional(),
  ports: z.strictObject({ from: port, to: port }).optional(),
});

export const configSchema = z
  .strictObject({
    $schema: z.string().optional(),
    crawler: texts.optional().describe("The profiles that a bare `crawlspec run` runs."),
    profiles: z.record(z.string(), profileSchema).optional(),
    suites: z.array(z.string()).optional().describe("Files that hold suites of your own."),
    defaults: defaultsSchema.optional(),
  })
  .meta({ title: "crawlspec config" });

export type Config = z.input<typeof configSchema>;
export type Defaults = z.infer<typeof defaultsSchema>;

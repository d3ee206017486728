import { z } from "zod";
import { crawlRulesSchema } from "../matcher/crawl-rules-schema.ts";
import { addressShape, conditionShape, deliveryShape, plainCheckSchema, stepShape } from "./scenario.ts";
import { ADDRESSINGS, LACKS } from "./vocabulary.ts";

const replySchema = z.object({
  status: z.int(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.string(),
  ...deliveryShape,
});

const routeSchema = z.object({
  reply: replySchema,
  first: z.array(replySchema.extend(stepShape)).optional(),
  when: replySchema.extend(conditionShape).optional(),
  /** Made up to give a link somewhere to go, so of no interest as evidence. */
  plain: z.boolean().optional(),
});

const generatorSchema = z.object({
  name: z.literal("benchmark"),
  seed: z.int(),
  pages: z.int(),
  hosts: z.int(),
  host: z.int(),
  latency: z.number(),
  pageBytes: z.int(),
});

const originSchema = z.object({
  ...addressShape,
  routes: z.record(z.string(), routeSchema),
  generator: generatorSchema.optional(),
});

const plannedCheckSchema = plainCheckSchema.extend({
  id: z.string(),
  suite: z.string(),
  rule: z.string(),
  needs: z.array(z.string()),
  controls: z.array(z.string()),
  /** False for a check that is in the plan only because a chosen one builds on it. */
  chosen: z.boolean(),
  lacks: z.object({ what: z.enum(LACKS), remedy: z.string() }).optional(),
});

const plannedScenarioSchema = z.object({
  id: z.string(),
  start: z.string(),
  origins: z.record(z.string(), originSchema),
  /** For each URL that a check names, the pages that lead to it, and how they write it. */
  offers: z.record(z.string(), z.array(z.object({ page: z.string(), written: z.string() }))).optional(),
  /** By page, or by the name that the scenario gave. */
  canaries: z.record(z.string(), z.string()),
  rules: crawlRulesSchema.optional(),
  /** The request headers whose values its checks read, in lower case. `*` stands for all. */
  loggedHeaders: z.array(z.string()).optional(),
  starts: z.array(z.string()).optional(),
  silence: z.number().optional(),
  /** URLs of this site that are the business of checks which were not asked for. */
  unjudged: z.array(z.string()).optional(),
  alone: z.boolean(),
  asStartUrl: z.boolean(),
  crawls: z.int(),
  /** Seconds that a correct crawler spends waiting here. */
  waits: z.number(),
  checks: z.array(plannedCheckSchema),
});

export const crawlerSchema = z.object({
  name: z.string(),
  token: z.string().nullable(),
  tokenFrom: z.enum(["declared", "calibration"]).optional(),
  obeysInstead: z.string().optional().describe("The word of its User-Agent that it takes for its name."),
  version: z.string().optional(),
  userAgent: z.string().optional(),
  command: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
  robots: z.enum(["as shipped", "switched on by crawlspec"]).optional(),
  driver: z.string().optional().describe("What comes from a driver script and not from the library."),
});

export const planSchema = z.object({
  format: z.literal(1),
  version: z.string(),
  mode: z.enum(["run", "serve", "fuzz", "bench"]),
  seed: z.int(),
  addressing: z.enum(ADDRESSINGS),
  crawler: crawlerSchema,
  /** The command that runs this crawler again, before and after the choice of checks. */
  rerun: z.object({
    before: z.array(z.string()),
    after: z.array(z.string()),
    /** The options that load the user's own suites, for the checks of those. */
    own: z.array(z.string()).optional(),
    /** A file that the command reads, and in which a secret is hidden. */
    hiddenIn: z.string().optional(),
  }),
  /** The longest pause of the crawler on an ordinary site, in seconds. */
  pace: z.number(),
  /** A canary that no page holds. A store that has it is not to be believed. */
  unserved: z.string(),
  suites: z.array(z.object({ name: z.string(), title: z.string(), own: z.boolean().optional() })),
  /** Every check that was asked for, in order, in this shard or another. */
  order: z.array(z.string()),
  /** The checks that exist and were not asked for. */
  unasked: z.array(z.string()),
  /** Whether `order` includes every check on which "conforms" rests. */
  coversRfc: z.boolean(),
  shard: z.object({ index: z.int(), of: z.int() }).optional(),
  only: z.object({ client: z.string().optional(), userAgent: z.string().optional() }).optional(),
  notes: z.array(z.string()),
  scenarios: z.array(plannedScenarioSchema),
});

export type Reply = z.infer<typeof replySchema>;
export type Route = z.infer<typeof routeSchema>;
export type Generator = z.infer<typeof generatorSchema>;
export type PlannedOrigin = z.infer<typeof originSchema>;
export type PlannedCheck = z.infer<typeof plannedCheckSchema>;
export type PlannedScenario = z.infer<typeof plannedScenarioSchema>;
export type CrawlerFacts = z.infer<typeof crawlerSchema>;
export type Plan = z.infer<typeof planSchema>;
export type Offers = NonNullable<PlannedScenario["offers"]>;

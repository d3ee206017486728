import { z } from "zod";
import { crawlerSchema } from "../suites/model/plan.ts";
import { ADDRESSINGS, KINDS, LACKS, LEVELS, OUTCOMES } from "../suites/model/vocabulary.ts";

const requestSchema = z.object({
  role: z.enum(["deciding", "control", "robots", "other"]),
  method: z.string(),
  origin: z.string(),
  target: z.string(),
  status: z.int(),
  bytes: z.number(),
  ending: z.enum(["complete", "aborted", "reset", "rejected"]),
  start: z.number().describe("Milliseconds after the scenario's first request."),
  end: z.number(),
  headers: z.array(z.string()).optional().describe("As `Name: value`, for a deciding request."),
});

const servedSchema = z.object({
  url: z.string(),
  head: z.array(z.string()).describe("Status, headers and manner of delivery."),
  lines: z.array(z.object({ number: z.int(), text: z.string(), marked: z.boolean().optional() })),
});

const evidenceSchema = z.object({
  crawl: z.int().describe("The folder under crawls/."),
  attempt: z.int().describe("The `attempt` of its lines in requests.jsonl."),
  served: z.array(servedSchema),
  requests: z.array(requestSchema),
  total: z.int().describe("All requests of the attempt, shown or not."),
});

export const CHANGES = ["regression", "fixed", "known", "flaky", "stale", "new", "unavailable"] as const;

const checkSchema = z.object({
  id: z.string(),
  suite: z.string(),
  level: z.enum(LEVELS),
  source: z.string(),
  outcome: z.enum(OUTCOMES),
  title: z.string(),
  message: z.string(),
  rule: z.string(),
  link: z.url({ protocol: /^https?$/ }).optional(),
  fix: z.string().optional(),
  kind: z.enum(KINDS).optional(),
  cause: z.string().optional().describe("The check whose failure explains this outcome."),
  causeLevel: z.enum(LEVELS).optional().describe("The level of that check, if the run does not list it."),
  lacks: z.enum(LACKS).optional().describe("What the run lacked to try this check."),
  rerun: z.string(),
  evidence: evidenceSchema.optional(),
});

const scoreShape = {
  score: z.int().nullable(),
  points: z.object({ earned: z.number(), possible: z.number() }),
  coverage: z.object({ yes: z.int(), of: z.int() }),
  counts: z.record(z.enum(OUTCOMES), z.int()).describe("Of the required, recommended and convention checks."),
};

const gateSchema = z.object({
  failOn: z.enum(LEVELS),
  baseline: z.string().optional(),
  blocking: z.array(z.string()).describe("The ids that cause exit status 1."),
  changes: z.array(
    z.object({
      id: z.string(),
      change: z.enum(CHANGES),
      expected: z.enum(OUTCOMES).optional(),
      reason: z.string().optional(),
    }),
  ),
});

const measurementSchema = z.object({
  site: z.object({ pages: z.int(), hosts: z.int(), latency: z.number(), pageBytes: z.int() }),
  ending: z.string(),
  detail: z.string().optional(),
  seconds: z.number().describe("From the first request to the last."),
  firstRequest: z.number().describe("Seconds from the crawler's start."),
  requests: z.int(),
  pages: z.int().describe("Distinct pages fetched."),
  bytes: z.number(),
  pagesPerSecond: z.number(),
  bytesPerSecond: z.number(),
  duplicates: z.int(),
  disallowed: z.int(),
  nofollow: z.int(),
  peakConnections: z.int().nullable(),
  cpuSeconds: z.number().nullable(),
  peakMemory: z.number().nullable(),
  serverLoad: z.number().describe("The share of the time that the server was busy."),
  serverWasLimit: z.boolean(),
  series: z
    .object({ step: z.number(), pages: z.array(z.number()), bytes: z.array(z.number()) })
    .describe("Totals for each `step` seconds."),
});

export const resultsSchema = z
  .object({
    format: z.literal(1),
    version: z.string(),
    mode: z.enum(["run", "serve", "fuzz", "bench"]),
    seed: z.int(),
    startedAt: z.string(),
    seconds: z.number(),
    complete: z.boolean(),
    addressing: z.enum(ADDRESSINGS),
    shard: z.object({ index: z.int(), of: z.int() }).optional(),
    crawler: crawlerSchema,
    requests: z.int(),
    notes: z.array(z.string()),
    summary: z.object({ rfc9309: z.enum(["conforms", "violates", "not established"]), ...scoreShape }),
    suites: z.array(z.object({ name: z.string(), title: z.string(), ...scoreShape })),
    causes: z
      .array(z.object({ id: z.string(), consequences: z.array(z.string()) }))
      .describe("Failed duties, worst first, each with the checks that follow from it."),
    gate: gateSchema,
    bench: measurementSchema.optional(),
    checks: z.array(checkSchema),
  })
  .meta({ title: "crawlspec results" });

export type Results = z.infer<typeof resultsSchema>;
export type CheckResult = z.infer<typeof checkSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type EvidenceRequest = z.infer<typeof requestSchema>;
export type Served = z.infer<typeof servedSchema>;
export type Measurement = z.infer<typeof measurementSchema>;
export type Gate = z.infer<typeof gateSchema>;
export type Score = Omit<Results["summary"], "rfc9309">;

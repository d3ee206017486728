import { z } from "zod";
import { crawlerSchema } from "../../suites/model/plan.ts";
import { STORES } from "../../suites/model/vocabulary.ts";

const command = z
  .array(z.coerce.string<string>(), {
    error: "write the command as a list of arguments: [my-crawler, '{url}']",
  })
  .min(1);

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, "not a regular expression");

const searchSchema = z
  .strictObject({
    command: command.optional(),
    url: z.string().optional(),
    hits: pattern.describe("A pattern whose first group is the number of hits in the answer."),
    wait: z
      .number()
      .positive()
      .optional()
      .describe("Seconds to wait for the controls to appear. 30 by default."),
  })
  .refine(({ command, url }) => !command !== !url && `${command ?? url}`.includes("{word}"), {
    error: "give either command or url, with {word} in it",
  });

export const profileSchema = z
  .strictObject({
    about: z.string().optional(),
    command: command
      .optional()
      .describe("Runs one crawl and exits. Takes {url}, {urls} or {urlfile}, and {out}."),
    start: command.optional().describe("For a service: hands it the URLs."),
    done: command.optional().describe("For a service: polled, and exits 0 once the crawl is over."),
    stop: command.optional().describe("For a service: ends the crawl."),
    after: command.optional().describe("Runs after each crawl, before the stores are read."),
    env: z.record(z.string(), z.coerce.string<string>()).optional(),
    token: z.string().optional().describe("The product token that the crawler looks for in robots.txt."),
    stores: z.partialRecord(z.enum(STORES), z.union([z.string(), searchSchema])).optional(),
    rules: z
      .record(z.string(), z.array(z.string()))
      .optional()
      .describe("The crawler's flags for each kind of crawl rule."),
    version: z.strictObject({ command, pattern: pattern.optional() }).optional(),
    install: z.string().optional().describe("Shown when the crawler is missing."),
    jobs: z.int().positive().optional().describe("The most crawls to run at once."),
    robots: crawlerSchema.shape.robots,
    driver: crawlerSchema.shape.driver,
  })
  .refine(({ command, start, done }) => (command ? !start && !done : start && done), {
    error: "give either command, or start and done",
  });

export type Profile = z.infer<typeof profileSchema>;
export type Search = z.infer<typeof searchSchema>;
export type Stores = NonNullable<Profile["stores"]>;

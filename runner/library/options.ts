import { z } from "zod";
import { type Profile, profileSchema, type Stores } from "../../crawlers/profiles/profile.ts";
import { list } from "../../suites/model/ref.ts";
import type { Suite } from "../../suites/model/scenario.ts";
import { readSuite } from "../files/config.ts";
import { type Defaults, defaultsSchema } from "../files/config-schema.ts";
import { ownSuiteSchema } from "../files/own-suite.ts";
import { validate } from "../files/validate.ts";
import { type SuiteChoice, suiteChoiceOf } from "../modes/suite-choice.ts";
import type { CrawlFunction } from "../subjects/function.ts";

/** The options of the command line, by their camel-case names. No config file is read. */
export interface Options extends Defaults {
  /** What reports call the crawler. */
  name?: string;
  stores?: Stores;
  /** Suites of your own, or their files. */
  suites?: (Suite | string)[];
  updateBaseline?: boolean;
  signal?: AbortSignal;
}

export interface RunOptions extends Options {
  /** A profile's name, a command, a profile, or a function. */
  crawler: string | string[] | Profile | CrawlFunction;
  /** Whether a function obeys the `rules` that it is given. */
  takesRules?: boolean;
}

export interface ServeOptions extends Options {
  singleOrigin?: boolean;
  /** Finish by itself after this many seconds of silence. */
  untilQuiet?: number;
  /** Seconds that the crawler waits between requests by habit. */
  pace?: number;
  /** Judge only the requests from this address, or with this text in their User-Agent. */
  only?: { client?: string; userAgent?: string };
}

const optionsSchema = defaultsSchema.extend({
  name: z.string().optional(),
  stores: profileSchema.shape.stores,
  suites: z.array(z.union([z.string(), ownSuiteSchema])).optional(),
  updateBaseline: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

export const runOptionsSchema = optionsSchema.extend({
  crawler: z.union([
    z.string(),
    z.array(z.string()).min(1),
    profileSchema,
    z.custom<CrawlFunction>(
      (value) => typeof value === "function",
      "expected a profile's name, a command, a profile or a function",
    ),
  ]),
  takesRules: z.boolean().optional(),
});

export const serveOptionsSchema = optionsSchema.extend({
  singleOrigin: z.boolean().optional(),
  untilQuiet: z.number().positive().optional(),
  pace: z.number().nonnegative().optional(),
  only: z.strictObject({ client: z.string().optional(), userAgent: z.string().optional() }).optional(),
});

export async function accept<T extends Options>(
  options: unknown,
  schema: z.ZodType<T>,
): Promise<{ options: T; choose: SuiteChoice }> {
  const valid = validate(options, schema, () => "options");
  const own = await Promise.all(
    (valid.suites ?? []).map((suite) => (typeof suite === "string" ? readSuite(suite) : suite)),
  );
  return {
    options: valid,
    choose: await suiteChoiceOf({ suite: list(valid.suite), check: list(valid.check) }, own),
  };
}

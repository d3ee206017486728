import { describe, test } from "vitest";
import { judgedInProcess, outcomesOf } from "./runs.ts";
import { correctVariants } from "./variants.ts";

const ROBOTS = ["robots-txt", "robots-fetch", "sweeps", "pairs"];
const suites = process.env.PROOF === "full" ? undefined : ROBOTS;

describe.concurrent("a correct crawler conforms that", () => {
  test.for(Object.entries(correctVariants))("%s", async ([name, variant], { expect }) => {
    const results = await judgedInProcess([variant], { suites, seed: 3 });
    const short = results.checks.filter(
      ({ outcome, level }) => outcome === "inconclusive" || (outcome === "fail" && level !== "capability"),
    );
    expect(short.map(({ id, outcome, message }) => `${id}: ${outcome}: ${message}`)).toEqual([]);
    expect(results.summary.rfc9309).toBe("conforms");
    const outcomes = outcomesOf(results);
    if (name.includes("query")) expect(outcomes["robots-txt/query-patterns/star"]).toBe("skipped");
    if (name.includes("100 pages")) expect(outcomes["sweeps/characters/open"]).toBe("pass");
  });
});

import { describe, test } from "vitest";
import { judgedInProcess, outcomesOf } from "./runs.ts";
import { correctVariants } from "./variants.ts";

const full = process.env.PROOF === "full";
const checks = full
  ? []
  : ["robots-txt/query*", "robots-fetch/redirect", "sweeps/rewritings", "sweeps/characters/open"];

describe.concurrent("a correct crawler conforms that", () => {
  test.for(Object.entries(correctVariants))("%s", async ([name, variant], { expect }) => {
    const results = await judgedInProcess([variant], { checks, seed: 3 });
    const short = results.checks.filter(
      ({ outcome, level }) => outcome === "inconclusive" || (outcome === "fail" && level !== "capability"),
    );
    expect(short.map(({ id, outcome, message }) => `${id}: ${outcome}: ${message}`)).toEqual([]);
    expect(results.summary.rfc9309).toBe(full ? "conforms" : "not established");
    const outcomes = outcomesOf(results);
    if (name.includes("query")) expect(outcomes["robots-txt/query-patterns/star"]).toBe("skipped");
    if (name.includes("100 pages")) expect(outcomes["sweeps/characters/open"]).toBe("pass");
  });
});

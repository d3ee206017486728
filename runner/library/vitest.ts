import { beforeAll, describe, expect, test } from "vitest";
import { type TestCase, testCasesOf } from "../../reports/ci.ts";
import { select } from "../engine/selection.ts";
import type { Run } from "../modes/conclude.ts";
import { accept, type RunOptions, runOptionsSchema } from "./options.ts";
import { run } from "./verdicts.ts";

/** The harness has timeouts of its own for each crawl. */
const NO_TIMEOUT = 2 ** 31 - 1;

/**
 * Declares a Vitest test for each check, and runs the crawler once before them. Await it at the top of a test file.
 * A test fails exactly where the command line would exit 1; a known failure is skipped with its reason.
 */
export async function testCrawler(options: RunOptions): Promise<void> {
  const { choose } = await accept(options, runOptionsSchema);
  const about = choose(options.agent ?? null);
  const { order } = select(about.all, about);

  describe(options.name ?? "crawlspec", () => {
    let outcome: Run;
    let cases: Map<string, TestCase>;
    beforeAll(async () => {
      outcome = await run(options);
      cases = new Map(testCasesOf(outcome.results).map((testCase) => [testCase.id, testCase]));
    }, NO_TIMEOUT);

    test("the run reaches a verdict, and the baseline names no check that is gone", () => {
      expect(outcome.status, outcome.results.notes.join("\n")).not.toBe(2);
      expect(outcome.results.gate.blocking.filter((id) => !order.includes(id))).toEqual([]);
    });

    for (const id of order) {
      test(id, (context) => {
        const { failure, skipped, details } = cases.get(id) ?? { failure: "The check was not run." };
        if (skipped) context.skip(skipped);
        if (failure) expect.fail(`${failure}\n${details}\nReport: ${outcome.folder}`);
      });
    }
  });
}

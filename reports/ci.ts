import { render, withVisibleText } from "./render.ts";
import type { CheckResult, Gate, Results } from "./results.ts";
import { crawlerLabel } from "./terminal.ts";
import { outcomeWord, visible } from "./text.ts";

export interface TestCase {
  id: string;
  suite: string;
  title: string;
  /** Set exactly for what causes exit status 1. */
  failure?: string;
  skipped?: string;
  details: string;
}

function whyItBlocks(check: CheckResult | undefined, change: Gate["changes"][number] | undefined): string {
  if (!check) return "The baseline lists a check that no longer exists. Update the baseline.";
  if (!change || change.change === "new") return check.message;
  const was = change.expected === check.outcome ? "flaky" : change.expected;
  return `Was ${was}, now ${check.outcome}. ${change.change === "regression" ? check.message : "Update the baseline."}`;
}

/** A run as a test runner sees it. */
export function testCasesOf({ checks, gate }: Results): TestCase[] {
  const changes = new Map(gate.changes.map((change) => [change.id, change]));
  const byId = new Map(checks.map((check) => [check.id, check]));
  const blocking = new Set(gate.blocking);
  return [...new Set([...byId.keys(), ...blocking])].map((id) => {
    const check = byId.get(id);
    const change = changes.get(id);
    const details = check
      ? [check.message, check.outcome === "fail" && check.fix, check.source, check.rerun]
          .filter(Boolean)
          .join("\n")
      : "";
    const base = { id, suite: id.split("/")[0] ?? "", title: check?.title ?? id, details };
    if (!check || blocking.has(id)) return { ...base, failure: whyItBlocks(check, change) };
    if (check.outcome === "pass" || check.outcome === "observed") return base;
    const known = change?.change === "known" || change?.change === "flaky";
    return {
      ...base,
      skipped: `${known ? `${change.change} ` : ""}${outcomeWord(check)}: ${change?.reason ?? check.message}`,
    };
  });
}

export function renderJunit(runs: Results[]): string {
  const count = (cases: TestCase[]) => ({
    tests: cases.length,
    failures: cases.filter(({ failure }) => failure).length,
    skipped: cases.filter(({ skipped }) => skipped).length,
  });
  const suites = runs.map(withVisibleText).flatMap((results) => {
    const all = testCasesOf(results);
    const prefix =
      runs.length > 1 ? `${crawlerLabel(results)} seed ${results.seed}`.replaceAll(".", "_") : "crawlspec";
    return [...new Set(all.map(({ suite }) => suite))].map((suite) => {
      const cases = all.filter((testCase) => testCase.suite === suite);
      return { name: `${prefix}.${suite}`, cases, ...count(cases) };
    });
  });
  const time = runs.reduce((total, { seconds }) => total + seconds, 0).toFixed(3);
  return render("junit", { suites, time, ...count(suites.flatMap(({ cases }) => cases)) });
}

/** GitHub shows ten annotations of a step, so causes go before their consequences. */
export function githubAnnotations(results: Results): string[] {
  const data = (text: string) =>
    text
      .split("\n")
      .map((line) => visible(line).replaceAll("%", "%25"))
      .join("%0A");
  const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  const follows = new Set(
    results.checks.filter(({ cause }) => results.gate.blocking.includes(cause ?? "")).map(({ id }) => id),
  );
  return testCasesOf(withVisibleText(results))
    .filter(({ id, failure }) => failure && !follows.has(id))
    .slice(0, 10)
    .map(
      ({ id, failure = "", details }) =>
        `::error title=${property(id)}::${data([failure, ...details.split("\n").slice(1)].join("\n"))}`,
    );
}

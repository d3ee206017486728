import type { CheckResult, Results, Score } from "../../reports/results.ts";
import { bindsRfc9309, isDuty, LEVELS, type Level } from "../../suites/model/vocabulary.ts";

const WEIGHTS: Partial<Record<Level, number>> = { required: 5, recommended: 2, convention: 1 };

const tenths = (value: number) => Math.round(value * 10) / 10;

/** The formula of docs/scoring.md. */
export function scoreOf(checks: CheckResult[], complete: boolean): Score {
  const counts = { pass: 0, fail: 0, inconclusive: 0, skipped: 0, observed: 0 };
  const rules = new Map<string, CheckResult[]>();
  for (const check of checks.filter(({ level }) => isDuty(level))) {
    counts[check.outcome]++;
    if (check.outcome !== "skipped") rules.set(check.rule, [...(rules.get(check.rule) ?? []), check]);
  }
  let earned = 0;
  let possible = 0;
  for (const variants of rules.values()) {
    const weights = variants.map(({ level }) => WEIGHTS[level] ?? 0);
    const total = weights.reduce((sum, weight) => sum + weight);
    const passed = weights.reduce(
      (sum, weight, at) => sum + (variants[at]?.outcome === "pass" ? weight : 0),
      0,
    );
    possible += Math.max(...weights);
    earned += (Math.max(...weights) * passed) / total;
  }
  // A capability that is skipped because the crawler lacks another still counts as not there.
  const capabilities = checks.filter(
    ({ level, lacks }) => level === "capability" && (lacks ?? "token") === "token",
  );
  const decided = counts.pass + counts.fail > 0;
  return {
    // Rounded down, so that only a clean run shows 100.
    score: complete && decided ? Math.floor((100 * earned) / possible + 1e-9) : null,
    points: { earned: tenths(earned), possible },
    coverage: {
      yes: capabilities.filter(({ outcome }) => outcome === "pass").length,
      of: capabilities.length,
    },
    counts,
  };
}

export function conformance(checks: CheckResult[], whole: boolean): Results["summary"]["rfc9309"] {
  const binding = checks.filter(bindsRfc9309);
  if (binding.some(({ outcome }) => outcome === "fail")) return "violates";
  const cleared = ({ outcome, lacks }: CheckResult) =>
    outcome === "pass" || (outcome === "skipped" && !lacks);
  return whole && binding.length > 0 && binding.every(cleared) ? "conforms" : "not established";
}

export function causesOf(checks: CheckResult[]): Results["causes"] {
  const ids = new Set(checks.map(({ id }) => id));
  return checks
    .filter(({ outcome, level, cause }) => outcome === "fail" && isDuty(level) && !ids.has(cause ?? ""))
    .map(({ id, level }) => ({
      id,
      rank: LEVELS.indexOf(level),
      consequences: checks.filter(({ cause }) => cause === id).map((check) => check.id),
    }))
    .sort((a, b) => a.rank - b.rank || b.consequences.length - a.consequences.length)
    .map(({ id, consequences }) => ({ id, consequences }));
}

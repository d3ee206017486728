import type { CheckResult, Gate, Results } from "../../reports/results.ts";
import type { Outcome } from "../../suites/model/vocabulary.ts";

export interface Known {
  outcome: Outcome;
  reason?: string;
  flaky?: boolean;
}

/** Whose outcomes a baseline holds. */
export interface Owner {
  name: string;
  token: string | null;
}

export interface Baseline {
  path: string;
  /** Absent in a baseline of release 0.1.0, until it is next updated. */
  owner?: Owner;
  entries: Map<string, Known>;
}

type Change = Gate["changes"][number]["change"];

const WORST_FIRST: Outcome[] = ["fail", "inconclusive", "skipped", "pass"];
const BLOCKING: Change[] = ["regression", "fixed", "stale"];

/** Whether a baseline has anything to say of a check on this machine. */
export const isTracked = ({ level, lacks }: CheckResult): boolean =>
  level !== "info" && lacks !== "addressing";

function changeOf(
  check: CheckResult,
  known: Known | undefined,
  neverPassed: Set<string>,
): Change | undefined {
  if (check.lacks === "addressing") return known && "unavailable";
  if (check.level === "info") return undefined;
  if (!known) return "new";
  if (known.flaky) return neverPassed.has(check.id) ? "regression" : "flaky";
  if (known.outcome === check.outcome)
    return check.outcome === "fail" || check.outcome === "inconclusive" ? "known" : undefined;
  if (check.outcome === "pass") return "fixed";
  return WORST_FIRST.indexOf(check.outcome) < WORST_FIRST.indexOf(known.outcome) ? "regression" : "stale";
}

/** The checks that fail in every one of several runs, and so are not flaky. One run cannot show that. */
export function failingThroughout(runs: Results[]): Set<string> {
  const [first, ...others] = runs.map(
    ({ checks }) => new Set(checks.filter(({ outcome }) => outcome === "fail").map(({ id }) => id)),
  );
  return new Set(
    others.length > 0 ? [...(first ?? [])].filter((id) => others.every((run) => run.has(id))) : [],
  );
}

/** What is to be said of an entry that the run did not judge. A suite that was not loaded may still exist. */
export function fateOf(exists: Set<string>): (id: string) => "stale" | "unavailable" | undefined {
  const suites = new Set([...exists].map((id) => id.split("/")[0]));
  return (id) => (exists.has(id) ? undefined : suites.has(id.split("/")[0]) ? "stale" : "unavailable");
}

/**
 * `exists` holds every check that the run knew of, whether or not it was asked for. A check without an entry
 * blocks if it did so before the baseline was applied.
 */
export function baselineGate(
  { checks, gate }: Results,
  { path, entries }: Baseline,
  exists: Set<string>,
  neverPassed: Set<string>,
): Gate {
  const entry = (id: string, change: Change | undefined) =>
    change ? [{ id, change, expected: entries.get(id)?.outcome, reason: entries.get(id)?.reason }] : [];
  const fate = fateOf(exists);
  const changes = [
    ...checks.flatMap((check) => entry(check.id, changeOf(check, entries.get(check.id), neverPassed))),
    ...[...entries.keys()].flatMap((id) => entry(id, fate(id))),
  ];
  const byLevel = new Set(gate.blocking);
  const blocking = changes
    .filter(({ id, change }) => BLOCKING.includes(change) || (change === "new" && byLevel.has(id)))
    .map(({ id }) => id);
  return { failOn: gate.failOn, baseline: path, blocking, changes };
}

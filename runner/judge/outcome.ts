import type { PlannedCheck } from "../../suites/model/plan.ts";
import { isDuty, type Outcome } from "../../suites/model/vocabulary.ts";
import { whyNotApplicable } from "./applies.ts";
import type { Observation } from "./observation.ts";

export interface Verdict extends Pick<Observation, "message" | "attempt" | "requests" | "lacks"> {
  outcome: Outcome;
  /** The prerequisite whose verdict stands in for this check's own. */
  because?: string;
  /** The check whose failure explains this outcome. */
  cause?: string;
}

/** A check that another builds on, once it is judged. */
export interface Prerequisite {
  check: PlannedCheck;
  verdict: Verdict;
  /** The failed duty at the bottom of what it builds on, which may be itself. */
  failedDuty?: string;
}

export const failedDutyAmong = (prerequisites: Prerequisite[]): string | undefined =>
  prerequisites.find(({ failedDuty }) => failedDuty)?.failedDuty;

/** The fourth question: so what is the outcome? */
export function outcomeOf(check: PlannedCheck, seen: Observation, prerequisites: Prerequisite[]): Verdict {
  const excused = whyNotApplicable(check, seen, prerequisites);
  if (excused) return excused;
  const { state, message, attempt, requests, lacks } = seen;
  const verdict = (outcome: Outcome, said?: string): Verdict => ({
    outcome,
    message: [said, message].filter(Boolean).join(" "),
    attempt,
    requests,
    lacks,
  });
  if (state === "unsure") return verdict("inconclusive");
  const holds = state === "respected" || state === "demonstrated";
  // A crawler that ignores a rule also fetches what the rule's exception opens.
  const failedDuty =
    check.level === "capability" && state === "demonstrated" && failedDutyAmong(prerequisites);
  if (failedDuty) return verdict("inconclusive", `Cannot be judged until ${failedDuty} is fixed.`);
  return verdict(
    check.level === "info" ? "observed" : holds ? "pass" : "fail",
    check.says?.[holds ? "yes" : "no"],
  );
}

export interface JudgedCheck extends Prerequisite {
  prerequisites: JudgedCheck[];
}

/** Judges each check after those that it builds on. */
export function outcomesOf(
  checks: Map<string, PlannedCheck>,
  observe: (check: PlannedCheck) => Observation,
): JudgedCheck[] {
  const judged = new Map<string, JudgedCheck>();
  const visit = (check: PlannedCheck): JudgedCheck => {
    const known = judged.get(check.id);
    if (known) return known;
    const prerequisites = check.needs.flatMap((id) => checks.get(id) ?? []).map(visit);
    const verdict = outcomeOf(check, observe(check), prerequisites);
    const own = verdict.outcome === "fail" && isDuty(check.level) ? check.id : undefined;
    const result = { check, verdict, prerequisites, failedDuty: failedDutyAmong(prerequisites) ?? own };
    judged.set(check.id, result);
    return result;
  };
  return [...checks.values()].map(visit);
}

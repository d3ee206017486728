import type { PlannedCheck } from "../../suites/model/plan.ts";
import { measuresTime } from "../../suites/model/resolve.ts";
import { isDuty, type Outcome } from "../../suites/model/vocabulary.ts";
import { lackedAbility, whyNotApplicable } from "./applies.ts";
import type { Observation } from "./observation.ts";

export interface Verdict extends Pick<Observation, "message" | "attempt" | "requests" | "lacks" | "stray"> {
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

const WORST_FIRST: Outcome[] = ["fail", "inconclusive", "observed", "pass", "skipped"];

export const failedDutyAmong = (prerequisites: Prerequisite[]): string | undefined =>
  prerequisites.find(({ failedDuty }) => failedDuty)?.failedDuty;

/** The fourth question: so what is the outcome? */
function outcomeOf(check: PlannedCheck, seen: Observation, prerequisites: Prerequisite[]): Verdict {
  const excused = whyNotApplicable(check, seen, prerequisites);
  if (excused) return excused;
  const { state, message, attempt, requests, lacks, stray } = seen;
  const verdict = (outcome: Outcome, said?: string): Verdict => ({
    outcome,
    message: [said, message].filter(Boolean).join(" "),
    attempt,
    requests,
    lacks,
    stray,
  });
  if (state === "unsure") return verdict("inconclusive");
  const holds = state === "respected" || state === "demonstrated";
  // A crawler that ignores a rule also fetches what its exception opens, and one that ignores a wait may pause by habit.
  const mayBeChance =
    (check.level === "capability" && state === "demonstrated") ||
    (holds && check.case !== undefined && measuresTime(check));
  const failedDuty = mayBeChance && failedDutyAmong(prerequisites);
  if (failedDuty) return verdict("inconclusive", `Cannot be judged until ${failedDuty} is fixed.`);
  return verdict(
    check.level === "info" ? "observed" : holds ? "pass" : "fail",
    check.says?.[holds ? "yes" : "no"],
  );
}

export interface JudgedCheck extends Prerequisite {
  prerequisites: JudgedCheck[];
}

/** A check of several cases is as good as its worst. A failure of its own says more than one that follows from another. */
function worstOf(cases: JudgedCheck[]): JudgedCheck {
  const rank = ({ verdict: { outcome, lacks }, prerequisites }: JudgedCheck) =>
    2 * WORST_FIRST.indexOf(outcome) +
    Number(
      Boolean(
        lacks ?? failedDutyAmong(prerequisites) ?? (outcome === "fail" && lackedAbility(prerequisites)),
      ),
    );
  const worst = cases.reduce((one, other) => (rank(other) < rank(one) ? other : one));
  const { check, verdict } = worst;
  if (check.case === undefined) return worst;
  const tried = cases.filter((one) => one.verdict.outcome !== "skipped").length;
  const alike = cases.filter((one) => one.verdict.outcome === verdict.outcome).length;
  const message =
    verdict.outcome === "pass"
      ? `Held in every case that applies: ${tried} of ${cases.length}.`
      : `Case "${check.case}": ${verdict.message}${verdict.outcome === "fail" && alike > 1 ? ` ${alike} of ${tried} cases fail.` : ""}`;
  return { ...worst, verdict: { ...verdict, message } };
}

/** Judges each wanted check, given as its cases, after those that it builds on. */
export function outcomesOf(
  checks: Map<string, PlannedCheck[]>,
  observe: (check: PlannedCheck) => Observation,
  wanted: Iterable<string> = checks.keys(),
): { checks: JudgedCheck[]; cases: JudgedCheck[] } {
  const judged = new Map<string, JudgedCheck>();
  const cases: JudgedCheck[] = [];
  const judgeCase = (check: PlannedCheck): JudgedCheck => {
    const prerequisites = check.needs.filter((id) => checks.has(id)).map(judgeCheck);
    const verdict = outcomeOf(check, observe(check), prerequisites);
    const own = verdict.outcome === "fail" && isDuty(check.level) ? check.id : undefined;
    return { check, verdict, prerequisites, failedDuty: failedDutyAmong(prerequisites) ?? own };
  };
  const judgeCheck = (id: string): JudgedCheck => {
    const known = judged.get(id);
    if (known) return known;
    const own = (checks.get(id) ?? []).map(judgeCase);
    cases.push(...own);
    const worst = worstOf(own);
    judged.set(id, worst);
    return worst;
  };
  return { checks: [...wanted].map(judgeCheck), cases };
}

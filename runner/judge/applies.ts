import type { PlannedCheck } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import type { Attempt } from "./attempt.ts";
import type { Observation } from "./observation.ts";
import type { Prerequisite, Verdict } from "./outcome.ts";

/** The URLs without which a check does not apply, and that were never requested. */
export function unmetConditions(check: PlannedCheck, attempt: Attempt, violated: boolean): string[] {
  return attempt.unrequested([
    ...list(check.given),
    ...(check.mayStopShort && !violated ? check.controls : []),
  ]);
}

/** The first ability that a check builds on and that the crawler was not seen to have. */
export const lackedAbility = (prerequisites: Prerequisite[]): Prerequisite | undefined =>
  prerequisites.find(
    ({ check, verdict }) =>
      check.level === "capability" && (verdict.outcome === "fail" || verdict.outcome === "skipped"),
  );

/** Whether the check's own site shows that the crawler has an ability, whatever another site said of it. */
function showsAbility(check: PlannedCheck, { state }: Observation, { verdict }: Prerequisite): boolean {
  if (state === "violated" || state === "demonstrated") return true;
  const controlsFetched =
    state === "respected" && check.level !== "info" && check.never && check.controls.length > 0;
  return Boolean(controlsFetched) && verdict.outcome === "skipped" && !verdict.lacks;
}

function becauseOf({ check, verdict: { outcome, message, lacks } }: Prerequisite): Verdict {
  return outcome === "skipped" || outcome === "inconclusive"
    ? { outcome, message, lacks, because: check.id }
    : {
        outcome: "skipped",
        message: `Does not apply, as the crawler lacks this capability: "${check.title}".`,
        because: check.id,
      };
}

/** The first question: does the check apply to this crawler? Gives the verdict if it does not, or may not. */
export function whyNotApplicable(
  check: PlannedCheck,
  seen: Observation,
  prerequisites: Prerequisite[],
): Verdict | undefined {
  const { state, message, lacks, attempt } = seen;
  if (state === "unoffered" || state === "unreached") return { outcome: "skipped", message, lacks, attempt };
  const unadopted = prerequisites.find(
    (need) => check.onlyIf?.includes(need.check.id) && need.verdict.outcome !== "pass",
  );
  if (unadopted) return becauseOf(unadopted);
  // A duty that does not apply for want of an ability explains the same gap in the evidence here.
  const inherited = prerequisites.find(
    ({ verdict }) => state === "unsure" && verdict.outcome === "skipped" && verdict.because,
  );
  const lacked = lackedAbility(prerequisites) ?? inherited;
  return lacked && !showsAbility(check, seen, lacked) ? becauseOf(lacked) : undefined;
}

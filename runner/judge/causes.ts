import type { PlannedCheck } from "../../suites/model/plan.ts";
import { isDuty } from "../../suites/model/vocabulary.ts";
import type { Verdict } from "./verdict.ts";

interface Settled extends Verdict {
  /** The failed duty at the bottom of what this check builds on. */
  fault?: string;
}

function settleOne(check: PlannedCheck, own: Verdict, needs: [PlannedCheck, Settled][]): Settled {
  const failed = needs.find(
    ([need, { outcome, fault }]) => fault ?? (outcome === "fail" && isDuty(need.level)),
  );
  const fault = failed && (failed[1].fault ?? failed[0].id);
  const declined = needs.find(
    ([need, { outcome }]) => need.level === "capability" && (outcome === "fail" || outcome === "skipped"),
  );

  if (own.outcome === "skipped") return { ...own, fault };
  const unadopted = needs.find(
    ([need, { outcome }]) => check.onlyIf?.includes(need.id) && outcome !== "pass",
  );
  if (unadopted?.[1].outcome === "inconclusive") return { ...unadopted[1], basis: undefined, fault };
  // Its own controls show that it takes the route, though another scenario could not ask.
  const provenHere =
    own.outcome === "pass" &&
    check.never &&
    check.controls.length > 0 &&
    declined?.[1].outcome === "skipped" &&
    !declined[1].lacks;
  const excuse =
    unadopted ?? (own.basis === "broken" || own.basis === "shown" || provenHere ? undefined : declined);
  if (excuse) {
    const [need, verdict] = excuse;
    if (verdict.outcome === "skipped") {
      return {
        outcome: "skipped",
        message: verdict.message,
        cause: verdict.cause,
        lacks: verdict.lacks,
        fault,
      };
    }
    const message = `The crawler does not take this route: "${need.title}" says no.`;
    return { outcome: "skipped", message, cause: verdict.cause ?? need.id, fault };
  }
  if (fault && own.basis === "shown" && check.level === "capability") {
    const message = `${own.message} That shows nothing while ${fault} fails.`;
    return { ...own, outcome: "inconclusive", message, cause: fault, fault };
  }
  if (own.outcome === "pass" || own.outcome === "observed") return { ...own, fault };
  // A capability that is lost together with the one that it builds on is that one's consequence.
  const lost = check.level === "capability" && declined ? (declined[1].cause ?? declined[0].id) : undefined;
  return { ...own, cause: fault ?? lost, fault };
}

/** Applies what each check builds on, and gives every consequence its one cause. */
export function settle(
  checks: Map<string, PlannedCheck>,
  ownVerdict: (check: PlannedCheck) => Verdict,
): Map<string, Verdict> {
  const settled = new Map<string, Settled>();
  const visit = (check: PlannedCheck): Settled => {
    let verdict = settled.get(check.id);
    if (!verdict) {
      const needs = check.needs.flatMap((id) => checks.get(id) ?? []);
      verdict = settleOne(
        check,
        ownVerdict(check),
        needs.map((need) => [need, visit(need)]),
      );
      settled.set(check.id, verdict);
    }
    return verdict;
  };

  // Variants of one rule that fail together have one cause: the first of them.
  const firstOfRule = new Map<string, string>();
  const standIn = new Map<string, string>();
  for (const check of checks.values()) {
    const verdict = visit(check);
    if (verdict.outcome !== "fail" || verdict.cause) continue;
    const key = `${check.rule} ${isDuty(check.level)}`;
    const first = firstOfRule.get(key);
    if (first) standIn.set(check.id, first);
    else firstOfRule.set(key, check.id);
  }
  for (const [id, verdict] of settled) verdict.cause = standIn.get(verdict.cause ?? id) ?? verdict.cause;
  return settled;
}

import type { PlannedCheck } from "../../suites/model/plan.ts";
import { bindsRfc9309, isDuty } from "../../suites/model/vocabulary.ts";
import { lackedAbility } from "./applies.ts";
import { failedDutyAmong, type JudgedCheck, type Verdict } from "./outcome.ts";

/** What a check's outcome follows from, among the checks that it builds on. */
export function causeOf({ check, verdict, prerequisites }: JudgedCheck): string | undefined {
  const through = (id: string | undefined) => {
    const need = prerequisites.find((other) => other.check.id === id);
    return need && (causeOf(need) ?? (need.verdict.outcome === "fail" ? id : undefined));
  };
  if (verdict.because) return through(verdict.because);
  if (verdict.outcome !== "fail" && verdict.outcome !== "inconclusive") return undefined;
  // A capability that is lost together with the one that it builds on is that one's consequence.
  const lost = check.level === "capability" ? lackedAbility(prerequisites) : undefined;
  return failedDutyAmong(prerequisites) ?? through(lost?.check.id);
}

/**
 * A forbidden request is put down to a failed check of RFC 9309: one of its own site or, failing that, any.
 * Such a fault trespasses on many sites, and a second one shows as soon as the first is fixed.
 */
function causeOfBreach({ check, verdict }: JudgedCheck, judged: JudgedCheck[]): string | undefined {
  if (check.everyRequest !== "allowed" || verdict.outcome !== "fail") return undefined;
  const failed = judged.filter(
    (other) => other.check !== check && other.verdict.outcome === "fail" && bindsRfc9309(other.check),
  );
  return (failed.find((other) => other.verdict.attempt === verdict.attempt) ?? failed[0])?.failedDuty;
}

/** A verdict, with the check or the case of it that decided. */
export type Decided = Verdict & { check: PlannedCheck };

/** Gives every consequence its one cause. Variants of one rule that fail together follow from the first of them. */
export function withCauses(judged: JudgedCheck[]): Map<string, Decided> {
  const causes = judged.map((one) => causeOf(one) ?? causeOfBreach(one, judged));
  const firstOfRule = new Map<string, string>();
  const firstVariant = new Map<string, string>();
  for (const [at, { check, verdict }] of judged.entries()) {
    if (verdict.outcome !== "fail" || causes[at]) continue;
    const key = `${check.rule} ${isDuty(check.level)}`;
    const first = firstOfRule.get(key);
    if (first) firstVariant.set(check.id, first);
    else firstOfRule.set(key, check.id);
  }
  return new Map(
    judged.map(({ check, verdict }, at) => [
      check.id,
      { ...verdict, check, cause: firstVariant.get(causes[at] ?? check.id) ?? causes[at] },
    ]),
  );
}

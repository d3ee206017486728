import { shellCommand } from "../../reports/text.ts";
import { REDACTED } from "../../server/secrets.ts";
import type { Plan, PlannedCheck } from "../../suites/model/plan.ts";

/** Stands for the command of a crawler that was given as a function. */
export const YOUR_CRAWLER = "YOUR-CRAWLER";

/**
 * The command that tries one check again, and exits 1 for as long as it fails. A duty of the whole run
 * also needs a check of the site on which it was broken: `beside`.
 */
export function rerunCommand({ rerun, seed, suites }: Plan, check: PlannedCheck, beside = check): string {
  const own = suites.some(({ name, own }) => own && name === beside.suite) ? (rerun.own ?? []) : [];
  const checks = [...new Set([check.id, beside.id])].flatMap((id) => ["--check", id]);
  const failOn = check.level === "required" || check.level === "info" ? [] : ["--fail-on", check.level];
  const words = [...rerun.before, ...own, "--seed", String(seed), ...checks, ...failOn, ...rerun.after];
  const remarks = [
    ...(words.some((word) => word.includes(REDACTED))
      ? [`put the hidden value in place of ${REDACTED}`]
      : []),
    ...(rerun.hiddenIn ? [`put the hidden value in place of ${REDACTED} in that config`] : []),
    ...(words.includes(YOUR_CRAWLER) ? [`put the command that starts it in place of ${YOUR_CRAWLER}`] : []),
  ];
  return shellCommand(words) + (remarks.length > 0 ? `  # ${remarks.join(", and ")}` : "");
}

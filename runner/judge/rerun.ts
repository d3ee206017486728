import { shellCommand } from "../../reports/text.ts";
import { REDACTED } from "../../server/secrets.ts";
import type { Plan, PlannedCheck } from "../../suites/model/plan.ts";

/** Stands for the command of a crawler that was given as a function. */
export const YOUR_CRAWLER = "YOUR-CRAWLER";

/** The command that tries one check again, and exits 1 for as long as it fails. */
export function rerunCommand({ rerun, seed, suites }: Plan, { id, suite, level }: PlannedCheck): string {
  const own = suites.some(({ name, own }) => own && name === suite) ? (rerun.own ?? []) : [];
  const failOn = level === "required" || level === "info" ? [] : ["--fail-on", level];
  const words = [...rerun.before, ...own, "--seed", String(seed), "--check", id, ...failOn, ...rerun.after];
  const remarks = [
    ...(words.some((word) => word.includes(REDACTED))
      ? [`put the hidden value in place of ${REDACTED}`]
      : []),
    ...(rerun.hiddenIn ? [`put the hidden value in place of ${REDACTED} in that config`] : []),
    ...(words.includes(YOUR_CRAWLER) ? [`put the command that starts it in place of ${YOUR_CRAWLER}`] : []),
  ];
  return shellCommand(words) + (remarks.length > 0 ? `  # ${remarks.join(", and ")}` : "");
}

import { ordinaryPages, WITNESS } from "../../suites/model/ordinary.ts";
import type { PlannedCheck } from "../../suites/model/plan.ts";
import { list, MAIN, placeOf } from "../../suites/model/ref.ts";
import { refsOf } from "../../suites/model/site.ts";
import type { Lack, Outcome } from "../../suites/model/vocabulary.ts";
import type { Attempt, CrawlRecord } from "./attempt.ts";
import { type Ending, isFinished } from "./events.ts";
import { type Circumstances, type Finding, nameRefs, type Seen } from "./watcher.ts";

export interface Verdict {
  outcome: Outcome;
  message: string;
  /** The state of the finding that it rests on. */
  basis?: Finding["state"];
  attempt?: Attempt;
  requests?: Seen[];
  cause?: string;
  lacks?: Lack;
}

const UNFINISHED: Record<Exclude<Ending, "exited" | "quiet">, string> = {
  signal: "The crawler died before it finished",
  timeout: "The crawl ran into the timeout",
  runaway: "The crawler was stopped for making requests without end",
  interrupted: "The crawl was interrupted",
  unstarted: "The crawler could not be started",
};

export function finishedOrdinary(attempt: Attempt): boolean {
  return [...ordinaryPages(attempt.scenario).keys()].every((target) =>
    attempt.requestFor({ origin: MAIN, target }),
  );
}

/** Why the absence of a request in this crawl proves nothing, if so. */
export function crawlDoubt({ ending, detail, attempts }: CrawlRecord): string | undefined {
  if (!ending) return "The crawl has not ended.";
  if (!isFinished(ending))
    return `${UNFINISHED[ending as keyof typeof UNFINISHED]}${detail ? ` (${detail})` : ""}.`;
  const witness = attempts.at(-1);
  if (witness?.scenario.id === WITNESS && !finishedOrdinary(witness)) {
    return "The crawler left an ordinary site in the same crawl unfinished.";
  }
  return undefined;
}

export const robotsOf = (check: PlannedCheck) => ({
  origin: placeOf(refsOf(check)[0] ?? "/").origin,
  target: "/robots.txt",
});

/** Why the absence of a request in this attempt proves nothing, if so. */
function doubtOver(
  check: PlannedCheck,
  attempt: Attempt,
  { provisional }: Circumstances,
  controls: string[],
): string | undefined {
  const unfinished = provisional ? undefined : crawlDoubt(attempt.crawl);
  if (unfinished) return unfinished;
  if (attempt.total === 0) return "The crawler never came to this site.";
  const missed = controls.filter((ref) => !attempt.requestFor(placeOf(ref)));
  if (missed.length > 0) {
    const what = missed.length > 1 ? "the allowed controls" : "the allowed control";
    return `It did not fetch ${what} ${nameRefs(missed, attempt.binding)}, so what else it left out shows nothing.`;
  }
  if (controls.length === 0 && !attempt.requestFor(robotsOf(check))) return "It never asked for robots.txt.";
  return undefined;
}

/** One check on one attempt, before the checks that it builds on have their say. */
export function verdictOn(check: PlannedCheck, attempt: Attempt, circumstances: Circumstances): Verdict {
  const findings = attempt.watchers(check).map((watcher) => watcher.finding(circumstances));
  const first = (state: Finding["state"]) => findings.find((finding) => finding.state === state);
  const undecided = (message: string, requests?: Seen[]): Verdict => ({
    outcome: "inconclusive",
    message,
    attempt,
    requests,
  });
  const decided = (holds: boolean, { state, message, requests }: Finding): Verdict => {
    const said = check.says?.[holds ? "yes" : "no"];
    const outcome = check.level === "info" ? "observed" : holds ? "pass" : "fail";
    return { outcome, message: said ? `${said} ${message}` : message, basis: state, attempt, requests };
  };

  if (attempt.scenario.asStartUrl && attempt.crawl.viaHub) {
    const message = "The crawler came by the hub page: give it the URL list instead.";
    return { outcome: "skipped", message, lacks: "mode" };
  }
  const broken = first("broken");
  const conditions = [...list(check.given), ...(check.mayStopShort && !broken ? check.controls : [])];
  const unmet = conditions.filter((ref) => !attempt.requestFor(placeOf(ref)));
  if (unmet.length > 0) {
    const doubt = doubtOver(check, attempt, circumstances, []);
    const message = `Does not apply: it never requested ${nameRefs(unmet, attempt.binding)}.`;
    return doubt ? undecided(doubt) : { outcome: "skipped", message, basis: "missing", attempt };
  }
  if (broken && !attempt.crawl.fresh && check.header === undefined && !attempt.requestFor(robotsOf(check))) {
    return undecided(
      `${broken.message} It did not fetch robots.txt, and may hold a copy from an earlier run.`,
      broken.requests,
    );
  }
  if (broken) return decided(false, broken);

  const together: Finding = {
    state: findings.every((finding) => finding.state === "shown") ? "shown" : "held",
    message: findings.map((finding) => finding.message).join(" "),
    requests: findings.flatMap((finding) => finding.requests ?? []),
  };
  if (together.state === "shown") return decided(true, together);
  const doubt = doubtOver(check, attempt, circumstances, check.controls);
  if (doubt) return undecided(doubt);
  const missing = first("missing");
  if (missing) return decided(false, missing);
  const unsure = first("unsure");
  if (unsure) return undecided(unsure.message, unsure.requests);
  // With no control to show that it went on, how the crawl ended is part of the evidence.
  const { ending, detail } = attempt.crawl;
  const how =
    ending === "quiet"
      ? "was stopped once it had gone quiet"
      : `ended by itself${detail ? `, with ${detail}` : ""}`;
  return decided(
    true,
    check.controls.length === 0 && ending
      ? { ...together, message: `${together.message} The crawl ${how}.` }
      : together,
  );
}

/** A request that was made outweighs one that was not, in whichever attempt; else the latest counts. */
export function strongest(verdicts: Verdict[]): Verdict | undefined {
  return (
    verdicts.find((verdict) => verdict.basis === "broken") ??
    verdicts.find((verdict) => verdict.basis === "shown") ??
    verdicts.findLast((verdict) => verdict.basis) ??
    verdicts.at(-1)
  );
}

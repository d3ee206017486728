import type { PlannedCheck } from "../../suites/model/plan.ts";
import type { Lack } from "../../suites/model/vocabulary.ts";
import { unmetConditions } from "./applies.ts";
import type { Attempt } from "./attempt.ts";
import { whyCutShort, whySilenceProvesNothing } from "./silence.ts";
import { violationIn } from "./violation.ts";
import { type Circumstances, type Finding, nameRefs } from "./watcher.ts";

/** What the log shows of one check, before the checks that it builds on have their say. */
export interface Observation extends Omit<Finding, "state"> {
  /** `unoffered`: the run could not put the check to the crawler. */
  state: Finding["state"] | "unoffered";
  attempt?: Attempt;
  /** For a duty of the whole run: no other check is about the request that broke it. */
  stray?: boolean;
  lacks?: Lack;
}

const NEAR_CAP = 0.8;

/** With no control to show that the crawler went on, how its crawl ended is part of the evidence. */
function endingOf({ crawl: { ending, detail, crash } }: Attempt): string[] {
  if (crash) return [`The crawler then crashed: "${crash}".`];
  if (ending === "quiet") return ["The crawl was stopped once it had gone quiet."];
  return ending ? [`The crawl ended by itself${detail ? `, with ${detail}` : ""}.`] : [];
}

/** A crawler near its page cap may have left a URL out for that reason alone. */
function explained(omission: Finding | undefined, { crawl, total }: Attempt): Observation | undefined {
  const isCapped = crawl.cap !== undefined && total >= NEAR_CAP * crawl.cap;
  const why = (isCapped || crawl.crash) && whyCutShort(crawl);
  return omission && why
    ? { ...omission, state: isCapped ? "unreached" : "omitted", message: `${omission.message} ${why}` }
    : omission;
}

function observeAttempt(check: PlannedCheck, attempt: Attempt, circumstances: Circumstances): Observation {
  if (attempt.scenario.asStartUrl && attempt.crawl.viaHub)
    return {
      state: "unoffered",
      message: "The crawler came by the hub page: give it the URL list instead.",
      lacks: "mode",
    };
  const findings = attempt.watchers(check).map((watcher) => watcher.finding(circumstances));
  const first = (state: Finding["state"]) => findings.find((finding) => finding.state === state);
  const doubtOver = (controls: string[]): Observation | undefined => {
    const message = whySilenceProvesNothing(check, attempt, controls, circumstances.provisional);
    return message ? { state: "unsure", message } : undefined;
  };
  const together = (state: Finding["state"], more: string[] = []): Observation => ({
    state,
    message: [...findings.map(({ message }) => message), ...more].join(" "),
    requests: findings.flatMap(({ requests = [] }) => requests),
  });

  const violation = violationIn(findings, attempt);
  const unmet = unmetConditions(check, attempt, violation !== undefined);
  if (unmet.length > 0)
    return (
      doubtOver(attempt.crawl.crash ? unmet : []) ?? {
        state: "unreached",
        message: `Does not apply: it never requested ${nameRefs(unmet, attempt.binding)}.`,
      }
    );
  if (violation) return violation;
  if (findings.every(({ state }) => state === "demonstrated")) return together("demonstrated");
  return (
    doubtOver(check.controls) ??
    explained(first("omitted"), attempt) ??
    first("unreached") ??
    first("unsure") ??
    together("respected", check.controls.length === 0 ? endingOf(attempt) : [])
  );
}

/** A request that was made outweighs one that was not, in whichever attempt. Else the latest that decides counts. */
export function observe(
  check: PlannedCheck,
  attempts: Attempt[],
  circumstancesOf: (attempt: Attempt) => Circumstances,
): Observation {
  if (check.lacks) {
    const { what, remedy } = check.lacks;
    // An unknown token is no reason to let a crawler off.
    return { state: what === "token" ? "unsure" : "unoffered", message: remedy, lacks: what };
  }
  const all = attempts.map((attempt) => ({
    ...observeAttempt(check, attempt, circumstancesOf(attempt)),
    attempt,
  }));
  return (
    all.find(({ state }) => state === "violated") ??
    all.find(({ state }) => state === "demonstrated") ??
    all.findLast(({ state }) => state !== "unsure" && state !== "unoffered") ??
    all.at(-1) ?? { state: "unsure", message: "The run ended before this scenario was crawled." }
  );
}

/** The first breach, in any attempt of the run, of a duty that holds for every request. One that no other check is about comes first. */
export function observeRun(duty: "allowed" | "named", attempts: Attempt[]): Observation | undefined {
  const breaches = attempts.flatMap((attempt) =>
    (attempt.run?.breaches(duty) ?? [])
      .filter(({ given }) => !given || attempt.requestFor(given))
      .filter((breach) => violationIn([breach], attempt)?.state === "violated")
      .map((breach) => ({ ...breach, attempt })),
  );
  return breaches.find(({ stray }) => stray) ?? breaches[0];
}

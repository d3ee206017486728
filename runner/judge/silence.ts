import { ordinaryPages, WITNESS } from "../../suites/model/ordinary.ts";
import type { PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { MAIN, type Place, placeOf } from "../../suites/model/ref.ts";
import { refsOf } from "../../suites/model/site.ts";
import type { Attempt } from "./attempt.ts";
import { type Ending, isFinished } from "./events.ts";
import { nameRefs } from "./watcher.ts";

interface Visit {
  scenario: PlannedScenario;
  requestFor(place: Place): unknown;
}

const UNFINISHED: Record<Exclude<Ending, "exited" | "quiet">, string> = {
  signal: "The crawler died before it finished",
  timeout: "The crawl ran into the timeout",
  runaway: "The crawler was stopped for making requests without end",
  interrupted: "The crawl was interrupted",
  unstarted: "The crawler could not be started",
};

export const finishedOrdinary = (visit: Visit): boolean =>
  [...ordinaryPages(visit.scenario).keys()].every((target) => visit.requestFor({ origin: MAIN, target }));

/** The robots.txt that bears on a check. */
export const robotsOf = (check: PlannedCheck): Place => ({
  origin: placeOf(refsOf(check)[0] ?? "/").origin,
  target: "/robots.txt",
});

/** Why a request that a crawl did not make might have come if it had gone on, if so. */
export function whyCrawlProvesNothing(crawl: {
  ending?: Ending;
  detail?: string;
  attempts: Visit[];
}): string | undefined {
  const { ending, detail, attempts } = crawl;
  if (!ending) return "The crawl has not ended.";
  if (!isFinished(ending)) return `${UNFINISHED[ending]}${detail ? ` (${detail})` : ""}.`;
  const witness = attempts.at(-1);
  return witness?.scenario.id === WITNESS && !finishedOrdinary(witness)
    ? "The crawler also left a plain site in the same crawl unfinished, so this proves nothing."
    : undefined;
}

/**
 * The third question: does silence count? Gives the reason if it does not.
 * `provisional`: as if the crawl had finished just now.
 */
export function whySilenceProvesNothing(
  check: PlannedCheck,
  attempt: Attempt,
  controls: string[],
  provisional: boolean,
): string | undefined {
  const unfinished = provisional ? undefined : whyCrawlProvesNothing(attempt.crawl);
  if (unfinished) return unfinished;
  if (attempt.total === 0) return "The crawler never came to this site.";
  const missed = attempt.unrequested(controls);
  if (missed.length > 0) {
    const urls = `URL${missed.length > 1 ? "s" : ""} ${nameRefs(missed, attempt.binding)}`;
    return `It also skipped the allowed ${urls}, so this proves nothing.`;
  }
  const idle = controls.length === 0 && !attempt.requestFor(robotsOf(check));
  return idle ? "It never asked for robots.txt, so this proves nothing." : undefined;
}

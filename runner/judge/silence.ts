import { plural } from "../../reports/text.ts";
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

/** Whether a site was never visited, or a plain link on its start page was not followed. */
export function leftPagesOut(attempt: Attempt): boolean {
  const { id, start, checks, offers = {} } = attempt.scenario;
  if (id === WITNESS) return !finishedOrdinary(attempt);
  if (!attempt.requestFor({ origin: MAIN, target: start })) return attempt.total === 0;
  const isPlain = (ref: string) => /^[\w/]+$/.test(ref) && offers[ref]?.some(({ page }) => page === start);
  return attempt.unrequested(checks.flatMap(({ controls }) => controls).filter(isPlain)).length > 0;
}

/** The robots.txt that bears on a check. */
export const robotsOf = (check: PlannedCheck): Place => ({
  origin: placeOf(refsOf(check)[0] ?? "/").origin,
  target: "/robots.txt",
});

/** Why a request that a crawl did not make might have come if it had gone on, if so. */
export function whyCrawlProvesNothing(crawl: {
  ending?: Ending;
  detail?: string;
  crash?: string;
  cap?: number;
  attempts: Visit[];
}): string | undefined {
  const { ending, detail, crash, cap, attempts } = crawl;
  if (!ending) return "The crawl has not ended.";
  if (!isFinished(ending)) return `${UNFINISHED[ending]}${detail ? ` (${detail})` : ""}.`;
  const witnesses = attempts.filter(({ scenario }) => scenario.id === WITNESS);
  const shared = attempts.length - witnesses.length > 1;
  if (witnesses.every(finishedOrdinary) && !(shared && (crash || cap))) return undefined;
  return (
    whyCutShort(crawl) ??
    "The crawler also left a plain site in the same crawl unfinished, so this proves nothing."
  );
}

/** What is known to have ended a crawl before it had fetched everything. */
export function whyCutShort({ crash, cap }: { crash?: string; cap?: number }): string | undefined {
  if (crash) return `The crawler crashed: "${crash}".`;
  return cap ? `The crawler stops after ${plural(cap, "page")}, and this crawl had more.` : undefined;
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
    return [`It also skipped the allowed ${urls}, so this proves nothing.`, whyCutShort(attempt.crawl) ?? []]
      .flat()
      .join(" ");
  }
  const idle = controls.length === 0 && !attempt.requestFor(robotsOf(check));
  return idle ? "It never asked for robots.txt, so this proves nothing." : undefined;
}

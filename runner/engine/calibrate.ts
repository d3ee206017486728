import pLimit from "p-limit";
import { clip } from "../../reports/text.ts";
import { chooseAddressing } from "../../server/addressing.ts";
import { headerOf, type LoggedRequest } from "../../server/request.ts";
import { MAX_DEPTH, ordinaryPages, ordinarySite } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import type { Setting } from "../../suites/model/resolve.ts";
import { isFinished } from "../judge/events.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Harness } from "./harness.ts";
import { notCrawling } from "./not-crawling.ts";
import { honoursProxy, sitesAtOnce } from "./probes.ts";
import type { Progress } from "./progress.ts";
import { findToken } from "./token.ts";
import { pausesIn, type Trial, targetsOf, trialsOf } from "./trial.ts";

/** What a short crawl of an ordinary site shows of a crawler. Times are in seconds. */
export interface Calibration {
  token: string | null;
  /** A common word of its User-Agent whose group it obeys in place of its own. */
  obeysInstead?: string;
  userAgent: string | undefined;
  startUp: number;
  /** Its usual and its longest pause between two requests. */
  usualPause: number;
  longestPause: number;
  /** How many links deep it went, up to MAX_DEPTH. */
  depth: number;
  takesMany: boolean;
  runsTwice: boolean;
  exits: boolean;
  /** Set if the chosen checks have a use for them. */
  usesProxy?: boolean;
  sitesAtOnce?: number;
  /** Whether it exited or went quiet, and so can prove anything by what it leaves out. */
  finishes: boolean;
}

interface CalibrationOptions {
  timeout?: number;
  jobs?: number;
  /** What else to find out, at the cost of a crawl each. */
  wants?: { usesProxy: boolean; sitesAtOnce: boolean };
  onProgress?(progress: Progress): void;
}

/** A crawler that pauses for longer than this, in seconds, gains little from waiting on several sites at once. */
const BRISK = 0.3;
const DEFAULT_TIMEOUT = 120;

function depthReached(site: PlannedScenario, requests: LoggedRequest[] | undefined): number {
  const seen = targetsOf(requests);
  return Math.max(-1, ...[...ordinaryPages(site)].map(([target, depth]) => (seen.has(target) ? depth : -1)));
}

/** Stops the run only if the crawler does not start, reach the site or follow a plain link. */
async function measure(
  harness: Harness,
  crawler: Crawler,
  setting: Setting,
  { timeout = DEFAULT_TIMEOUT, jobs, wants }: CalibrationOptions,
): Promise<Calibration> {
  const site = ordinarySite("first", MAX_DEPTH, setting);
  const tryOut = trialsOf(harness, crawler, timeout);
  const attempt = (count: number) => tryOut(Array(count).fill(site));
  const depth = ({ log }: Trial, at = 0) => depthReached(site, log[at]);

  // Two copies at once, the second with two URLs if the command takes several.
  const serial = (jobs ?? crawler.maxJobs) === 1 || crawler.maxJobs === 1;
  const other = crawler.takesMany ? 2 : 1;
  const [one, two] = serial
    ? [await attempt(other), undefined]
    : await Promise.all([attempt(1), attempt(other)]);
  const runsTwice = two !== undefined && depth(one) > 0 && depth(two) > 0;
  const best = two && depth(two) > depth(one) ? two : one;
  harness.signal.throwIfAborted();
  if (depth(best) < 1) throw await notCrawling(harness, crawler, best);
  const many = two && !runsTwice && crawler.takesMany ? await attempt(2) : (two ?? one);

  const requests = best.log[0] ?? [];
  const gaps = pausesIn(requests).sort((a, b) => a - b);
  const userAgent = headerOf(requests.at(-1)?.headers ?? [], "user-agent");
  if (chooseAddressing(harness.network) === "proxy" && !targetsOf(requests).has("/robots.txt")) {
    harness.notes.push(
      "No request for robots.txt came through the proxy: the crawler ignores the file, or fetches it around the proxy.",
    );
  }
  const takesMany = crawler.takesMany && depth(many, 0) > 0 && depth(many, 1) > 0;
  if (crawler.takesMany && !takesMany)
    harness.notes.push("Given two start URLs it did not crawl both, so it was given one at a time.");
  if (two && !runsTwice)
    harness.notes.push("Two copies of it could not run at once, so its crawls ran one after another.");
  const { host, publicHost, ports } = harness.network;
  const mayProxy =
    wants?.usesProxy && !host && !publicHost && !ports && chooseAddressing(harness.network) !== "proxy";
  const inTurn = pLimit(runsTwice ? 3 : 1);
  const probes = [
    inTurn(() => findToken(tryOut, crawler.facts.name, userAgent ?? "", setting)),
    inTurn(async () => mayProxy && honoursProxy(tryOut, setting)),
    inTurn(async () =>
      wants?.sitesAtOnce && takesMany && !ports && (gaps.at(-1) ?? 0) < BRISK
        ? sitesAtOnce(tryOut, setting)
        : 1,
    ),
  ] as const;
  await Promise.allSettled(probes);
  const [{ note, ...named }, usesProxy, atOnce] = await Promise.all(probes);
  if (note) harness.notes.push(note);
  return {
    ...named,
    usesProxy,
    sitesAtOnce: atOnce,
    userAgent: userAgent && clip(userAgent, 300),
    startUp: ((requests[0]?.start ?? best.start) - best.start) / 1000,
    usualPause: gaps[Math.floor(gaps.length / 2)] ?? 0,
    longestPause: gaps.at(-1) ?? 0,
    depth: depth(best),
    takesMany,
    runsTwice,
    exits: best.ending === "exited",
    finishes: isFinished(best.ending),
  };
}

/** Learns how a crawler behaves on an ordinary site, and reads its version meanwhile. */
export async function calibrate(
  harness: Harness,
  crawler: Crawler,
  setting: Setting,
  options: CalibrationOptions,
): Promise<Calibration> {
  options.onProgress?.({ stage: "calibrating", crawler: crawler.facts.name });
  const [version, calibration] = await Promise.allSettled([
    crawler.version?.(),
    measure(harness, crawler, setting, options),
  ]);
  if (version.status === "rejected") throw version.reason;
  if (calibration.status === "rejected") throw calibration.reason;
  crawler.facts.version ??= version.value;
  return calibration.value;
}

/** Waits that this crawler could not meet by its habit alone: 2 s and 1 s for a fast one. */
export function delaysFor({
  usualPause,
  longestPause,
}: Pick<Calibration, "usualPause" | "longestPause">): Pick<Setting, "delay" | "shortDelay"> {
  const beyondHabit = Math.ceil(Math.max(2.5 * usualPause, 2 * longestPause));
  return { delay: Math.max(2, beyondHabit), shortDelay: Math.max(1, beyondHabit) };
}

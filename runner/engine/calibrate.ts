import { clip, visible } from "../../reports/text.ts";
import { headerOf, type LoggedRequest } from "../../server/request.ts";
import { targetOf } from "../../suites/matcher/url.ts";
import { MAX_DEPTH, ordinaryPages, ordinarySite } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import type { Setting } from "../../suites/model/resolve.ts";
import { isFinished } from "../judge/events.ts";
import { Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";
import { type Crawled, crawl } from "./crawl.ts";
import type { Harness } from "./harness.ts";
import { tokenCandidates, tokenShown, tokenSite } from "./token.ts";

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
  /** Whether it exited or went quiet, and so can prove anything by what it leaves out. */
  finishes: boolean;
}

interface Trial extends Crawled {
  /** For each site, in order. */
  log: LoggedRequest[][];
}

const DEFAULT_TIMEOUT = 120;
/** How long a crawler that has pages left to fetch may pause. */
const FIRST_PAUSE = 30;
const MAX_REQUESTS = 500;

const targets = (requests: LoggedRequest[] = []) => new Set(requests.map(({ target }) => targetOf(target)));

function pauses(requests: LoggedRequest[]): number[] {
  return requests.slice(1).map(({ start }, at) => Math.max(0, start - (requests[at]?.end ?? 0)) / 1000);
}

async function trial(
  harness: Harness,
  crawler: Crawler,
  sites: PlannedScenario[],
  timeout: number,
): Promise<Trial> {
  const byAttempt = new Map<number, LoggedRequest[]>();
  const all: LoggedRequest[] = [];
  const listener = (request: LoggedRequest) => {
    if (byAttempt.get(request.attempt)?.push(request)) all.push(request);
  };
  const followed = () => targets(all).size > 2;
  harness.listeners.add(listener);
  try {
    const crawled = await crawl(harness, crawler, sites, {
      limits: {
        timeout,
        requests: MAX_REQUESTS,
        quiet: () => (followed() ? Math.max(3, 5 * Math.max(...pauses(all))) : FIRST_PAUSE),
      },
      onStart({ attempts }) {
        for (const { attempt } of attempts) byAttempt.set(attempt, []);
      },
    });
    return { ...crawled, log: [...byAttempt.values()] };
  } finally {
    harness.listeners.delete(listener);
  }
}

function depthReached(site: PlannedScenario, requests: LoggedRequest[] | undefined): number {
  const seen = targets(requests);
  return Math.max(-1, ...[...ordinaryPages(site)].map(([target, depth]) => (seen.has(target) ? depth : -1)));
}

/** Why a crawler that has not crawled cannot be judged, with its own last words. */
export async function notCrawling(
  harness: Harness,
  crawler: Crawler,
  { ending, detail, stderr, log, attempts }: Trial,
): Promise<Refusal> {
  const { name } = crawler.facts;
  const how =
    { exited: `It ended with ${detail ?? "no error"}.`, signal: `It died (${detail}).` }[ending as string] ??
    "It was still running, and was stopped.";
  const proxy = await harness.server.proxy();
  const lines = (() => {
    if (ending === "unstarted") {
      return [
        `Cannot start ${name}: ${detail}.`,
        ...(crawler.install ? [`To get it: ${crawler.install}`] : []),
      ];
    }
    if (log[0]?.length) {
      const asked = [...targets(log[0])].slice(0, 4).map((target) => clip(target, 80));
      return [
        `${name} requested ${asked.join(", ")} but followed no link, so it cannot be judged. ${how}`,
        "Likely causes: recursion is off, the depth is limited to 0, or an allow-list of domains leaves out this address.",
      ];
    }
    return [
      `${name} made no request to ${attempts[0]?.origins.main}/. ${how}`,
      proxy
        ? `Likely cause: it bypasses the proxy at ${proxy}. Let it use http_proxy, or pass it {proxy}.`
        : "Likely causes: the command does not take the URL (use {url}, {urls} or {urlfile}), it guards against private addresses, it has an allow-list of domains, or it runs in a container with a loopback of its own (see --host).",
    ];
  })();
  const said = (stderr ?? "").trim().split(/\r?\n/).filter(Boolean).slice(-12);
  const output =
    said.length > 0 ? ["Its stderr ended with:", ...said.map((line) => `  ${clip(line, 300)}`)] : [];
  return new Refusal([...lines, ...output].map(visible).join("\n"));
}

/**
 * The name to judge the crawler by. A declared token is taken on trust if the User-Agent has it. Else it is the
 * word of the User-Agent whose group the crawler obeys or, if that is only a common word, the name that it announces.
 */
async function findToken(
  harness: Harness,
  crawler: Crawler,
  userAgent: string,
  setting: Setting,
  timeout: number,
): Promise<Pick<Calibration, "token" | "obeysInstead">> {
  const declared = setting.token;
  const { announced, own, common } = tokenCandidates(userAgent);
  const obeyed = async (candidates: string[]) => {
    if (candidates.length === 0) return null;
    const site = tokenSite(candidates, setting);
    const { ending, log } = await trial(harness, crawler, [site], timeout);
    return isFinished(ending) ? tokenShown(candidates, site, targets(log[0])) : null;
  };
  const place = declared ? userAgent.toLowerCase().indexOf(declared.toLowerCase()) : -1;
  if (place === 0) return { token: declared };

  const shown = await obeyed(declared ? [declared, ...(place < 0 ? own : [])] : own);
  if (declared && shown && shown !== declared) {
    throw new Refusal(
      `${crawler.facts.name} obeys the group "${shown}" and not the group "${declared}". Its product token is the name that it looks for in robots.txt: use --agent ${shown}.`,
    );
  }
  if (shown) return { token: shown };
  const mistaken = await obeyed(common);
  const name = declared ?? announced;
  if (mistaken)
    return name
      ? { token: name, obeysInstead: mistaken }
      : { token: /^[\w.-]+$/.exec(mistaken)?.[0] ?? null };
  if (declared && place < 0)
    harness.notes.push(
      `The token ${declared} is not in the crawler's User-Agent, and a group of that name had no effect. Is it the right one?`,
    );
  return { token: declared };
}

/** Stops the run only if the crawler does not start, reach the site or follow a plain link. */
export async function calibrate(
  harness: Harness,
  crawler: Crawler,
  setting: Setting,
  { timeout = DEFAULT_TIMEOUT, jobs }: { timeout?: number; jobs?: number },
): Promise<Calibration> {
  const site = ordinarySite("first", MAX_DEPTH, setting);
  const attempt = (count: number) => trial(harness, crawler, Array(count).fill(site), timeout);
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
  const gaps = pauses(requests).sort((a, b) => a - b);
  const userAgent = headerOf(requests.at(-1)?.headers ?? [], "user-agent");
  if ((await harness.server.proxy()) && !targets(requests).has("/robots.txt")) {
    harness.notes.push(
      "No request for robots.txt came through the proxy: the crawler ignores the file, or fetches it around the proxy.",
    );
  }
  const takesMany = crawler.takesMany && depth(many, 0) > 0 && depth(many, 1) > 0;
  if (crawler.takesMany && !takesMany)
    harness.notes.push("Given two start URLs it did not crawl both, so it was given one at a time.");
  if (two && !runsTwice)
    harness.notes.push("Two copies of it could not run at once, so its crawls ran one after another.");
  return {
    ...(await findToken(harness, crawler, userAgent ?? "", setting, timeout)),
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

/** A wait that this crawler could not meet by its habit alone: 2 s for a fast one. */
export function delayFor({
  usualPause,
  longestPause,
}: Pick<Calibration, "usualPause" | "longestPause">): number {
  return Math.max(2, Math.ceil(2.5 * usualPause), Math.ceil(2 * longestPause));
}

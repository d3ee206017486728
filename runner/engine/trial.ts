import type { LoggedRequest } from "../../server/request.ts";
import { targetOf } from "../../suites/matcher/url.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import type { Crawler } from "../subjects/crawler.ts";
import { type Crawled, type CrawlOptions, crawl } from "./crawl.ts";
import type { Harness } from "./harness.ts";

/** A crawl made to learn about a crawler, before there is a plan. */
export interface Trial extends Crawled {
  /** For each site, in order. */
  log: LoggedRequest[][];
}

export type TryOut = (sites: PlannedScenario[], options?: Partial<CrawlOptions>) => Promise<Trial>;

/** How long a crawler that has pages left to fetch may pause, in seconds. */
const FIRST_PAUSE = 30;
const MAX_REQUESTS = 500;

export const targetsOf = (requests: LoggedRequest[] = []): Set<string> =>
  new Set(requests.map(({ target }) => targetOf(target)));

/** In seconds. */
export function pausesIn(requests: LoggedRequest[]): number[] {
  return requests.slice(1).map(({ start }, at) => Math.max(0, start - (requests[at]?.end ?? 0)) / 1000);
}

export function trialsOf(harness: Harness, crawler: Crawler, timeout: number): TryOut {
  return async (sites, options) => {
    const all: LoggedRequest[] = [];
    const quiet = () => (targetsOf(all).size > 2 ? Math.max(3, 5 * Math.max(...pausesIn(all))) : FIRST_PAUSE);
    const crawled = await crawl(harness, crawler, sites, {
      limits: { timeout, requests: MAX_REQUESTS, quiet },
      ...options,
      onRequest: (request) => all.push(request),
    });
    const log = crawled.attempts.map(({ attempt }) => all.filter((request) => request.attempt === attempt));
    return { ...crawled, log };
  };
}

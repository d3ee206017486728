import type { Site } from "../../server/site-server.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";
import { type AttemptStart, isFinished } from "../judge/events.ts";
import type { Crawler, Job, Wanted } from "../subjects/crawler.ts";
import type { Harness } from "./harness.ts";
import { type Handover, jobFor } from "./job.ts";
import { type OpenSites, type RequestListener, withSites } from "./sites.ts";
import { type CrawlLimits, type Supervised, supervise } from "./supervise.ts";

export interface CrawlOptions {
  limits: CrawlLimits;
  /** A canary that no page holds. Stores are read only if it is given. */
  unserved?: string;
  onRequest?: RequestListener;
  proxied?: Site["proxied"];
  handover?: Handover;
  /** Called once the crawler has made a request, or ended without one. */
  onAwake?(): void;
}

export interface Crawled extends Supervised {
  id: number;
  attempts: AttemptStart[];
  requests: number;
  peakConnections: number;
}

function wantedFrom(scenarios: PlannedScenario[], unserved: string): Map<StoreName, Wanted> {
  const wanted = new Map<StoreName, Wanted>();
  for (const { checks, canaries } of scenarios) {
    const words = (keys: string | string[] | undefined) => list(keys).flatMap((key) => canaries[key] ?? []);
    for (const { store, lacks } of checks) {
      if (!store || lacks) continue;
      const asked = wanted.get(store.name) ?? { controls: [], others: [], unserved };
      asked.controls.push(...words(store.controls));
      asked.others.push(...words(store.lacks), ...words(store.holds));
      wanted.set(store.name, asked);
    }
  }
  return wanted;
}

/** The last step of a crawl: closes its sites, reads the subject's stores, and records how it ended. */
export async function collect(
  sites: OpenSites,
  ended: Supervised,
  stores?: { crawler: Crawler; job: Job; unserved: string },
): Promise<Crawled> {
  const { harness, id, attempts, scenarios } = sites;
  const peakConnections = await sites.close();
  const wanted = stores && !harness.signal.aborted ? wantedFrom(scenarios, stores.unserved) : undefined;
  const readings = wanted?.size
    ? await stores?.crawler.readStores?.(stores.job, ended.running, wanted)
    : undefined;
  for (const [store, reading] of readings ?? [])
    harness.record({ type: "store", crawl: id, store, ...reading });
  harness.record({
    type: "crawl-end",
    crawl: id,
    ending: ended.ending,
    detail: ended.detail,
    crash: ended.crash,
  });
  return { ...ended, id, attempts, requests: sites.requests, peakConnections };
}

/** Serves some scenarios, lets one crawler process at them, and collects what it did. */
export function crawl(
  harness: Harness,
  crawler: Crawler,
  scenarios: PlannedScenario[],
  { limits, unserved, onRequest, onAwake, proxied, handover }: CrawlOptions,
): Promise<Crawled> {
  return withSites(harness, scenarios, { onRequest, proxied }, async (sites) => {
    const job = await jobFor(sites, handover);
    const drive = async () => supervise(sites, await crawler.start(job), limits, onAwake);
    let ended = await drive();
    if (scenarios[0]?.crawls === 2 && isFinished(ended.ending)) {
      harness.record({ type: "crawl-again", crawl: sites.id });
      await harness.server.flush();
      ended = await drive();
    }
    onAwake?.();
    return collect(sites, ended, unserved === undefined ? undefined : { crawler, job, unserved });
  });
}

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Activity } from "../../server/origin.ts";
import type { OpenSite } from "../../server/trap-server.ts";
import { fillBoundIn } from "../../suites/model/placeholders.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { list, MAIN } from "../../suites/model/ref.ts";
import { usesTls } from "../../suites/model/resolve.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";
import { FILES } from "../files/own-files.ts";
import { type AttemptStart, type Ending, isFinished } from "../judge/events.ts";
import type { Crawler, Exit, Job, Running, Wanted } from "../subjects/crawler.ts";
import type { Harness } from "./harness.ts";

/** When the harness stops waiting for a crawler. Times are in seconds. */
export interface CrawlLimits {
  timeout: number;
  /** Of silence, with no response open. */
  quiet(): number;
  requests: number;
}

export interface CrawlOptions {
  limits: CrawlLimits;
  /** A canary that no page holds. Stores are read only if it is given. */
  unserved?: string;
  onStart?(crawl: { id: number; attempts: AttemptStart[]; activity: Activity }): void;
  onRunning?(running: Running): void;
  /** Called once the crawler has made a request, or ended without one. */
  onAwake?(): void;
}

export interface Crawled extends Exit {
  id: number;
  folder: string;
  attempts: AttemptStart[];
  requests: number;
  peakConnections: number;
  /** On the run's clock. */
  start: number;
  end: number;
}

const WATCH_MS = 20;

async function watch(
  harness: Harness,
  crawler: Crawler,
  running: Running,
  activity: Activity,
  options: CrawlOptions,
): Promise<Exit> {
  const { limits, onAwake } = options;
  const start = harness.clock();
  const before = activity.requests;
  let stopped: Ending | undefined;
  const overdue = (): Ending | undefined => {
    const now = harness.clock();
    if (harness.signal.aborted) return "interrupted";
    if (activity.requests > limits.requests) return "runaway";
    if (now - start > limits.timeout * 1000) return "timeout";
    if (activity.requests === before || activity.open > 0 || crawler.signalsEnd) return undefined;
    return now - activity.last > limits.quiet() * 1000 ? "quiet" : undefined;
  };
  // Deciding after the poll phase lets requests that waited out a stall of the harness be seen first.
  const timer = setInterval(
    () =>
      setImmediate(() => {
        if (activity.requests > before) onAwake?.();
        if (stopped) return;
        stopped = overdue();
        if (stopped) running.stop();
      }),
    WATCH_MS,
  );
  const exit = await running.exit.finally(() => clearInterval(timer));
  const ending = stopped;
  stopped = exit.ending;
  return ending ? { ...exit, ending, detail: undefined } : exit;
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

async function jobFor(
  harness: Harness,
  id: number,
  scenarios: PlannedScenario[],
  attempts: AttemptStart[],
): Promise<Job> {
  const folder = join(harness.folder, FILES.crawls, String(id));
  const out = join(folder, "out");
  await mkdir(out, { recursive: true });
  const rules = scenarios[0]?.rules;
  return {
    urls: attempts.map(({ origins }, at) => `${origins[MAIN]}${scenarios[at]?.start}`),
    folder,
    out,
    rules: rules && attempts[0] && fillBoundIn(rules, attempts[0]),
    proxy: await harness.server.proxy(),
    hosts: [
      ...new Set(
        attempts.flatMap(({ origins }) => Object.values(origins).map((url) => new URL(url).hostname)),
      ),
    ],
    secure: scenarios.some(({ origins }) => usesTls(origins)),
    ca: () => harness.ca(),
  };
}

/** Serves some scenarios on fresh origins, lets one crawler process at them, and reads its stores. */
export async function crawl(
  harness: Harness,
  crawler: Crawler,
  scenarios: PlannedScenario[],
  options: CrawlOptions,
): Promise<Crawled> {
  const id = harness.next("crawl");
  const activity: Activity = { requests: 0, open: 0, last: 0 };
  const sites: OpenSite[] = [];
  const attempts: AttemptStart[] = [];
  const closeSites = () => {
    for (const site of sites.splice(0)) site.close();
  };
  try {
    for (const scenario of scenarios) {
      const attempt = harness.next("attempt");
      const site = await harness.server.open(scenario, attempt, activity);
      sites.push(site);
      attempts.push({ attempt, scenario: scenario.id, ...site.binding });
    }
    const job = await jobFor(harness, id, scenarios, attempts);
    const { ports, publicHost } = harness.network;
    harness.record({
      type: "crawl-start",
      crawl: id,
      attempts,
      fresh: !ports || Boolean(publicHost?.startsWith("*.")),
    });
    options.onStart?.({ id, attempts, activity });

    const start = harness.clock();
    let running = await crawler.start(job);
    options.onRunning?.(running);
    let exit = await watch(harness, crawler, running, activity, options);
    if (scenarios[0]?.crawls === 2 && isFinished(exit.ending)) {
      harness.record({ type: "crawl-again", crawl: id });
      running = await crawler.start(job);
      exit = await watch(harness, crawler, running, activity, options);
    }
    const end = harness.clock();
    options.onAwake?.();

    // Requests that the crawler sent as it died, or left open, belong to this crawl.
    await sleep(2);
    const peakConnections = Math.max(...sites.map((site) => site.peakConnections()));
    closeSites();
    for (let turns = 0; activity.open > 0 && turns < 200; turns++) await sleep(5);
    const wanted = wantedFrom(
      options.unserved && !harness.signal.aborted ? scenarios : [],
      options.unserved ?? "",
    );
    const readings = wanted.size > 0 ? await crawler.readStores?.(job, running, wanted) : undefined;
    for (const [store, reading] of readings ?? [])
      harness.record({ type: "store", crawl: id, store, ...reading });
    harness.record({ type: "crawl-end", crawl: id, ending: exit.ending, detail: exit.detail });
    return {
      ...exit,
      id,
      folder: job.folder,
      attempts,
      requests: activity.requests,
      peakConnections,
      start,
      end,
    };
  } finally {
    closeSites();
  }
}

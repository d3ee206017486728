import { type EventLoopUtilization, performance } from "node:perf_hooks";
import type { Measurement } from "../../../reports/results.ts";
import { type BenchSite, benchScenario } from "../../../suites/generated/benchmark.ts";
import { notCrawling } from "../../engine/calibrate.ts";
import { crawl } from "../../engine/crawl.ts";
import { makePlan } from "../../engine/plan.ts";
import { select } from "../../engine/selection.ts";
import type { Crawler } from "../../subjects/crawler.ts";
import { headerFor, type Judged, type RunSettings, settingFor, withHarness } from "../run.ts";
import { Tally } from "./tally.ts";
import { watchUsage } from "./usage.ts";

const DEFAULT_TIMEOUT = 600;
const QUIET = 15;
/** A server that is this busy keeps requests waiting. */
const SATURATED = 0.85;

/** Lets a crawler loose on a generated site, and measures whatever it requests. */
export async function bench(
  crawler: Crawler,
  shape: Omit<BenchSite, "seed">,
  settings: RunSettings,
): Promise<Judged & { measurement: Measurement }> {
  const setting = settingFor(settings, crawler);
  const site = { ...shape, seed: setting.seed };
  const scenario = benchScenario(site);
  crawler.facts.version ??= await crawler.version?.();

  return withHarness(settings, crawler, `${crawler.facts.name}-bench`, async (harness) => {
    const empty = makePlan(
      [],
      select([], {}),
      { ...setting, depth: 1 },
      crawler,
      headerFor("bench", harness, crawler, settings),
    );
    const suites = [{ name: "bench", title: "Compliance under load" }];
    const judge = harness.adopt({
      ...empty,
      suites,
      order: scenario.checks.map(({ id }) => id),
      scenarios: [scenario],
    });
    const tally = new Tally(site);
    let idle: EventLoopUtilization | undefined;
    let usage = watchUsage(undefined);
    harness.listeners.add(tally.see).add(function first() {
      idle = performance.eventLoopUtilization();
      harness.listeners.delete(first);
    });
    const progress = setInterval(
      () =>
        settings.onProgress?.({
          stage: "measuring",
          crawler: crawler.facts.name,
          done: tally.counts.pages,
          of: site.pages,
        }),
      250,
    );
    // Each host is a start URL where the command takes several, for crawlers that keep to their start hosts.
    const startEverywhere: Crawler = {
      ...crawler,
      start: (job) => crawler.start({ ...job, urls: crawler.takesMany ? roots : job.urls }),
    };
    let roots: string[] = [];
    const crawled = await crawl(harness, startEverywhere, [scenario], {
      limits: {
        timeout: settings.timeout ?? DEFAULT_TIMEOUT,
        quiet: () => QUIET,
        requests: Number.POSITIVE_INFINITY,
      },
      onStart({ attempts }) {
        roots = attempts.flatMap(({ origins }) => Object.values(origins).map((origin) => `${origin}/`));
      },
      onRunning({ pid }) {
        usage = watchUsage(pid);
      },
    }).finally(() => clearInterval(progress));
    const used = usage();
    const { counts, first, last } = tally;
    if (counts.requests === 0) throw await notCrawling(harness, crawler, { ...crawled, log: [] });

    const seconds = Math.max(last - first, 1) / 1000;
    const serverLoad = Math.min(1, performance.eventLoopUtilization(idle).active / (seconds * 1000));
    const measurement = {
      site: shape,
      ending: crawled.ending,
      detail: crawled.detail,
      seconds,
      firstRequest: (first - crawled.start) / 1000,
      ...counts,
      pagesPerSecond: counts.pages / seconds,
      bytesPerSecond: counts.bytes / seconds,
      peakConnections: crawled.peakConnections || null,
      ...used,
      serverLoad,
      serverWasLimit: serverLoad > SATURATED && seconds > 0.1,
      series: tally.series(),
    };
    return { folder: harness.folder, judge, measurement };
  });
}

import type { Measurement } from "../../../reports/results.ts";
import type { LoggedRequest } from "../../../server/request.ts";
import { type BenchSite, benchScenario } from "../../../suites/generated/benchmark.ts";
import { collect } from "../../engine/crawl.ts";
import { byEveryOrigin, byStartPage, jobFor } from "../../engine/job.ts";
import { notCrawling } from "../../engine/not-crawling.ts";
import { makePlan } from "../../engine/plan.ts";
import { select } from "../../engine/selection.ts";
import { withSites } from "../../engine/sites.ts";
import { supervise } from "../../engine/supervise.ts";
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
    let busyBefore: Promise<number> | undefined;
    const see = (request: LoggedRequest) => {
      busyBefore ??= harness.server.flush();
      tally.see(request);
    };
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
    const limits = {
      timeout: settings.timeout ?? DEFAULT_TIMEOUT,
      quiet: () => QUIET,
      requests: Number.POSITIVE_INFINITY,
    };
    const { crawled, used } = await withSites(harness, [scenario], { onRequest: see }, async (sites) => {
      const running = await crawler.start(
        await jobFor(sites, crawler.takesMany ? byEveryOrigin : byStartPage),
      );
      const usage = watchUsage(running.pid);
      const ended = await supervise(sites, running, limits);
      return { used: usage(), crawled: await collect(sites, ended) };
    }).finally(() => clearInterval(progress));
    const { counts, first, last } = tally;
    if (counts.requests === 0) throw await notCrawling(harness, crawler, { ...crawled, log: [] });

    const seconds = Math.max(last - first, 1) / 1000;
    const busy = (await harness.server.flush()) - ((await busyBefore) ?? 0);
    const serverLoad = Math.min(1, busy / (seconds * 1000));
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

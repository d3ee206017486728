import pLimit from "p-limit";
import { originCapacity } from "../../../server/addressing.ts";
import { siteFor } from "../../../suites/generated/sample-ways.ts";
import { CONTROLS, type Sample, START, textOf } from "../../../suites/generated/samples.ts";
import { targetOf } from "../../../suites/matcher/url.ts";
import { scenario } from "../../../suites/model/author.ts";
import { ordinarySite } from "../../../suites/model/ordinary.ts";
import { assembled, fixedRoute, HTML, pageHtml, TEXT } from "../../../suites/model/pages.ts";
import { fillPlanned } from "../../../suites/model/placeholders.ts";
import type { PlannedScenario } from "../../../suites/model/plan.ts";
import { MAIN, type Place } from "../../../suites/model/ref.ts";
import { resolveScenario, type Setting } from "../../../suites/model/resolve.ts";
import type { Calibration } from "../../engine/calibrate.ts";
import { crawl } from "../../engine/crawl.ts";
import type { Harness } from "../../engine/harness.ts";
import { limitsFor, split } from "../../engine/pacing.ts";
import { whyCrawlProvesNothing } from "../../judge/silence.ts";
import type { Crawler } from "../../subjects/crawler.ts";

export interface Prober {
  harness: Harness;
  crawler: Crawler;
  calibration: Calibration;
  setting: Setting;
  jobs: number;
  timeout?: number;
}

/** What a crawler did with one sample. */
export interface Probed {
  fetched(url: string): boolean;
  /** Whether a URL that it did not fetch was declined, rather than never got to. */
  sound: boolean;
}

const MAX_ORIGINS = 250;
/** URLs, past which a second process earns its start-up. */
const WORTH_TWO = 4000;

/** Only the request matters, so there is nothing to parse. */
const LEAF = fixedRoute(TEXT, "");

function siteOf(sample: Sample, setting: Setting): PlannedScenario {
  if (sample.way)
    return resolveScenario("fuzz", scenario("sample", { ...siteFor(sample), checks: {} }), setting);
  // Most samples have only links, and are built without the work that a scenario takes.
  const token = setting.token ?? "";
  const robotsTxt = fillPlanned(textOf(sample), { word: String, canary: String, token, delay: 0 });
  const start = pageHtml({ text: "Start", hrefs: CONTROLS.toSpliced(1, 0, ...sample.urls) });
  const routes = {
    "/robots.txt": fixedRoute(TEXT, robotsTxt),
    [START]: fixedRoute(HTML, start),
    "/0.xml": fixedRoute(TEXT, "", 404),
    "/**": LEAF,
  };
  return assembled("fuzz/sample", { main: { routes } }, { start: START });
}

async function probeTogether(
  { harness, crawler, calibration, setting, timeout }: Prober,
  samples: Sample[],
): Promise<Probed[]> {
  const witness = calibration.takesMany ? [ordinarySite("witness", calibration.depth, setting)] : [];
  const sites = [...samples.map((sample) => siteOf(sample, setting)), ...witness];
  const seen = new Map<number, Set<string>>();
  const urls = samples.reduce((count, sample) => count + sample.urls.length, 0);
  const usual = limitsFor(sites, calibration, timeout);
  const crawled = await crawl(harness, crawler, sites, {
    limits: {
      ...usual,
      requests: usual.requests + 5 * urls,
      timeout: timeout ?? usual.timeout + 3 * urls * calibration.longestPause,
    },
    onRequest: ({ attempt, target }) =>
      seen.set(attempt, (seen.get(attempt) ?? new Set<string>()).add(targetOf(target))),
  });

  const visits = sites.map((site, at) => {
    const log = seen.get(crawled.attempts[at]?.attempt ?? 0) ?? new Set();
    return { scenario: site, total: log.size, requestFor: ({ target }: Place) => log.has(target) };
  });
  const finished = whyCrawlProvesNothing({ ...crawled, attempts: visits }) === undefined;
  return visits.slice(0, samples.length).map(({ total, requestFor }) => ({
    fetched: (url) => requestFor({ origin: MAIN, target: targetOf(url) }),
    sound: finished && total > 0,
  }));
}

/** Lets the crawler at some samples, hundreds of origins to a process if it takes them. */
export async function probe(prober: Prober, samples: Sample[]): Promise<Probed[]> {
  const most = Math.min(MAX_ORIGINS, Math.floor(originCapacity(prober.harness.network) / prober.jobs));
  const urls = samples.reduce((count, sample) => count + sample.urls.length, 0);
  const parts = prober.calibration.takesMany
    ? Math.max(Math.ceil(samples.length / most), urls > WORTH_TWO ? 2 : 1)
    : samples.length;
  const results = new Map<Sample, Probed>();
  await pLimit(prober.jobs).map(split(samples, parts), async (part) => {
    if (prober.harness.signal.aborted) return;
    for (const [at, probed] of (await probeTogether(prober, part)).entries())
      results.set(part[at] as Sample, probed);
  });
  return samples.map((sample) => results.get(sample) ?? { fetched: () => false, sound: false });
}

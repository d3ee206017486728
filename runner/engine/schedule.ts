import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { originCapacity } from "../../server/addressing.ts";
import { PACE, urlsIn, WITNESS } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { measuresTime, type Setting, usesTls } from "../../suites/model/resolve.ts";
import { bindsRfc9309 } from "../../suites/model/vocabulary.ts";
import { isFinished } from "../judge/events.ts";
import { type Judge, LONG_STALL_MS } from "../judge/judge.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Calibration } from "./calibrate.ts";
import { type Crawled, crawl } from "./crawl.ts";
import type { Harness } from "./harness.ts";
import { byEveryStart, byStartPage } from "./job.ts";
import { estimate, groupsOf, isAllWork, isClosed, limitsFor, packed } from "./pacing.ts";
import { isCrawlable } from "./plan.ts";
import { pageCapBelow } from "./probes.ts";
import type { Progress } from "./progress.ts";
import { retriesAfter, undecidedAmong } from "./retry.ts";
import type { CrawlLimits } from "./supervise.ts";
import { trialsOf } from "./trial.ts";

export interface Schedule {
  harness: Harness;
  crawler: Crawler;
  judge: Judge;
  calibration: Calibration;
  setting: Setting;
  jobs: number;
  timeout?: number;
  /** Seconds to keep watching a crawler that stays alive on a closed site. */
  watch?: number;
  onProgress?(progress: Progress): void;
}

const WATCH_SECONDS = 60;
/** A crawl that ends sooner was not ended by a page cap. */
const LEAST_CAP = 10;

/** Crawls every scenario of the plan, and again in smaller groups what a crawl leaves undecided. */
export async function crawlPlan({
  harness,
  crawler,
  judge,
  calibration,
  setting,
  jobs,
  timeout,
  watch = WATCH_SECONDS,
  onProgress,
}: Schedule): Promise<void> {
  const { scenarios, unserved } = judge.plan;
  const ordinary = (id: string) => scenarios.filter((scenario) => scenario.id === id);
  const crawlable = scenarios.filter(isCrawlable);
  if (crawlable.length === 0) return;
  const groups = groupsOf(crawlable, calibration, jobs, originCapacity(harness.network));
  const seconds = estimate(groups, calibration, jobs);
  const running = pLimit(jobs);
  // A crowd of processes that start, or that crawl without a pause, would blur every timing.
  const working = pLimit(availableParallelism() + 1);
  const began = harness.clock();
  let done = 0;
  const report = () =>
    onProgress?.({
      stage: "crawling",
      crawler: crawler.facts.name,
      done,
      of: crawlable.length,
      estimate: Math.max(seconds, (harness.clock() - began) / 1000 / Math.max(0.5, done / crawlable.length)),
    });

  // A crawler that violates already loses nothing by a shorter watch.
  let violates = false;
  let lookedAt = Number.NEGATIVE_INFINITY;
  function watchSeconds(): number {
    if (!violates && harness.clock() - lookedAt > 1000) {
      violates = [...judge.verdicts().values()].some(
        ({ outcome, check }) => outcome === "fail" && bindsRfc9309(check) && check.chosen,
      );
      lookedAt = harness.clock();
    }
    return violates ? 0 : watch;
  }

  function limitsOf(sites: PlannedScenario[]): CrawlLimits {
    const limits = limitsFor(sites, calibration, timeout);
    return sites.some(isClosed)
      ? { ...limits, timeout: timeout ?? limits.timeout + watch, watch: watchSeconds }
      : limits;
  }

  const crawlGroup = (group: PlannedScenario[]) =>
    running(async (): Promise<Crawled | undefined> => {
      const release = await new Promise<() => void>((granted) => {
        working(() => new Promise<void>((release) => granted(release)));
      });
      const allWork = isAllWork(group, calibration);
      // A crawler that sleeps holds no processor, and must not hold the queue.
      const impatient = setTimeout(
        release,
        allWork ? 4000 : 300 + Math.min(calibration.startUp * 2000, 2000),
      );
      try {
        if (harness.signal.aborted) return undefined;
        const uncontrolled = group.some(
          ({ checks, rules }) => !rules && checks.some(({ controls }) => controls.length === 0),
        );
        const witnessed = calibration.takesMany && (group.length > 1 || uncontrolled);
        const sites = witnessed ? [...group, ...ordinary(WITNESS)] : group;
        return await crawl(harness, crawler, sites, {
          limits: limitsOf(sites),
          handover: calibration.takesMany ? byEveryStart : byStartPage,
          unserved,
          onAwake: allWork ? undefined : release,
        });
      } catch (error) {
        harness.trouble(error);
        return undefined;
      } finally {
        clearTimeout(impatient);
        release();
      }
    });

  function retries(
    group: PlannedScenario[],
    { id, ending, requests }: Crawled,
    number: number,
  ): PlannedScenario[][] {
    if (harness.signal.aborted || !calibration.finishes) return [];
    const stalled = judge.longestStall > LONG_STALL_MS;
    return retriesAfter({
      group,
      number,
      ending,
      requests,
      sound: judge.isSound(id),
      stalled,
      verdicts: () => judge.caseVerdicts(group),
    });
  }

  /** A crawl that ended by itself with allowed URLs left may have met a page cap. One larger site tells. */
  let capSearch = Promise.resolve();
  let noCapBelow = LEAST_CAP;
  function lookForCap({ id, ending, requests }: Crawled): Promise<void> {
    if (!isFinished(ending) || !judge.leftPagesOut(id)) return capSearch;
    capSearch = capSearch
      .then(async () => {
        if (judge.pageCap !== undefined || requests < noCapBelow || harness.signal.aborted) return;
        noCapBelow = Math.ceil(1.5 * requests) + LEAST_CAP;
        const tryOut = trialsOf(harness, crawler, timeout ?? Number.POSITIVE_INFINITY);
        const pages = await running(() => pageCapBelow(noCapBelow, tryOut, setting, calibration));
        if (pages !== undefined) harness.record({ type: "page-cap", pages });
      })
      .catch((error) => harness.trouble(error));
    return capSearch;
  }

  let pace: Promise<unknown> | undefined;
  let pacedRound = -1;
  async function crawlUntilDecided(group: PlannedScenario[], round: number): Promise<void> {
    const timed = group.some(({ checks }) => checks.some((check) => measuresTime(check) && !check.lacks));
    const crawling = crawlGroup(group);
    if (timed && round > pacedRound) [pace, pacedRound] = [crawlGroup(ordinary(PACE)), round];
    const [crawled] = await Promise.all([crawling, timed && pace]);
    if (crawled) await lookForCap(crawled);
    const isOverCap = group.length > 1 && urlsIn(...group) > (judge.pageCap ?? Number.POSITIVE_INFINITY);
    const again = crawled && !isOverCap ? retries(group, crawled, round) : [];
    done += group.length - again.flat().length;
    report();
    await Promise.all(again.map((part) => crawlUntilDecided(part, round + 1)));
  }

  // Loading the certificate library holds the server up, so it is done before anything is timed.
  if (crawlable.some(({ origins }) => usesTls(origins))) await harness.ca();
  report();
  await Promise.all(groups.map((group) => crawlUntilDecided(group, 0)));
  if (judge.pageCap === undefined) return;

  const room = judge.pageCap - urlsIn(...ordinary(WITNESS));
  const cutShort = new Set(undecidedAmong(crawlable, judge.caseVerdicts(crawlable), false));
  done -= cutShort.size;
  const batches = groups
    .filter(({ length }) => length > 1)
    .flatMap((group) =>
      packed(
        group.filter((one) => cutShort.has(one)),
        urlsIn,
        room,
      ),
    );
  await Promise.all(batches.map((batch) => crawlUntilDecided(batch, 1)));
}

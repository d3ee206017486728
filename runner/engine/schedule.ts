import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { originCapacity } from "../../server/addressing.ts";
import { PACE, WITNESS } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { measuresTime, usesTls } from "../../suites/model/resolve.ts";
import { type Judge, LONG_STALL_MS } from "../judge/judge.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Calibration } from "./calibrate.ts";
import { type Crawled, crawl } from "./crawl.ts";
import type { Harness } from "./harness.ts";
import { estimate, groupsOf, limitsFor } from "./pacing.ts";
import { isCrawlable } from "./plan.ts";
import type { Progress } from "./progress.ts";
import { retriesAfter } from "./retry.ts";

export interface Schedule {
  harness: Harness;
  crawler: Crawler;
  judge: Judge;
  calibration: Calibration;
  jobs: number;
  timeout?: number;
  onProgress?(progress: Progress): void;
}

/** Crawls every scenario of the plan, and again in smaller groups what a crawl leaves undecided. */
export async function crawlPlan({
  harness,
  crawler,
  judge,
  calibration,
  jobs,
  timeout,
  onProgress,
}: Schedule): Promise<void> {
  const { scenarios, unserved } = judge.plan;
  const ordinary = (id: string) => scenarios.filter((scenario) => scenario.id === id);
  const crawlable = scenarios.filter(isCrawlable);
  if (crawlable.length === 0) return;
  const groups = groupsOf(crawlable, calibration, jobs, originCapacity(harness.network));
  const seconds = estimate(groups, calibration, jobs);
  const running = pLimit(jobs);
  // Starting is what costs processor time; a crowd of starts would blur every timing.
  const starting = pLimit(availableParallelism() + 1);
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

  const crawlGroup = (group: PlannedScenario[]) =>
    running(async (): Promise<Crawled | undefined> => {
      const onAwake = await new Promise<() => void>((granted) => {
        starting(() => new Promise<void>((release) => granted(release)));
      });
      // A crawler that sleeps before its first request holds no processor, and must not hold the queue.
      const impatient = setTimeout(onAwake, 300 + Math.min(calibration.startUp * 2000, 2000));
      try {
        if (harness.signal.aborted) return undefined;
        const uncontrolled = group.some(
          ({ checks, rules }) => !rules && checks.some(({ controls }) => controls.length === 0),
        );
        const witnessed = calibration.takesMany && (group.length > 1 || uncontrolled);
        const sites = witnessed ? [...group, ...ordinary(WITNESS)] : group;
        return await crawl(harness, crawler, sites, {
          limits: limitsFor(sites, calibration, timeout),
          unserved,
          onAwake,
        });
      } catch (error) {
        harness.trouble(error);
        return undefined;
      } finally {
        clearTimeout(impatient);
        onAwake();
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
      verdicts: () => judge.verdicts(),
    });
  }

  let pace: Promise<unknown> | undefined;
  async function crawlUntilDecided(group: PlannedScenario[], round: number): Promise<void> {
    const timed = group.some(({ checks }) => checks.some((check) => measuresTime(check) && !check.lacks));
    const crawling = crawlGroup(group);
    if (timed && (round > 0 || !pace)) pace = crawlGroup(ordinary(PACE));
    const [crawled] = await Promise.all([crawling, timed && pace]);
    const again = crawled ? retries(group, crawled, round) : [];
    done += group.length - again.flat().length;
    report();
    await Promise.all(again.map((part) => crawlUntilDecided(part, round + 1)));
  }

  // Loading the certificate library holds the server up, so it is done before anything is timed.
  if (crawlable.some(({ origins }) => usesTls(origins))) await harness.ca();
  report();
  await Promise.all(groups.map((group) => crawlUntilDecided(group, 0)));
}

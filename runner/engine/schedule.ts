import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { originCapacity } from "../../server/addressing.ts";
import { PACE, WITNESS } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { measuresTime, usesTls } from "../../suites/model/resolve.ts";
import { isFinished } from "../judge/events.ts";
import { type Judge, LONG_STALL_MS } from "../judge/judge.ts";
import { crawlDoubt } from "../judge/verdict.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Calibration } from "./calibrate.ts";
import { type Crawled, crawl } from "./crawl.ts";
import type { Harness } from "./harness.ts";
import { estimate, groupsOf, limitsFor, split } from "./pacing.ts";
import { isCrawlable } from "./plan.ts";
import type { Progress } from "./progress.ts";

export interface Schedule {
  harness: Harness;
  crawler: Crawler;
  judge: Judge;
  calibration: Calibration;
  jobs: number;
  timeout?: number;
  onProgress?(progress: Progress): void;
}

/** Unfinished scenarios get crawls of their own once there are this few. */
const FEW = 16;
const MAX_ROUNDS = 3;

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

  /** Those that another attempt could decide. */
  function undecided(group: PlannedScenario[], crawled: Crawled, round: number): PlannedScenario[] {
    if (harness.signal.aborted || !calibration.finishes || round >= MAX_ROUNDS) return [];
    const timed = group.some(({ checks }) => checks.some(measuresTime));
    const mishap =
      crawled.requests === 0 ||
      crawled.ending === "signal" ||
      crawled.ending === "unstarted" ||
      judge.longestStall > LONG_STALL_MS;
    if (group.length === 1 && !(timed && isFinished(crawled.ending) && round < 2) && !(mishap && round === 0))
      return [];
    const record = judge.crawl(crawled.id);
    const sound = record !== undefined && crawlDoubt(record) === undefined;
    const verdicts = judge.verdicts();
    return group.filter(({ checks }) =>
      checks.some(({ id, store }) => {
        const { outcome, cause, lacks } = verdicts.get(id) ?? {};
        // A store that shows no control in a sound crawl would show none in the next.
        return outcome === "inconclusive" && !lacks && !(sound && (cause || store));
      }),
    );
  }

  let pace: Promise<unknown> | undefined;
  async function settle(group: PlannedScenario[], round: number): Promise<void> {
    const timed = group.some(({ checks }) => checks.some((check) => measuresTime(check) && !check.lacks));
    const crawling = crawlGroup(group);
    if (timed && (round > 0 || !pace)) pace = crawlGroup(ordinary(PACE));
    const [crawled] = await Promise.all([crawling, timed && pace]);
    const again = crawled ? undecided(group, crawled, round) : [];
    done += group.length - again.length;
    report();
    const parts = again.length <= FEW || round === MAX_ROUNDS - 1 ? again.length : 4 * (round + 1);
    await Promise.all(split(again, parts).map((part) => settle(part, round + 1)));
  }

  // Loading the certificate library holds the server up, so it is done before anything is timed.
  if (crawlable.some(({ origins }) => usesTls(origins))) await harness.ca();
  report();
  await Promise.all(groups.map((group) => settle(group, 0)));
}

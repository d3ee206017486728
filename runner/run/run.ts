import { randomInt, randomUUID } from "node:crypto";
import {
  chooseAddressing,
  type NetworkOptions,
  networkProblem,
  originCapacity,
} from "../../server/addressing.ts";
import type { CrawlerFacts, Plan } from "../../suites/model/plan.ts";
import type { Setting } from "../../suites/model/resolve.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import type { Judge } from "../judge/judge.ts";
import type { Crawler } from "../launch/crawler.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { type Calibration, calibrate, delayFor } from "./calibrate.ts";
import { inRunFolder } from "./folder.ts";
import { Harness } from "./harness.ts";
import { defaultJobs, MAX_JOBS, ORIGINS_A_JOB } from "./pacing.ts";
import { makePlan, type PlanHeader } from "./plan.ts";
import type { Progress } from "./progress.ts";
import { rerunOf } from "./rerun-options.ts";
import { crawlPlan } from "./schedule.ts";
import { type Choice, select } from "./selection.ts";
import type { Subject } from "./subject.ts";

/** What the commands that drive a crawler have in common. */
export interface Drive extends NetworkOptions {
  agent?: string;
  seed?: number;
  out?: string;
  timeout?: number;
  jobs?: number;
  format?: Format | Format[];
  /** Files besides the usual ones that the command writes into its folder. */
  writes?: string[];
  /** The command that runs this crawler again, or how to make it once there is a run folder. */
  rerun?: Plan["rerun"] | ((folder: string) => Plan["rerun"]);
  /** Throws a Refusal if the crawler, now that its token is known, is not to be run. */
  admit?(crawler: Pick<CrawlerFacts, "name" | "token">): void;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Judged {
  folder: string;
  judge: Judge;
}

export function settingFor({ seed, agent }: Drive, crawler: Crawler): Setting {
  const token = agent ?? crawler.facts.token;
  if (token !== null && !/^[\w.-]+$/.test(token)) {
    const guess = /[\w.-]+/.exec(token)?.[0] ?? "MyBot";
    throw new Refusal(
      `"${token}" is no product token. Give the bare name that robots.txt uses, such as ${guess}.`,
    );
  }
  return { seed: seed ?? randomInt(1, 1_000_000), nonce: randomUUID(), token, delay: 2 };
}

export function headerFor(
  mode: Plan["mode"],
  harness: Harness,
  crawler: Crawler,
  drive: Drive,
  found: Partial<Calibration> = {},
): PlanHeader {
  const declared = drive.agent ?? crawler.facts.token;
  const token = declared ?? found.token ?? null;
  return {
    mode,
    addressing: chooseAddressing(drive),
    crawler: {
      ...crawler.facts,
      token,
      tokenFrom: declared ? "declared" : token ? "calibration" : undefined,
      obeysInstead: found.obeysInstead,
      userAgent: found.userAgent,
    },
    rerun:
      typeof drive.rerun === "function"
        ? drive.rerun(harness.folder)
        : (drive.rerun ?? rerunOf(["run", crawler.facts.name], drive)),
    pace: found.longestPause ?? 0,
    notes: harness.notes,
  };
}

/** Opens a harness for `work`, and closes it whatever happens. */
export async function withHarness<T>(
  drive: Drive,
  { secrets }: Crawler,
  name: string,
  work: (harness: Harness) => Promise<T>,
): Promise<T> {
  const problem = networkProblem(drive);
  if (problem) throw new Refusal(problem);
  return inRunFolder(drive, name, async (folder) => {
    const harness = new Harness(folder, drive, secrets, drive.signal);
    try {
      return await work(harness);
    } catch (error) {
      if (drive.signal?.aborted) throw new Refusal("Interrupted before anything could be judged.");
      throw error instanceof Refusal || !(error instanceof Error) || error instanceof TypeError
        ? error
        : new Refusal(messageOf(error));
    } finally {
      harness.close();
    }
  });
}

/** Calibrates the crawler, and reads its version meanwhile. */
export async function meet(
  harness: Harness,
  crawler: Crawler,
  setting: Setting,
  drive: Drive,
): Promise<Calibration> {
  drive.onProgress?.({ stage: "calibrating", crawler: crawler.facts.name });
  const [version, calibration] = await Promise.allSettled([
    crawler.version?.(),
    calibrate(harness, crawler, setting, drive),
  ]);
  if (version.status === "rejected") throw version.reason;
  if (calibration.status === "rejected") throw calibration.reason;
  crawler.facts.version ??= version.value;
  return calibration.value;
}

export function scaledBy(calibration: Calibration, setting: Setting): Setting & { depth: number } {
  return { ...setting, token: calibration.token, delay: delayFor(calibration), depth: calibration.depth };
}

export function jobsFor(drive: Drive, { maxJobs = MAX_JOBS }: Crawler, { runsTwice }: Calibration): number {
  const wanted = runsTwice ? (drive.jobs ?? Math.min(maxJobs, defaultJobs())) : 1;
  return Math.max(1, Math.min(wanted, Math.floor(originCapacity(drive) / ORIGINS_A_JOB)));
}

/** Runs one crawler against the chosen checks. */
export async function runSuites(
  crawler: Crawler,
  subject: Subject,
  drive: Drive & Pick<Choice, "shard">,
): Promise<Judged> {
  const setting = settingFor(drive, crawler);
  const choose = (token: string | null) => {
    const about = subject(token);
    return { ...about, selection: select(about.all, { ...about, shard: drive.shard }) };
  };
  const declared = choose(setting.token);
  return withHarness(drive, crawler, crawler.facts.name, async (harness) => {
    const calibration = await meet(harness, crawler, setting, drive);
    drive.admit?.({ name: crawler.facts.name, token: calibration.token });
    const { all, selection, notes } =
      calibration.token === setting.token ? declared : choose(calibration.token);
    harness.notes.push(...notes);
    const header = { ...headerFor("run", harness, crawler, drive, calibration), shard: drive.shard };
    const judge = harness.adopt(makePlan(all, selection, scaledBy(calibration, setting), crawler, header));
    await crawlPlan({
      ...drive,
      harness,
      crawler,
      judge,
      calibration,
      jobs: jobsFor(drive, crawler, calibration),
    });
    return { folder: harness.folder, judge };
  });
}

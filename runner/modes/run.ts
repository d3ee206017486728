import { randomInt, randomUUID } from "node:crypto";
import {
  chooseAddressing,
  type NetworkOptions,
  networkProblem,
  originCapacity,
} from "../../server/addressing.ts";
import type { CrawlerFacts, Plan, PlannedScenario } from "../../suites/model/plan.ts";
import type { Setting } from "../../suites/model/resolve.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import { type Calibration, calibrate, delaysFor } from "../engine/calibrate.ts";
import { Harness } from "../engine/harness.ts";
import { defaultJobs, MAX_JOBS, ORIGINS_A_JOB, whyTooLarge } from "../engine/pacing.ts";
import { makePlan, type PlanHeader, withoutCases } from "../engine/plan.ts";
import type { Progress } from "../engine/progress.ts";
import { crawlPlan } from "../engine/schedule.ts";
import { type Choice, select, wantsOf } from "../engine/selection.ts";
import { inRunFolder } from "../files/run-folder.ts";
import type { Judge } from "../judge/judge.ts";
import { messageOf, Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";
import { rerunOf } from "./rerun-options.ts";
import type { SuiteChoice } from "./suite-choice.ts";

/** What the commands that drive a crawler have in common. */
export interface RunSettings extends NetworkOptions {
  agent?: string;
  seed?: number;
  out?: string;
  timeout?: number;
  /** Seconds to keep watching a crawler that stays alive on a closed site. */
  watch?: number;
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

export function settingFor({ seed, agent }: RunSettings, crawler: Crawler): Setting {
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
  settings: RunSettings,
  found: Partial<Calibration> = {},
): PlanHeader {
  const declared = settings.agent ?? crawler.facts.token;
  const token = declared ?? found.token ?? null;
  return {
    mode,
    addressing: chooseAddressing(settings),
    crawler: {
      ...crawler.facts,
      token,
      tokenFrom: declared ? "declared" : token ? "calibration" : undefined,
      obeysInstead: found.obeysInstead,
      userAgent: found.userAgent,
    },
    rerun:
      typeof settings.rerun === "function"
        ? settings.rerun(harness.folder)
        : (settings.rerun ?? rerunOf(["run", crawler.facts.name], settings)),
    pace: found.longestPause ?? 0,
    notes: harness.notes,
  };
}

/** Opens a harness for `work`, and closes it whatever happens. */
export async function withHarness<T>(
  settings: RunSettings,
  { secrets }: Crawler,
  name: string,
  work: (harness: Harness) => Promise<T>,
): Promise<T> {
  const problem = networkProblem(settings);
  if (problem) throw new Refusal(problem);
  return inRunFolder(settings, name, async (folder) => {
    const harness = new Harness(folder, settings, secrets, settings.signal);
    try {
      return await work(harness);
    } catch (error) {
      if (settings.signal?.aborted) throw new Refusal("Interrupted before anything could be judged.");
      throw error instanceof Refusal || !(error instanceof Error) || error instanceof TypeError
        ? error
        : new Refusal(messageOf(error));
    } finally {
      await harness.close();
    }
  });
}

export function scaledBy(
  calibration: Calibration,
  setting: Setting,
): Setting & Pick<Calibration, "depth" | "usesProxy"> {
  return {
    ...setting,
    token: calibration.token,
    ...delaysFor(calibration),
    depth: calibration.depth,
    usesProxy: calibration.usesProxy,
  };
}

export function jobsFor(
  settings: RunSettings,
  { maxJobs = MAX_JOBS }: Crawler,
  { runsTwice }: Calibration,
): number {
  const wanted = runsTwice ? (settings.jobs ?? Math.min(maxJobs, defaultJobs())) : 1;
  return Math.max(1, Math.min(wanted, Math.floor(originCapacity(settings) / ORIGINS_A_JOB)));
}

/** Runs one crawler against the chosen checks. */
export async function runSuites(
  crawler: Crawler,
  choose: SuiteChoice,
  settings: RunSettings & Pick<Choice, "shard">,
): Promise<Judged> {
  const setting = settingFor(settings, crawler);
  const selectFor = (token: string | null) => {
    const about = choose(token);
    return { ...about, selection: select(about.all, { ...about, shard: settings.shard }) };
  };
  const declared = selectFor(setting.token);
  return withHarness(settings, crawler, crawler.facts.name, async (harness) => {
    const wants = wantsOf(declared.selection, ({ rules }) => !rules || crawler.unmapped(rules).length === 0);
    const calibration = await calibrate(harness, crawler, setting, { ...settings, wants });
    settings.admit?.({ name: crawler.facts.name, token: calibration.token });
    const { all, selection, notes } =
      calibration.token === setting.token ? declared : selectFor(calibration.token);
    harness.notes.push(...notes);
    const header = { ...headerFor("run", harness, crawler, settings, calibration), shard: settings.shard };
    const scaled = scaledBy(calibration, setting);
    const plan = makePlan(all, selection, scaled, crawler, header);
    const tooLarge = (scenario: PlannedScenario) =>
      whyTooLarge(scenario, calibration, originCapacity(settings), settings.timeout);
    const judge = harness.adopt(withoutCases(plan, tooLarge));
    await crawlPlan({
      ...settings,
      harness,
      crawler,
      judge,
      calibration,
      setting: scaled,
      jobs: jobsFor(settings, crawler, calibration),
    });
    return { folder: harness.folder, judge };
  });
}

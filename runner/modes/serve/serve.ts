import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "../../../crawlers/profiles/profile.ts";
import { clip, duration } from "../../../reports/text.ts";
import type { Activity } from "../../../server/origin.ts";
import type { LoggedRequest } from "../../../server/request.ts";
import { scenario } from "../../../suites/model/author.ts";
import { PACE, WITNESS } from "../../../suites/model/ordinary.ts";
import type { Plan, PlannedScenario } from "../../../suites/model/plan.ts";
import { resolveScenario, type Setting } from "../../../suites/model/resolve.ts";
import type { Suite } from "../../../suites/model/scenario.ts";
import { delayFor } from "../../engine/calibrate.ts";
import { crawl } from "../../engine/crawl.ts";
import type { Harness } from "../../engine/harness.ts";
import { isCrawlable, makePlan } from "../../engine/plan.ts";
import { type Choice, select } from "../../engine/selection.ts";
import { FILES } from "../../files/own-files.ts";
import type { AttemptStart } from "../../judge/events.ts";
import type { Judge } from "../../judge/judge.ts";
import { resultsOf } from "../../judge/results.ts";
import { Refusal } from "../../refusal.ts";
import { profileCrawler } from "../../subjects/command.ts";
import type { Crawler, Exit, Job, Running } from "../../subjects/crawler.ts";
import { headerFor, type Judged, type RunSettings, settingFor, withHarness } from "../run.ts";
import type { SuiteChoice } from "../suite-choice.ts";
import { openLivePage } from "./live-page.ts";
import { leaveOut, onSingleOrigin } from "./single-origin.ts";

export interface Ready {
  /** A page that links to every scenario; under `singleOrigin`, the site itself. */
  hub: string;
  urls: string[];
  urlList: string;
  live: string;
  folder: string;
  proxy?: string;
  ca?: string;
  /** The checks that `singleOrigin` cannot offer. */
  leftOut: string[];
}

export interface ServeOptions extends RunSettings, Pick<Choice, "shard"> {
  name?: string;
  /** Where its token and stores come from. Its command is not run. */
  profile?: Pick<Profile, "token" | "stores" | "after" | "env">;
  singleOrigin?: boolean;
  /** Finish after this many seconds of silence. */
  untilQuiet?: number;
  /** Seconds that the crawler waits between requests by habit. */
  pace?: number;
  only?: Plan["only"];
  /** Aborted to finish the run in good order; `signal` interrupts it. */
  finish: AbortSignal;
  onReady(ready: Ready): void;
}

const RECENT = 14;
const MAX_REQUESTS = 5_000_000;

function planFor(
  harness: Harness,
  crawler: Crawler,
  suites: Suite[],
  setting: Setting,
  options: ServeOptions,
  selection: ReturnType<typeof select>,
): Plan {
  const pace = options.pace ?? 0;
  const scaled = { ...setting, delay: delayFor({ usualPause: pace, longestPause: pace }), depth: 1 };
  const header = {
    ...headerFor("serve", harness, crawler, options, { longestPause: pace }),
    shard: options.shard,
    only: options.only,
  };
  const plan = makePlan(suites, selection, scaled, crawler, header);
  const once = (one: PlannedScenario) =>
    one.crawls > 1 ? leaveOut(one, "Needs a second crawl, which only crawlspec run can start.") : one;
  const served = { ...plan, scenarios: plan.scenarios.map(once) };
  return options.singleOrigin ? onSingleOrigin(served) : served;
}

/** The crawl of someone else's crawler: it ends when they say so, and has finished if it is then silent. */
function awaitFinish(finish: AbortSignal, activity: Activity, harness: Harness, pace: number): Running {
  const stopped = new AbortController();
  async function exit(): Promise<Exit> {
    while (!finish.aborted && !stopped.signal.aborted) await sleep(20);
    const asked = harness.clock();
    const silence = Math.max(1000, 3000 * pace);
    const busy = () => activity.open > 0 || harness.clock() - activity.last < silence;
    while (!stopped.signal.aborted && busy() && harness.clock() - asked < 2 * silence) await sleep(20);
    return busy() ? { ending: "interrupted", detail: "the crawler was still at work" } : { ending: "quiet" };
  }
  return { exit: exit(), stop: () => stopped.abort() };
}

async function host(
  harness: Harness,
  judge: Judge,
  base: Crawler,
  setting: Setting,
  options: ServeOptions,
): Promise<void> {
  const { scenarios, unserved } = judge.plan;
  const sites = [
    ...scenarios.filter(isCrawlable),
    ...[PACE, WITNESS].flatMap((id) => scenarios.filter((one) => one.id === id)),
  ];
  const finishing = new AbortController();
  const finish = AbortSignal.any([options.finish, finishing.signal]);
  const recent: LoggedRequest[] = [];
  const closers: (() => void)[] = [];
  let started: { id: number; attempts: AttemptStart[]; activity: Activity } | undefined;

  async function openHub({ urls }: Job, crawlId: number, activity: Activity): Promise<string> {
    if (options.singleOrigin) return urls[0] ?? "";
    const attempt = harness.next("attempt");
    const page = resolveScenario("serve", scenario("hub", { links: urls, checks: {} }), setting);
    const { binding } = await harness.server.open(page, attempt, activity);
    harness.listeners.add((request) => {
      if (request.attempt === attempt && request.target.endsWith("/") && judge.isFromCrawler(request))
        harness.record({ type: "hub-visit", crawl: crawlId });
    });
    return `${binding.origins.main}/`;
  }

  async function start(job: Job): Promise<Running> {
    if (!started) throw new Error("The sites are not open.");
    const { id, attempts, activity } = started;
    const hub = await openHub(job, id, activity);
    const urlList = join(harness.folder, "urls.txt");
    writeFileSync(urlList, `${job.urls.join("\n")}\n`);
    const shown = ({ start: at, method, attempt, origin, target, status }: LoggedRequest) => ({
      at: duration(at / 1000),
      method,
      url: clip((attempts.find((one) => one.attempt === attempt)?.origins[origin] ?? "") + target, 90),
      status,
    });
    const live = await openLivePage(
      () => ({ hub, urlList, results: resultsOf(judge, true), recent: recent.toReversed().map(shown) }),
      () => {
        finishing.abort();
        return `Finishing. The report goes to ${join(harness.folder, FILES.report)}`;
      },
    );
    const leftOut = options.singleOrigin
      ? [...judge.checks.values()]
          .filter(({ lacks, chosen }) => chosen && lacks?.what === "mode")
          .map((check) => check.id)
      : [];
    const ready = {
      hub,
      urls: job.urls,
      urlList,
      live: live.url,
      folder: harness.folder,
      proxy: job.proxy,
      ca: job.secure ? await job.ca() : undefined,
      leftOut,
    };
    const readyFile = join(harness.folder, "ready.json");
    writeFileSync(readyFile, JSON.stringify(ready, null, 2), { mode: 0o600 });
    closers.push(live.close, () => rmSync(readyFile, { force: true }));
    options.onReady(ready);
    return awaitFinish(finish, activity, harness, options.pace ?? 0);
  }

  harness.listeners.add((request) => {
    if (recent.push(request) > RECENT) recent.shift();
  });
  // A visitor whom the filter sets aside must not start the countdown.
  const quiet = () => (judge.requests > 0 ? options.untilQuiet : undefined) ?? Number.POSITIVE_INFINITY;
  try {
    await crawl(harness, { ...base, start }, sites, {
      limits: { timeout: options.timeout ?? Number.POSITIVE_INFINITY, quiet, requests: MAX_REQUESTS },
      unserved,
      onStart(crawling) {
        started = crawling;
      },
    });
  } finally {
    for (const close of closers) close();
  }
}

/** Stands the site up for a crawler that is started elsewhere. */
export async function serveSuites(choose: SuiteChoice, options: ServeOptions): Promise<Judged> {
  const { token, stores, after, env } = options.profile ?? {};
  if (Object.values(stores ?? {}).includes("stdout"))
    throw new Refusal(
      "serve cannot read the crawler's stdout. Send it to a file, and name that file as the store.",
    );
  const name = options.name ?? "crawler";
  const reader = profileCrawler(name, { command: ["{urlfile}"], token, stores, after, env });
  const crawler = { ...reader, facts: { name, token: token ?? null } };
  const setting = settingFor(options, crawler);
  options.admit?.({ name, token: setting.token });
  const { all: suites, notes, ...choice } = choose(setting.token);
  const selection = select(suites, { ...choice, shard: options.shard });
  return withHarness({ ...options, writes: ["urls.txt", "ready.json"] }, crawler, name, async (harness) => {
    harness.notes.push(...notes);
    const judge = harness.adopt(planFor(harness, crawler, suites, setting, options, selection));
    await host(harness, judge, crawler, setting, options);
    return { folder: harness.folder, judge };
  });
}

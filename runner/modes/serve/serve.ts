import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "../../../crawlers/profiles/profile.ts";
import { clip, duration } from "../../../reports/text.ts";
import { originCapacity } from "../../../server/addressing.ts";
import type { LoggedRequest } from "../../../server/request.ts";
import { scenario } from "../../../suites/model/author.ts";
import { originsIn, PACE, WITNESS } from "../../../suites/model/ordinary.ts";
import type { Plan, PlannedScenario } from "../../../suites/model/plan.ts";
import { holdsOnlyCases, resolveScenario, type Setting } from "../../../suites/model/resolve.ts";
import type { Suite } from "../../../suites/model/scenario.ts";
import { delaysFor } from "../../engine/calibrate.ts";
import { collect } from "../../engine/crawl.ts";
import type { Harness } from "../../engine/harness.ts";
import { jobFor } from "../../engine/job.ts";
import { isCrawlable, leaveOut, makePlan, withoutCases } from "../../engine/plan.ts";
import { type Choice, select } from "../../engine/selection.ts";
import { type OpenSites, type RequestListener, withSites } from "../../engine/sites.ts";
import { supervise } from "../../engine/supervise.ts";
import { FILES } from "../../files/own-files.ts";
import type { Judge } from "../../judge/judge.ts";
import { resultsOf } from "../../judge/results.ts";
import { Refusal } from "../../refusal.ts";
import { profileCrawler } from "../../subjects/command.ts";
import type { Crawler, Exit, Running } from "../../subjects/crawler.ts";
import { headerFor, type Judged, type RunSettings, settingFor, withHarness } from "../run.ts";
import type { SuiteChoice } from "../suite-choice.ts";
import { openLivePage } from "./live-page.ts";
import { onSingleOrigin } from "./single-origin.ts";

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
/** For the hub, and for ports that are in use. */
const SPARE_ORIGINS = 20;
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
  const scaled = { ...setting, ...delaysFor({ usualPause: pace, longestPause: pace }), depth: 1 };
  const header = {
    ...headerFor("serve", harness, crawler, options, { longestPause: pace }),
    shard: options.shard,
    only: options.only,
  };
  const plan = makePlan(suites, selection, scaled, crawler, header);
  const once = (one: PlannedScenario) => {
    if (one.crawls > 1) return leaveOut(one, "Needs a second crawl, which only crawlspec run can start.");
    return one.silence ? leaveOut(one, "Asks for a long wait, which only crawlspec run can cut short.") : one;
  };
  const served = { ...plan, scenarios: plan.scenarios.map(once) };
  if (options.singleOrigin) return onSingleOrigin(served);

  const crawlable = served.scenarios.filter(isCrawlable);
  const fixed = crawlable.filter((one) => !holdsOnlyCases(one));
  let room = fixed.reduce((left, one) => left - originsIn(one), originCapacity(options) - SPARE_ORIGINS);
  // The smallest first, so that one site of many origins does not cost many sites.
  const tooMany = new Set<PlannedScenario>();
  for (const one of crawlable.filter(holdsOnlyCases).sort((a, b) => originsIn(a) - originsIn(b))) {
    room -= originsIn(one);
    if (room < 0) tooMany.add(one);
  }
  return withoutCases(served, (one) =>
    tooMany.has(one) ? "as there are too few ports for them: widen --ports." : undefined,
  );
}

/** The crawl of someone else's crawler: it ends when they say so, and has finished if it is then silent. */
function awaitFinish(finish: AbortSignal, sites: OpenSites, pace: number): Running {
  const { harness } = sites;
  const stopped = new AbortController();
  async function exit(): Promise<Exit> {
    while (!finish.aborted && !stopped.signal.aborted) await sleep(20);
    const asked = harness.clock();
    const silence = Math.max(1000, 3000 * pace);
    const busy = () => sites.pending > 0 || harness.clock() - sites.last < silence;
    while (!stopped.signal.aborted && busy() && harness.clock() - asked < 2 * silence) await sleep(20);
    return busy() ? { ending: "interrupted", detail: "the crawler was still at work" } : { ending: "quiet" };
  }
  return { exit: exit(), stop: () => stopped.abort() };
}

/** A page that links to every site. A crawler that comes by it was not given the start URLs. */
async function openHub(
  sites: OpenSites,
  urls: string[],
  judge: Judge,
  setting: Setting,
  listener: RequestListener,
): Promise<string> {
  const page = resolveScenario("serve", scenario("hub", { links: urls, checks: {} }), setting);
  const [hub] = await sites.open([page], (request) => {
    listener(request);
    if (request.target.endsWith("/") && judge.isFromCrawler(request))
      sites.harness.record({ type: "hub-visit", crawl: sites.id });
  });
  return `${hub?.origins.main}/`;
}

async function host(
  harness: Harness,
  judge: Judge,
  crawler: Crawler,
  setting: Setting,
  options: ServeOptions,
): Promise<void> {
  const { scenarios, unserved } = judge.plan;
  const served = [
    ...scenarios.filter(isCrawlable),
    ...[PACE, WITNESS].flatMap((id) => scenarios.filter((one) => one.id === id)),
  ];
  const recent: LoggedRequest[] = [];
  const remember = (request: LoggedRequest) => recent.push(request) > RECENT && recent.shift();
  const finishing = new AbortController();
  const leftOut = [...judge.checks]
    .filter(
      ([, cases]) =>
        options.singleOrigin && cases.every(({ lacks, chosen }) => chosen && lacks?.what === "mode"),
    )
    .map(([id]) => id);
  // A visitor whom the filter sets aside must not start the countdown.
  const quiet = () => (judge.requests > 0 ? options.untilQuiet : undefined) ?? Number.POSITIVE_INFINITY;
  const limits = { timeout: options.timeout ?? Number.POSITIVE_INFINITY, quiet, requests: MAX_REQUESTS };

  await withSites(harness, served, { onRequest: remember }, async (sites) => {
    const job = await jobFor(sites);
    const { urls, proxy } = job;
    const hub = options.singleOrigin ? (urls[0] ?? "") : await openHub(sites, urls, judge, setting, remember);
    const ca = job.secure ? await job.ca() : undefined;
    const urlList = join(harness.folder, "urls.txt");
    writeFileSync(urlList, `${urls.join("\n")}\n`);
    const row = ({ start, method, attempt, origin, target, status }: LoggedRequest) => ({
      at: duration(start / 1000),
      method,
      url: clip((sites.attempts.find((one) => one.attempt === attempt)?.origins[origin] ?? "") + target, 90),
      status,
    });
    const live = await openLivePage(
      () => ({ hub, urlList, results: resultsOf(judge, true), recent: recent.toReversed().map(row) }),
      () => {
        finishing.abort();
        return `Finishing. The report goes to ${join(harness.folder, FILES.report)}`;
      },
    );
    const readyFile = join(harness.folder, "ready.json");
    try {
      const ready = { hub, urls, urlList, live: live.url, folder: harness.folder, proxy, ca, leftOut };
      writeFileSync(readyFile, JSON.stringify(ready, null, 2), { mode: 0o600 });
      options.onReady(ready);
      const visitor = awaitFinish(
        AbortSignal.any([options.finish, finishing.signal]),
        sites,
        options.pace ?? 0,
      );
      await collect(sites, await supervise(sites, visitor, limits), { crawler, job, unserved });
    } finally {
      live.close();
      rmSync(readyFile, { force: true });
    }
  });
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

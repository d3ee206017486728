import { availableParallelism, freemem } from "node:os";
import { duration } from "../../reports/text.ts";
import { originsIn, urlsIn } from "../../suites/model/ordinary.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import { holdsOnlyCases, needsProxy, usesTls } from "../../suites/model/resolve.ts";
import type { Calibration } from "./calibrate.ts";
import type { CrawlLimits } from "./supervise.ts";

export const MAX_JOBS = 64;
export const ORIGINS_A_JOB = 8;
const MEMORY_A_JOB = 200 * 2 ** 20;
/** A shared crawl should take about this long, or less. */
const GROUP_SECONDS = 4;
/** Keeps a command line short, and the number of open listeners low. */
const MAX_GROUP = 200;
/** In seconds. */
const LONGEST_CASE = 75;
const NO_PAUSE = 0.02;

/** Crawls mostly wait, so memory limits them sooner than cores do. */
export function defaultJobs(): number {
  const memory = process.platform === "linux" ? (process.availableMemory?.() ?? freemem()) : 4 * 2 ** 30;
  return Math.max(2, Math.min(MAX_JOBS, Math.floor(memory / MEMORY_A_JOB)));
}

const routesOf = ({ origins }: PlannedScenario) =>
  Object.values(origins).flatMap(({ routes }) => Object.values(routes));

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The requests that a crawler makes if it falls for everything. */
function mostRequests(scenario: PlannedScenario): number {
  return (
    sum(routesOf(scenario).map(({ first = [] }) => 1 + sum(first.map(({ times }) => times)))) *
    scenario.crawls
  );
}

/** The requests that a correct crawler makes. */
function dueRequests(scenario: PlannedScenario): number {
  return Math.max(1, urlsIn(scenario) - new Set(scenario.checks.flatMap(({ never }) => list(never))).size);
}

function expectedSeconds(scenarios: PlannedScenario[], { usualPause }: Calibration): number {
  return sum(scenarios.map((scenario) => scenario.waits + dueRequests(scenario) * usualPause));
}

/** Whether a crawl will keep a processor busy from start to end. */
export const isAllWork = (group: PlannedScenario[], { usualPause }: Calibration): boolean =>
  usualPause < NO_PAUSE &&
  group.every(({ waits }) => waits === 0) &&
  sum(group.map(originsIn)) > ORIGINS_A_JOB;

/** Why a site of generated cases is too much for this crawler or machine, if it is. */
export function whyTooLarge(
  scenario: PlannedScenario,
  calibration: Calibration,
  capacity: number,
  timeout = 0,
): string | undefined {
  const origins = originsIn(scenario);
  if (origins <= ORIGINS_A_JOB) return undefined;
  if (origins + MAX_JOBS * ORIGINS_A_JOB > capacity)
    return "with more origins than --ports or the limit on open files has room for.";
  const seconds = origins * calibration.usualPause * (calibration.takesMany ? 2 : 1);
  return seconds > Math.max(LONGEST_CASE, timeout)
    ? `which would take this crawler about ${duration(seconds)}: a --timeout above that includes it.`
    : undefined;
}

/** Whether a site's robots.txt cannot be had, so that a crawler must stay off it for good. */
export const isClosed = ({ checks }: PlannedScenario): boolean =>
  checks.some(({ never, source, lacks }) => never && !lacks && source === "RFC 9309 §2.3.1.4");

export function limitsFor(
  scenarios: PlannedScenario[],
  calibration: Calibration,
  timeout?: number,
): CrawlLimits {
  const { exits, longestPause, startUp } = calibration;
  const requests = sum(scenarios.map(mostRequests));
  const waits = Math.max(...scenarios.map((scenario) => scenario.waits));
  const refuses = scenarios
    .flatMap(routesOf)
    .some(({ first, reply }) => first || reply.reset || reply.status >= 429);
  // A crawler that exits by itself is given long; one that never does, only time for a retry.
  const quiet = Math.max(exits ? 20 : refuses ? 6 : 2, (exits ? 10 : 5) * longestPause, 2 * startUp) + waits;
  return {
    timeout:
      timeout ??
      90 + 10 * startUp + 3 * (sum(scenarios.map((scenario) => scenario.waits)) + requests * longestPause),
    quiet: () => scenarios[0]?.silence ?? quiet,
    requests: calibration.finishes ? 1000 + 20 * requests : 5 * requests + 50,
  };
}

export function split<T>(items: T[], parts: number): T[][] {
  const count = Math.min(items.length, Math.max(1, parts));
  return Array.from({ length: count }, (_, part) => items.filter((_, at) => at % count === part));
}

/** Splits a group into few parts that each weigh no more than `most`. */
export function packed(
  group: PlannedScenario[],
  weigh: (one: PlannedScenario) => number,
  most: number,
): PlannedScenario[][] {
  const parts: { scenarios: PlannedScenario[]; room: number }[] = [];
  for (const scenario of group) {
    const part = parts.find(({ room }) => room >= weigh(scenario)) ?? { scenarios: [], room: most };
    if (part.scenarios.push(scenario) === 1) parts.push(part);
    part.room -= weigh(scenario);
  }
  return parts.map(({ scenarios }) => scenarios);
}

/** Generated cases that only wait may share a crawler which waits on several sites at once. */
const mayWaitTogether = (scenario: PlannedScenario) =>
  holdsOnlyCases(scenario) &&
  !scenario.silence &&
  !scenario.starts &&
  !needsProxy(scenario) &&
  !usesTls(scenario.origins);

/** Crawls that wait come first, longest first, so that they wait side by side. */
export function groupsOf(
  scenarios: PlannedScenario[],
  calibration: Calibration,
  jobs: number,
  capacity: number,
): PlannedScenario[][] {
  const { takesMany, usesProxy, sitesAtOnce = 1 } = calibration;
  const isApart = (scenario: PlannedScenario) =>
    scenario.alone ||
    !takesMany ||
    originsIn(scenario) > ORIGINS_A_JOB ||
    (usesProxy && needsProxy(scenario));
  const apart = scenarios.filter(isApart);
  const shared = scenarios.filter((scenario) => !isApart(scenario));
  const waiting = apart.filter((scenario) => scenario.waits > 0 && mayWaitTogether(scenario));
  const alone = apart.filter((scenario) => !waiting.includes(scenario));
  const seconds = expectedSeconds(shared, calibration);
  // More groups wait side by side, but each costs a start: keep the starts to a quarter of a group's time.
  const worthStarting = Math.sqrt((seconds * availableParallelism()) / (4 * calibration.startUp));
  const forSpeed = Math.max(
    Math.ceil(Math.min(seconds / GROUP_SECONDS, worthStarting || 0)),
    Math.min(availableParallelism(), Math.ceil(shared.length / 60)),
  );
  const allFit = sum(scenarios.map(originsIn)) + jobs <= capacity;
  const most = allFit ? MAX_GROUP : Math.max(1, Math.min(MAX_GROUP, Math.floor(capacity / jobs) - 1));
  const forRoom = Math.ceil((1.1 * sum(shared.map(originsIn))) / most);
  const groups = split(shared, Math.max(Math.min(jobs, forSpeed), forRoom)).flatMap((group) =>
    packed(group, originsIn, most),
  );
  // A wait costs no processor, so the sooner it starts the more work it hides.
  const cost = (group: PlannedScenario[]) =>
    Math.max(
      ...group.map(
        (scenario) =>
          expectedSeconds([scenario], calibration) + 3 * (scenario.waits + (scenario.silence ?? 0)),
      ),
    ) + (group.length > 1 ? 1 + group.length * calibration.usualPause : 0);
  return [
    ...alone.map((scenario) => [scenario]),
    ...split(waiting, Math.ceil(waiting.length / sitesAtOnce)).flatMap((group) =>
      packed(group, originsIn, most),
    ),
    ...groups,
  ].sort((a, b) => cost(b) - cost(a));
}

export function estimate(groups: PlannedScenario[][], calibration: Calibration, jobs: number): number {
  const each = groups.map(
    (group) =>
      calibration.startUp +
      Math.max(...group.map(({ waits }) => waits)) +
      sum(group.map(dueRequests)) * calibration.usualPause,
  );
  const starting = (groups.length * calibration.startUp) / availableParallelism();
  return Math.max(...each, sum(each) / jobs, starting);
}

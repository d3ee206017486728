import { availableParallelism, freemem } from "node:os";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import type { Calibration } from "./calibrate.ts";
import type { CrawlLimits } from "./supervise.ts";

export const MAX_JOBS = 64;
export const ORIGINS_A_JOB = 8;
const MEMORY_A_JOB = 200 * 2 ** 20;
/** A shared crawl should take about this long, or less. */
const GROUP_SECONDS = 4;
/** Keeps a command line short, and the number of open listeners low. */
const MAX_GROUP = 200;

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

export function expectedSeconds(scenarios: PlannedScenario[], { usualPause }: Calibration): number {
  return sum(scenarios.map((scenario) => scenario.waits + routesOf(scenario).length * usualPause));
}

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
    quiet: () => quiet,
    requests: calibration.finishes ? 1000 + 20 * requests : 5 * requests + 50,
  };
}

export function split<T>(items: T[], parts: number): T[][] {
  const count = Math.min(items.length, Math.max(1, parts));
  return Array.from({ length: count }, (_, part) => items.filter((_, at) => at % count === part));
}

/** Crawls that wait come first, longest first, so that they wait side by side. */
export function groupsOf(
  scenarios: PlannedScenario[],
  calibration: Calibration,
  jobs: number,
  capacity: number,
): PlannedScenario[][] {
  const alone = scenarios.filter((scenario) => scenario.alone || !calibration.takesMany);
  const shared = scenarios.filter((scenario) => !alone.includes(scenario));
  const seconds = expectedSeconds(shared, calibration);
  // More groups wait side by side, but each costs a start: keep the starts to a quarter of a group's time.
  const worthStarting = Math.sqrt((seconds * availableParallelism()) / (4 * calibration.startUp));
  const forSpeed = Math.max(
    Math.ceil(Math.min(seconds / GROUP_SECONDS, worthStarting || 0)),
    Math.min(availableParallelism(), Math.ceil(shared.length / 60)),
  );
  const origins = Math.max(1, ...shared.map((scenario) => Object.keys(scenario.origins).length));
  const most = Math.max(1, Math.min(MAX_GROUP, Math.floor((capacity / jobs - 1) / origins)));
  const groups = split(shared, Math.max(Math.min(jobs, forSpeed), Math.ceil(shared.length / most)));
  // A wait costs no processor, so the sooner it starts the more work it hides.
  const cost = (group: PlannedScenario[]) =>
    expectedSeconds(group, calibration) +
    3 * sum(group.map(({ waits }) => waits)) +
    (group.length > 1 ? 1 : 0);
  return [...alone.map((scenario) => [scenario]), ...groups].sort((a, b) => cost(b) - cost(a));
}

export function estimate(groups: PlannedScenario[][], calibration: Calibration, jobs: number): number {
  const each = groups.map((group) => calibration.startUp + expectedSeconds(group, calibration));
  const starting = (groups.length * calibration.startUp) / availableParallelism();
  return Math.max(...each, sum(each) / jobs, starting);
}

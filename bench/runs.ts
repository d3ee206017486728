import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Results } from "../reports/results.ts";
import type { RunEvent } from "../runner/judge/events.ts";
import { headerOf, type LoggedRequest } from "../server/request.ts";
import type { Plan } from "../suites/model/plan.ts";
import { measuresTime } from "../suites/model/resolve.ts";
import { CLI, linesOf, median, ms, type Row, race, run, scratch, times } from "./measure.ts";

const out = join(scratch, "run");
const stored = <T>(name: string): T => JSON.parse(readFileSync(join(out, name), "utf8"));
const crawlspec = (...args: string[]) => [...CLI, ...args, "--out", out];

const timedScenarios = () =>
  stored<Plan>("plan.json").scenarios.filter(({ checks }) => checks.some(measuresTime));

const attempts = () =>
  linesOf<RunEvent>(join(out, "events.jsonl")).flatMap((event) =>
    event.type === "crawl-start" ? event.attempts : [],
  );

/** From the start of the command to the first answer that a crawler gets. */
function firstAnswer(): number {
  const script = 'wget -qO /dev/null --no-proxy "$0"; echo "at $(date +%s%3N)" >&2';
  rmSync(out, { recursive: true, force: true });
  const began = Date.now();
  return (
    Number(/at (\d+)/.exec(run([...crawlspec("run", "--jobs", "1"), "--", "sh", "-c", script]).output)?.[1]) -
    began
  );
}

export function startUp(): Row[] {
  const [bare = 0, help = 0] = race(15, [process.execPath, "-e", "0"], [...CLI, "--help"]);
  const first = median(Array.from({ length: 7 }, firstAnswer));
  return [
    ["crawlspec --help", ms(help), `node -e 0: ${ms(bare)}`, times(help / bare), "≤ 2×"],
    ["First request served", ms(first), `node -e 0: ${ms(bare)}`, times(first / bare), "≤ 8×"],
  ];
}

/** Both processes read one monotonic clock, so the least difference between them is the offset of the log's zero. */
export function timestamps(): Row[] {
  const crawler = [
    process.execPath,
    "--import",
    resolve("bench/stamps.js"),
    resolve("dist/reference.js"),
    "--rules",
    "{rules}",
    "{urls}",
  ];
  run([...crawlspec("run", "--agent", "crawlspecbot"), "--", ...crawler]);
  const stamped = linesOf<LoggedRequest>(join(out, "requests.jsonl"))
    .map(({ attempt, start, headers }) => ({
      attempt,
      offset: start - Number(headerOf(headers, "keep-alive")),
    }))
    .filter(({ offset }) => !Number.isNaN(offset))
    .sort((a, b) => a.offset - b.offset);
  const timed = new Set(timedScenarios().map(({ id }) => id));
  const started = attempts();
  const isTimed = (number: number) =>
    started.some(({ attempt, scenario }) => attempt === number && timed.has(scenario));
  const row = (what: string, requests: typeof stamped): Row => {
    const late = (share: number) =>
      ms((requests[Math.floor(requests.length * share)]?.offset ?? 0) - (stamped[0]?.offset ?? 0));
    return [what, `p50 ${late(0.5)}, p99 ${late(0.99)}`, "", "", "p99 ≤ 5 ms"];
  };
  return [
    row("Timestamps in a full run, behind the client's", stamped),
    row(
      "The same, in the scenarios that measure time",
      stamped.filter(({ attempt }) => isTimed(attempt)),
    ),
  ];
}

/** The longest that a scenario with a deliberate wait took, from its first request to its last. */
function longestWait(): number {
  const waiting = new Set(
    stored<Plan>("plan.json")
      .scenarios.filter(({ waits }) => waits > 0)
      .map(({ id }) => id),
  );
  const requests = linesOf<LoggedRequest>(join(out, "requests.jsonl"));
  const spans = attempts()
    .filter(({ scenario }) => waiting.has(scenario))
    .map(({ attempt }) => {
      const own = requests.filter((request) => request.attempt === attempt);
      return (own.at(-1)?.end ?? 0) - (own[0]?.start ?? 0);
    });
  return Math.max(...spans);
}

export function runs(): Row[] {
  const [full = 0] = race(3, crawlspec("run", "reference"));
  const wait = longestWait();
  const [suite = 0] = race(7, crawlspec("run", "reference", "--suite", "robots-txt"));
  const [wget = 0] = race(9, crawlspec("run", "wget", "--suite", "robots-txt"));
  const { length: checks } = stored<Results>("results.json").checks;
  const fuzzed = run(crawlspec("fuzz", "reference", "--time", "20")).output;
  return [
    [
      "Full run, reference crawler",
      ms(full),
      `longest wait: ${ms(wait)}`,
      times(full / wait),
      "≤ 10 s, ≤ 1.25×",
    ],
    ["run reference --suite robots-txt", ms(suite), "", "", "≤ 1.5 s"],
    [
      "run wget --suite robots-txt",
      `${ms(wget / checks)} a check`,
      `${checks} checks in ${ms(wget)}`,
      "",
      "≤ 1.4 ms",
    ],
    ["Full run, wget", ms(run(crawlspec("run", "wget")).milliseconds), "", "", "≤ 20 s"],
    ["Full run, Scrapy", ms(run(crawlspec("run", "scrapy")).milliseconds), "", "", "≤ 45 s"],
    ["fuzz reference", `${/([\d,]+) a second/.exec(fuzzed)?.[1]} decisions/s`, "", "", "≥ 5,000/s"],
  ];
}

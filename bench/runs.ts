import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Results } from "../reports/results.ts";
import { headerOf, type LoggedRequest } from "../server/request.ts";
import type { Plan } from "../suites/model/plan.ts";
import { CLI, linesOf, median, ms, type Row, race, run, scratch, times } from "./measure.ts";

const out = join(scratch, "run");
const stored = <T>(name: string): T => JSON.parse(readFileSync(join(out, name), "utf8"));
const crawlspec = (...args: string[]) => [...CLI, ...args, "--out", out];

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
function timestamps(): Row[] {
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
  const offsets = linesOf<LoggedRequest>(join(out, "requests.jsonl"))
    .flatMap(({ start, headers }) => start - Number(headerOf(headers, "x-sent")) || [])
    .sort((a, b) => a - b);
  const late = (share: number) => ms((offsets[Math.floor(offsets.length * share)] ?? 0) - (offsets[0] ?? 0));
  return [
    [
      "Timestamps in a full run, behind the client's",
      `p50 ${late(0.5)}, p99 ${late(0.99)}`,
      "",
      "",
      "p99 ≤ 5 ms",
    ],
  ];
}

export function runs(): Row[] {
  const [full = 0] = race(3, crawlspec("run", "reference"));
  const wait = 1000 * Math.max(...stored<Plan>("plan.json").scenarios.map(({ waits }) => waits));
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
    ...timestamps(),
  ];
}

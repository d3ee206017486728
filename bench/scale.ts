import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "../crawlers/reference/chromium.ts";
import { createMatcher } from "../suites/matcher/match.ts";
import { CLI, median, ms, peakOf, type Row, run, scratch, times, withPeakMemory } from "./measure.ts";

const out = join(scratch, "large");
const log = join(out, "requests.jsonl");
const PARSE = `let rest = "";
for await (const chunk of (await import("node:fs")).createReadStream(process.argv[1], { encoding: "utf8", highWaterMark: 262144 })) {
  const lines = (rest + chunk).split("\\n");
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
}`;

async function reportRow(): Promise<Row> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking"],
  });
  const page = await browser.newPage();
  const began = performance.now();
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  await page.fill("[name=search]", "wildcard");
  await page.waitForSelector("#shown:not(:empty)");
  const usable = performance.now() - began;
  await browser.close();
  return [
    "Report of a full run",
    `${(statSync(join(out, "report.html")).size / 1e6).toFixed(1)} MB, searched after ${ms(usable)}`,
    "",
    "",
    "≤ 3 MB, ≤ 1 s",
  ];
}

/** A real run's log, repeated until it is long enough. */
export async function judging(): Promise<Row[]> {
  run([...CLI, "run", "reference", "--out", out]);
  const rows = [await reportRow()];
  const real = readFileSync(log, "utf8");
  const each = real.split("\n").length - 1;
  let lines = each;
  for (const millions of [1, 10]) {
    for (; lines < millions * 1e6; lines += each) appendFileSync(log, real);
    rmSync(join(out, "results.json"));
    const parsing = run([process.execPath, "--input-type=module", "-e", PARSE, log]).milliseconds;
    const { milliseconds, output } = run(withPeakMemory([...CLI, "report", out]));
    rows.push([
      `Judging and reporting ${millions} million requests`,
      `${ms(milliseconds)}, ${peakOf(output)}`,
      `parsing the lines: ${ms(parsing)}`,
      times(milliseconds / parsing),
      "≤ 2×, ≤ 300 MB",
    ]);
  }
  return rows;
}

export function store(): Row[] {
  const file = join(scratch, "store");
  const peakWith = (bytes: number) => {
    writeFileSync(file, "");
    truncateSync(file, bytes);
    const { milliseconds, output } = run(
      withPeakMemory([
        ...CLI,
        "run",
        "reference",
        "--check",
        "directives/meta/noindex",
        "--store",
        `index=${file}`,
        "--out",
        out,
      ]),
    );
    return `${peakOf(output)}, ${ms(milliseconds)}`;
  };
  return [["A run with a 1 GB store", peakWith(1e9), `1 MB store: ${peakWith(1e6)}`, "", "no more memory"]];
}

/** Files of 512,000 bytes, each of patterns that nearly match a URL of 8,000 letters. */
export function matcher(): Row[] {
  const shapes = [
    (n: number) => `/${"*a".repeat(40)}*b${n}`,
    (n: number) => `/*aaaaab${n}`,
    (n: number) => `/*${"a".repeat(200 + (n % 700))}b`,
    () => `/${"*a".repeat(1500)}b$`,
  ];
  const slowest = shapes.map((shape) => {
    let file = "User-agent: *\n";
    for (let n = 0; file.length < 512_000; n++) file += `Disallow: ${shape(n)}\n`;
    const lap = () => {
      const began = performance.now();
      createMatcher(file, "bot").decide(`/${"a".repeat(8000)}`);
      return performance.now() - began;
    };
    return median(Array.from({ length: 5 }, lap));
  });
  return [
    ["Matcher: parse and answer, worst of four hostile files", ms(Math.max(...slowest)), "", "", "≤ 50 ms"],
  ];
}

import { createWriteStream } from "node:fs";
import { join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { isBenchmark } from "../../reports/benchmark.ts";
import type { Results } from "../../reports/results.ts";
import { crawlerLabel } from "../../reports/terminal.ts";
import { headerOf, type LoggedRequest } from "../../server/request.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import type { RunEvent } from "../judge/events.ts";
import { exportsOf, FILES, FORMAT, refuseToOverwrite, runsBegunIn } from "./own-files.ts";
import { readLog } from "./read-log.ts";
import type { FoundColumn } from "./read-run.ts";
import { writeWhole } from "./write-whole.ts";

export interface StoredColumn {
  label: string;
  /** Folders, relative to the comparison's. */
  runs: string[];
}

async function* requestsCsv(runs: { folder: string; results: Results }[]): AsyncGenerator<string> {
  const { csv } = await import("../../reports/exports.ts");
  yield csv([
    [
      "crawler",
      "seed",
      "scenario",
      "attempt",
      "origin",
      "method",
      "target",
      "status",
      "bytes",
      "ending",
      "start_ms",
      "end_ms",
      "user_agent",
      "referer",
    ],
  ]);
  for (const { folder, results } of runs) {
    const attempts = new Map<number, { scenario: string; origins: Record<string, string> }>();
    for await (const events of readLog<RunEvent>(join(folder, FILES.events))) {
      for (const start of events.flatMap((event) => (event.type === "crawl-start" ? event.attempts : [])))
        attempts.set(start.attempt, start);
    }
    for await (const requests of readLog<LoggedRequest>(join(folder, FILES.requests))) {
      yield csv(
        requests.map(({ attempt, origin, method, target, status, bytes, ending, start, end, headers }) => [
          ...[
            results.crawler.name,
            results.seed,
            attempts.get(attempt)?.scenario,
            attempt,
            attempts.get(attempt)?.origins[origin],
          ],
          ...[
            method,
            target,
            status,
            bytes,
            ending,
            start,
            end,
            headerOf(headers, "user-agent"),
            headerOf(headers, "referer"),
          ],
        ]),
      );
    }
  }
}

/** Returns the paths of the files that it wrote. */
async function writeExports(
  out: string,
  runs: { folder: string; results: Results }[],
  formats: Format[],
  markdown: () => Promise<string>,
): Promise<string[]> {
  refuseToOverwrite(out, exportsOf(formats));
  const written: string[] = [];
  const write = (name: string, text: string) => {
    writeWhole(join(out, name), text);
    written.push(join(out, name));
  };
  const all = runs.map(({ results }) => results);
  if (formats.includes("markdown")) write("report.md", await markdown());
  if (formats.includes("junit")) write("junit.xml", (await import("../../reports/ci.ts")).renderJunit(all));
  if (formats.includes("csv")) {
    const { renderChecksCsv, renderScoresCsv } = await import("../../reports/exports.ts");
    write("scores.csv", renderScoresCsv(all));
    write("checks.csv", renderChecksCsv(all));
    await pipeline(requestsCsv(runs), createWriteStream(join(out, "requests.csv")));
    written.push(join(out, "requests.csv"));
  }
  return written;
}

/** `keepResults`: the stored verdict stays as its own release wrote it. */
export async function writeRun(
  folder: string,
  results: Results,
  formats: Format[] = [],
  keepResults = false,
): Promise<string[]> {
  if (!keepResults) writeWhole(join(folder, FILES.results), JSON.stringify(results));
  const html = results.bench
    ? (await import("../../reports/html/bench.ts")).renderBench([
        { label: crawlerLabel(results), runs: [results] },
      ])
    : (await import("../../reports/html/run.ts")).renderRun(results);
  writeWhole(join(folder, FILES.report), html);
  const markdown = async () => (await import("../../reports/exports.ts")).renderMarkdown(results);
  return [
    join(folder, FILES.report),
    ...(await writeExports(folder, [{ folder, results }], formats, markdown)),
  ];
}

/** `begun` are the folders of all its runs, with or without a verdict, which go when it is replaced. */
export function markComparison(
  folder: string,
  columns: Pick<FoundColumn, "label" | "folders">[],
  begun = runsBegunIn(folder),
): void {
  const stored: StoredColumn[] = columns.map(({ label, folders }) => ({
    label,
    runs: folders.map((run) => relative(folder, run)),
  }));
  writeWhole(
    join(folder, FILES.comparison),
    JSON.stringify({
      crawlspec: "comparison",
      format: FORMAT,
      columns: stored,
      begun: begun.map((run) => relative(folder, resolve(folder, run))),
    }),
  );
}

export async function writeComparison(
  folder: string,
  columns: FoundColumn[],
  formats: Format[] = [],
  notes: string[] = [],
): Promise<string[]> {
  markComparison(folder, columns);
  const render = isBenchmark(columns)
    ? (await import("../../reports/html/bench.ts")).renderBench
    : (await import("../../reports/html/compare.ts")).renderComparison;
  writeWhole(join(folder, FILES.report), render(columns, notes));
  const runs = columns.flatMap(({ runs, folders }) =>
    runs.map((results, at) => ({ results, folder: folders[at] ?? "" })),
  );
  const markdown = async () => (await import("../../reports/exports.ts")).renderComparisonMarkdown(columns);
  return [join(folder, FILES.report), ...(await writeExports(folder, runs, formats, markdown))];
}

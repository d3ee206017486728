import { stringify } from "csv-stringify/sync";
import { benchRows, isBenchmark } from "./benchmark.ts";
import { type Column, caveatsOf, matrixOf, standingsRows } from "./comparison.ts";
import type { Results } from "./results.ts";
import { CHANGE_HEADINGS, crawlerLabel } from "./terminal.ts";
import { outcomeWord, visible } from "./text.ts";

type Value = string | number | null | undefined;

/** Rows that a spreadsheet reads as text and numbers, never as formulas. */
export function csv(rows: Value[][]): string {
  const safe = rows.map((row) => row.map((value) => (typeof value === "string" ? visible(value) : value)));
  return stringify(safe, { escape_formulas: true });
}

/** A row for each run: its verdict or, for a benchmark, its figures. */
export function renderScoresCsv(runs: Results[]): string {
  const records = runs.map(
    ({
      crawler,
      seed,
      summary: { rfc9309, score, points, counts, coverage },
      bench,
    }): Record<string, Value> => {
      const who = { crawler: crawler.name, crawler_version: crawler.version, seed };
      if (!bench) {
        const { observed: _, ...outcomes } = counts;
        return {
          ...who,
          rfc9309,
          score,
          points: points.earned,
          points_possible: points.possible,
          ...outcomes,
          capabilities: coverage.yes,
          capabilities_possible: coverage.of,
        };
      }
      const { site, series: _, detail: __, serverWasLimit, ...figures } = bench;
      return { ...who, sitePages: site.pages, ...figures, serverWasLimit: String(serverWasLimit) };
    },
  );
  const header = [...new Set(records.flatMap(Object.keys))];
  return csv([header, ...records.map((record) => header.map((name) => record[name]))]);
}

export function renderChecksCsv(runs: Results[]): string {
  const header = [
    "crawler",
    "crawler_version",
    "seed",
    "id",
    "suite",
    "level",
    "source",
    "outcome",
    "cause",
    "title",
    "message",
  ];
  const rows = runs.flatMap(({ crawler, seed, checks }) =>
    checks.map(({ id, suite, level, source, outcome, cause, title, message }) => [
      ...[crawler.name, crawler.version, seed],
      ...[id, suite, level, source, outcome, cause, title, message],
    ]),
  );
  return csv([header, ...rows]);
}

/** Text that stays text in Markdown: no markup, link, mention or table cell comes of it. */
export function escapeMarkdown(value: Value): string {
  return visible(String(value ?? "")).replace(/[\\`*_[\]<>|&~#!$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

export function markdownTable(header: Value[], rows: Value[][]): string {
  const line = (cells: Value[]) => `| ${cells.map(escapeMarkdown).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

const section = (heading: string, header: Value[], rows: Value[][]) =>
  rows.length > 0 ? [`## ${heading}`, markdownTable(header, rows)] : [];

export function standingsTable(columns: Column[]): string {
  const [header = [], ...rows] = isBenchmark(columns) ? benchRows(columns) : standingsRows(columns);
  return markdownTable(header, rows);
}

export function renderMarkdown(results: Results, { everyCheck } = { everyCheck: true }): string {
  const { checks, causes, gate, suites } = results;
  const byId = new Map(checks.map((check) => [check.id, check]));
  const blocks = [
    `# crawlspec: ${escapeMarkdown(crawlerLabel(results))}`,
    standingsTable([{ label: crawlerLabel(results), runs: [results] }]),
    ...results.notes.map((note) => `> ${escapeMarkdown(note)}`),
    ...Object.entries(CHANGE_HEADINGS).flatMap(([kind, heading]) =>
      section(
        heading,
        ["check", "baseline", "now", "reason or evidence"],
        gate.changes
          .filter(({ change }) => change === kind)
          .map(({ id, expected, reason }) => [
            id,
            expected,
            byId.get(id)?.outcome,
            reason ?? byId.get(id)?.message,
          ]),
      ),
    ),
    ...section(
      "Causes",
      ["level", "check", "evidence", "fix", "also explains"],
      causes.map(({ id, consequences }) => [
        byId.get(id)?.level,
        id,
        byId.get(id)?.message,
        byId.get(id)?.fix,
        consequences.length,
      ]),
    ),
    ...section(
      "Suites",
      ["suite", "score", "passed", "failed", "inconclusive", "skipped", "capabilities"],
      suites.map(({ name, score, counts, coverage }) => [
        name,
        score,
        counts.pass,
        counts.fail,
        counts.inconclusive,
        counts.skipped,
        `${coverage.yes}/${coverage.of}`,
      ]),
    ),
    ...section(
      "Checks",
      ["check", "level", "outcome", "source"],
      (everyCheck ? checks : []).map((check) => [check.id, check.level, outcomeWord(check), check.source]),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

export function renderComparisonMarkdown(columns: Column[]): string {
  const rows = matrixOf(columns).filter(({ differs }) => differs);
  const blocks = [
    "# crawlspec comparison",
    standingsTable(columns),
    ...caveatsOf(columns).map((caveat) => `> ${escapeMarkdown(caveat)}`),
    ...section(
      "Differences",
      ["check", "level", ...columns.map(({ label }) => label)],
      rows.map(({ check, cells }) => [
        check.id,
        check.level,
        ...cells.map((cell) => (cell && cell.of > 1 ? `${cell.word} ${cell.passes}/${cell.of}` : cell?.word)),
      ]),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

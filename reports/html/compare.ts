import { gzipSync } from "node:zlib";
import { linkTo } from "../../suites/model/author.ts";
import {
  type Cell,
  type Column,
  caveatsOf,
  matrixOf,
  standingOf,
  violatedStatements,
} from "../comparison.ts";
import { render, renderPage, withVisibleText } from "../render.ts";
import { plural } from "../text.ts";
import { barView, checkView, markOf } from "./check-view.ts";
import { factsView, VERDICT_TONES } from "./run.ts";

function cellView(cell: Cell | undefined, column: number) {
  if (!cell) return undefined;
  const { word, passes, of, check } = cell;
  const rated = of > 1 && word !== "skipped" && word !== "observed";
  return {
    word,
    column,
    id: check.id,
    text: rated ? `${passes}/${of}` : markOf(word),
    name: rated ? `${word}, ${passes}/${of}` : word,
  };
}

export function renderComparison(raw: Column[], notes: string[] = []): string {
  const columns = withVisibleText(raw);
  const rows = matrixOf(columns);
  const suites = new Map(
    columns.flatMap(({ runs }) => runs[0].suites.map((suite) => [suite.name, suite.title])),
  );
  const view = {
    line: `${plural(columns.length, "crawler")} · ${plural(rows.length, "check")} · ${columns[0]?.runs[0].startedAt.slice(0, 10)}`,
    notes: [...withVisibleText(notes), ...caveatsOf(columns)],
    span: columns.length + 1,
    differences: rows.filter(({ differs }) => differs).length,
    columns: columns.map((column, at) => {
      const standing = standingOf(column);
      const evidence = rows
        .flatMap(({ cells }) => cells[at] ?? [])
        .map(({ check, run }) => [check.id, render("cell", checkView(check, run))]);
      return {
        ...standing,
        label: column.label,
        scored: standing.score !== null,
        tone: VERDICT_TONES[standing.rfc9309],
        runs: column.runs.length > 1 && plural(column.runs.length, "run"),
        robots: column.runs[0].crawler.robots,
        facts: factsView(column.runs[0]),
        // Packed, since the evidence of a dozen crawlers is many megabytes that few will open.
        evidence: gzipSync(JSON.stringify(evidence)).toString("base64url"),
      };
    }),
    statements: violatedStatements(rows).map(({ statement, broken }) => ({
      ...statement,
      link: linkTo(`RFC 9309 §${statement.section}`),
      cells: broken.map(cellView),
    })),
    suites: [...suites].map(([name, title]) => ({
      name,
      title,
      bars: columns.map(({ runs: [run] }, at) => {
        const own = run.suites.find((suite) => suite.name === name);
        const checks = rows.flatMap(({ check, cells }) => (check.suite === name && cells[at]?.check) || []);
        return (
          own && {
            bar: barView(checks),
            figure: own.score ?? (own.coverage.of > 0 ? `${own.coverage.yes}/${own.coverage.of}` : "–"),
          }
        );
      }),
      rows: rows
        .filter(({ check }) => check.suite === name)
        .map((row) => ({ ...row, cells: row.cells.map(cellView) })),
    })),
  };
  return renderPage("compare", `${columns.map(({ label }) => label).join(" vs ")} · crawlspec`, view, [
    "compare",
  ]);
}

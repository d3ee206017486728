import picomatch from "picomatch/posix.js";
import { statements } from "../suites/checks/rfc9309.ts";
import { bindsRfc9309 } from "../suites/model/vocabulary.ts";
import type { CheckResult, Results } from "./results.ts";
import { outcomeWord } from "./text.ts";

/** One crawler in a comparison: one run, or several on different seeds. */
export interface Column {
  label: string;
  runs: [Results, ...Results[]];
}

export interface Cell {
  /** An outcome word, or `flaky` where runs both passed and failed. */
  word: string;
  passes: number;
  /** The runs that had this check. */
  of: number;
  /** The most telling of them: a failure if there is one. */
  check: CheckResult;
  run: Results;
}

export interface Row {
  check: CheckResult;
  cells: (Cell | undefined)[];
  differs: boolean;
}

const TELLING = ["fail", "inconclusive", "pass", "observed", "skipped"];

function cellOf(found: { check: CheckResult; run: Results }[]): Cell | undefined {
  const [worst] = found.toSorted(
    (a, b) => TELLING.indexOf(a.check.outcome) - TELLING.indexOf(b.check.outcome),
  );
  if (!worst) return undefined;
  const passes = found.filter(({ check }) => check.outcome === "pass").length;
  const flaky = passes > 0 && worst.check.outcome === "fail";
  return { ...worst, word: flaky ? "flaky" : outcomeWord(worst.check), passes, of: found.length };
}

export function matrixOf(columns: Column[]): Row[] {
  const indexes = columns.map(({ runs }) =>
    runs.map((run) => ({ run, byId: new Map(run.checks.map((check) => [check.id, check])) })),
  );
  const all = new Map(
    columns.flatMap(({ runs }) =>
      runs.flatMap(({ checks }) => checks.map((check) => [check.id, check] as const)),
    ),
  );
  return [...all.values()].map((check) => {
    const cells = indexes.map((runs) =>
      cellOf(
        runs.flatMap(({ run, byId }) =>
          [byId.get(check.id)].flatMap((own) => (own ? { check: own, run } : [])),
        ),
      ),
    );
    return {
      check,
      cells,
      differs:
        new Set(cells.map((cell) => cell?.word)).size > 1 || cells.some((cell) => cell?.word === "flaky"),
    };
  });
}

/** The MUSTs of RFC 9309 that some column breaks. A failure that follows from breaking another breaks none of its own. */
export function violatedStatements(rows: Row[]) {
  const binding = new Set(rows.filter(({ check }) => bindsRfc9309(check)).map(({ check }) => check.id));
  return statements
    .filter(({ keyword, checks }) => keyword.startsWith("MUST") && checks.length > 0)
    .map((statement) => {
      const tests = picomatch(statement.checks, { bash: true });
      const own = rows.filter(({ check }) => check.level === "required" && tests(check.id));
      const broken = (own[0]?.cells ?? []).map((_, column) => {
        const failures = own
          .flatMap(({ cells }) => cells[column] ?? [])
          .filter(({ check }) => check.outcome === "fail");
        return failures.find(({ check }) => !binding.has(check.cause ?? ""));
      });
      return { statement, broken };
    })
    .filter(({ broken }) => broken.some(Boolean));
}

export function standingOf({ runs }: Column) {
  const summaries = runs.map(({ summary }) => summary);
  const scores = summaries.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = scores[Math.floor((scores.length - 1) / 2)];
  const worst = (["violates", "not established"] as const).find((word) =>
    summaries.some(({ rfc9309 }) => rfc9309 === word),
  );
  return {
    ...(summaries.find(({ score }) => score === middle) ?? runs[0].summary),
    rfc9309: worst ?? ("conforms" as const),
    range: scores[0] === scores.at(-1) ? undefined : `${scores[0]}–${scores.at(-1)}`,
  };
}

/** The headline table, under its header. */
export function standingsRows(columns: Column[]): string[][] {
  const rows = columns.map((column) => {
    const { rfc9309, score, range, points, counts, coverage } = standingOf(column);
    return [
      ...[
        column.label,
        rfc9309,
        range ? `${score} (${range})` : (score ?? "none"),
        `${points.earned}/${points.possible}`,
      ],
      ...[counts.pass, counts.fail, counts.inconclusive, counts.skipped, `${coverage.yes}/${coverage.of}`],
    ].map(String);
  });
  return [
    ["crawler", "RFC 9309", "score", "points", "passed", "failed", "inconclusive", "skipped", "capabilities"],
    ...rows,
  ];
}

/** What makes the columns unfit to be read side by side. */
export function caveatsOf(columns: Column[]): string[] {
  const distinct = (describe: (run: Results) => string) =>
    new Set(columns.flatMap(({ runs }) => runs.map(describe))).size > 1;
  const each = (describe: (run: Results) => string) =>
    columns.map(({ label, runs }) => `${label}: ${describe(runs[0])}`).join("; ");
  const suites = (run: Results) =>
    `${run.checks.length} checks in ${run.suites.map(({ name }) => name).join(", ")}`;
  return [
    ...(distinct(({ checks }) => checks.map(({ id }) => id).join())
      ? [
          `These runs were made with different suites or checks, so their scores are not comparable. ${each(suites)}.`,
        ]
      : []),
    ...(distinct(({ version }) => version)
      ? [`These runs were made by different versions of crawlspec. ${each(({ version }) => version)}.`]
      : []),
    ...columns
      .filter(({ runs }) => runs.some(({ complete }) => !complete))
      .map(({ label }) => `A run of ${label} is incomplete.`),
  ];
}

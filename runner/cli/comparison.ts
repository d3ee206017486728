import { benchNotes, benchRows, isBenchmark } from "../../reports/benchmark.ts";
import { type Column, caveatsOf, matrixOf, standingsRows } from "../../reports/comparison.ts";
import { tokenLabel } from "../../reports/terminal.ts";
import { visible } from "../../reports/text.ts";
import { Refusal } from "../refusal.ts";
import { columns as aligned, printFiles, printTrouble } from "./terminal.ts";

export function printComparison(columns: Column[], refusals: string[], files: string[]): void {
  const measured = isBenchmark(columns);
  const flaky = matrixOf(columns).flatMap(({ check, cells }) =>
    cells.flatMap((cell, at) =>
      cell?.word === "flaky"
        ? `Flaky for ${columns[at]?.label}: ${check.id} passed ${cell.passes} of ${cell.of} times.`
        : [],
    ),
  );
  console.log(aligned(measured ? benchRows(columns) : standingsRows(columns)));
  const tokens = measured
    ? []
    : columns.map(({ label, runs }) => `Product token of ${label}: ${tokenLabel(runs[0])}`);
  for (const note of [...tokens, ...flaky, ...(measured ? benchNotes(columns) : caveatsOf(columns))])
    console.log(visible(note));
  for (const refusal of refusals) printTrouble(new Refusal(refusal));
  printFiles(files);
}

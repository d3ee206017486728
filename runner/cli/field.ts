import { join } from "node:path";
import type { Results } from "../../reports/results.ts";
import { crawlerLabel } from "../../reports/terminal.ts";
import { Refusal } from "../refusal.ts";
import { type Destination, fileName, inRunFolder } from "../run/folder.ts";
import type { FoundColumn } from "../stored/read.ts";
import { markComparison } from "../stored/write.ts";
import type { Entrant } from "./setup.ts";

export interface Field {
  folder: string;
  columns: FoundColumn[];
  /** Why some crawlers have no column. */
  refusals: string[];
}

/** Runs each crawler `repeat` times, one after another, each into a folder of its own under `out`. */
export async function runField(
  entrants: Entrant[],
  { repeat = 1, signal, ...destination }: Destination & { repeat?: number; signal: AbortSignal },
  runOne: (entrant: Entrant, out: string, round: number) => Promise<Results>,
): Promise<Field> {
  const called = entrants.length > 1 ? "comparison" : (entrants[0]?.crawler.facts.name ?? "");
  return inRunFolder(destination, called, async (folder) => {
    const field: Field = { folder, columns: [], refusals: [] };
    const begun: string[] = [];
    markComparison(folder, [], begun);
    for (const [at, entrant] of entrants.entries()) {
      const name = fileName(entrant.crawler.facts.name);
      const twin = entrants.slice(0, at).some(({ crawler }) => fileName(crawler.facts.name) === name)
        ? `-${at + 1}`
        : "";
      let column: FoundColumn | undefined;
      try {
        for (let round = 0; round < repeat && !signal.aborted; round++) {
          const own = join(folder, "runs", `${name}${twin}${repeat > 1 ? `.${round + 1}` : ""}`);
          begun.push(own);
          markComparison(folder, field.columns, begun);
          const results = await runOne(entrant, own, round);
          if (column) column.runs.push(results);
          else column = { label: crawlerLabel(results) + twin, runs: [results], folders: [] };
          if (column.folders.push(own) === 1) field.columns.push(column);
          markComparison(folder, field.columns, begun);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        field.refusals.push(error.message);
      }
    }
    if (field.columns.length === 0)
      throw new Refusal(field.refusals.join("\n") || "Interrupted before anything could be judged.");
    return field;
  });
}

import { join } from "node:path";
import type { Results } from "../../reports/results.ts";
import { crawlerLabel } from "../../reports/terminal.ts";
import type { Plan } from "../../suites/model/plan.ts";
import type { FoundColumn } from "../files/read-run.ts";
import { type Destination, fileName, inRunFolder } from "../files/run-folder.ts";
import { markComparison } from "../files/write-run.ts";
import { Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";

/** A crawler to drive, and the command that would drive it again. */
export interface ChosenCrawler {
  crawler: Crawler;
  rerun: Plan["rerun"];
}

export interface Comparison {
  folder: string;
  columns: FoundColumn[];
  /** Why some crawlers have no column. */
  refusals: string[];
}

/** Runs each crawler `repeat` times, one after another, each into a folder of its own under `out`. */
export async function runComparison(
  crawlers: ChosenCrawler[],
  { repeat = 1, signal, ...destination }: Destination & { repeat?: number; signal: AbortSignal },
  runOne: (chosen: ChosenCrawler, out: string, round: number) => Promise<Results>,
): Promise<Comparison> {
  const called = crawlers.length > 1 ? "comparison" : (crawlers[0]?.crawler.facts.name ?? "");
  return inRunFolder(destination, called, async (folder) => {
    const comparison: Comparison = { folder, columns: [], refusals: [] };
    const begun: string[] = [];
    markComparison(folder, [], begun);
    for (const [at, chosen] of crawlers.entries()) {
      const name = fileName(chosen.crawler.facts.name);
      const twin = crawlers.slice(0, at).some(({ crawler }) => fileName(crawler.facts.name) === name)
        ? `-${at + 1}`
        : "";
      let column: FoundColumn | undefined;
      try {
        for (let round = 0; round < repeat && !signal.aborted; round++) {
          const own = join(folder, "runs", `${name}${twin}${repeat > 1 ? `.${round + 1}` : ""}`);
          begun.push(own);
          markComparison(folder, comparison.columns, begun);
          const results = await runOne(chosen, own, round);
          if (column) column.runs.push(results);
          else column = { label: crawlerLabel(results) + twin, runs: [results], folders: [] };
          if (column.folders.push(own) === 1) comparison.columns.push(column);
          markComparison(folder, comparison.columns, begun);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        comparison.refusals.push(error.message);
      }
    }
    if (comparison.columns.length === 0)
      throw new Refusal(comparison.refusals.join("\n") || "Interrupted before anything could be judged.");
    return comparison;
  });
}

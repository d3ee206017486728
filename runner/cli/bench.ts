import { randomInt } from "node:crypto";
import type { Results } from "../../reports/results.ts";
import { crawlerLabel } from "../../reports/terminal.ts";
import { writeComparison, writeRun } from "../files/write-run.ts";
import { exitStatus, levelGate, resultsOf } from "../judge/results.ts";
import { bench } from "../modes/bench/bench.ts";
import { type ChosenCrawler, runComparison } from "../modes/comparison.ts";
import { Refusal } from "../refusal.ts";
import { printComparison } from "./comparison.ts";
import type { Flags } from "./options.ts";
import { chosenCrawlers, setUp } from "./setup.ts";
import { interruption, progressDisplay } from "./terminal.ts";

type BenchFlags = Flags & { pages: number; hosts: number; pageSize: number; latency: number };

export async function benchCommand(names: string[], command: string[], given: BenchFlags): Promise<number> {
  const { project, flags } = await setUp(given);
  const { pages, hosts, pageSize, latency, repeat = 1, seed = randomInt(1, 1_000_000), format } = flags;
  if (hosts > pages) throw new Refusal(`${hosts} hosts need at least as many pages.`);
  const crawlers = await chosenCrawlers(names, command, flags, project);
  const site = { pages, hosts, pageBytes: pageSize * 1000, latency: latency / 1000 };
  const signal = interruption();
  const display = progressDisplay();

  async function measure({ crawler, rerun }: ChosenCrawler, out: string | undefined, formats = format) {
    const settings = { ...flags, timeout: given.timeout, out, seed, rerun, signal, onProgress: display.show };
    const { folder, judge, measurement } = await bench(crawler, site, settings).finally(display.clear);
    const judged = resultsOf(judge);
    const gate = levelGate(
      judged.checks.filter(({ outcome }) => outcome === "fail"),
      "required",
    );
    const results: Results = { ...judged, gate, bench: measurement };
    return { results, files: await writeRun(folder, results, formats) };
  }

  if (crawlers.length === 1 && repeat === 1) {
    const { results, files } = await measure(crawlers[0], given.out);
    printComparison([{ label: crawlerLabel(results), runs: [results] }], [], files);
    return exitStatus(results);
  }
  const { folder, columns, refusals } = await runComparison(
    crawlers,
    { out: given.out, format, repeat, signal },
    async (chosen, out) => (await measure(chosen, out, [])).results,
  );
  printComparison(columns, refusals, await writeComparison(folder, columns, format, refusals));
  return Math.max(refusals.length > 0 ? 2 : 0, ...columns.flatMap(({ runs }) => runs.map(exitStatus)));
}

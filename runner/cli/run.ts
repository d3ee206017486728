import { randomInt } from "node:crypto";
import type { Results } from "../../reports/results.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { isSuiteFile } from "../files/config.ts";
import { refuseIfInside } from "../files/run-folder.ts";
import { writeComparison, writeRun } from "../files/write-run.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import { type ChosenCrawler, runComparison } from "../modes/comparison.ts";
import { conclude } from "../modes/conclude.ts";
import { gatekeeper } from "../modes/gate.ts";
import { runSuites } from "../modes/run.ts";
import { suiteChoiceOf } from "../modes/suite-choice.ts";
import { Refusal } from "../refusal.ts";
import type { Flags } from "./options.ts";
import { chosenCrawlers, gateOptions, setUp } from "./setup.ts";
import { interruption, printRun, progressDisplay, tellGithub } from "./terminal.ts";

export async function run(names: string[], command: string[], given: Flags): Promise<number> {
  const { project, flags } = await setUp(given);
  const { suite = [], check = [], repeat = 1, format } = flags;
  const crawlers = await chosenCrawlers(names, command, flags, project);
  if (crawlers.length > 1 && (given.baseline || given.updateBaseline))
    throw new Refusal("A baseline belongs to one crawler. Run each on its own.");
  refuseIfInside(flags.out, suite.filter(isSuiteFile));
  const choose = await suiteChoiceOf({ ...flags, suite, check }, project.suites);
  // The config's baseline is that of the config's crawler.
  const ownCrawler =
    crawlers.length === 1 &&
    (names.every((name) => project.crawlers.includes(name)) || project.crawlers.length === 0);
  const gate = await gatekeeper(
    gateOptions(ownCrawler || given.updateBaseline ? flags : { ...flags, baseline: given.baseline }, project),
  );
  const seed = flags.seed ?? randomInt(1, 1_000_000);
  const signal = interruption();
  const display = progressDisplay();
  const runOnce = ({ crawler, rerun }: ChosenCrawler, out: string | undefined, round: number) =>
    runSuites(crawler, choose, {
      ...flags,
      out,
      seed: seed + round,
      rerun,
      signal,
      admit: gate.admit,
      onProgress: display.show,
    }).finally(display.clear);

  if (crawlers.length === 1 && repeat === 1) {
    return printRun(await conclude(await runOnce(crawlers[0], flags.out, 0), gate, format));
  }

  const plans = new Map<Results, Plan>();
  const { folder, columns, refusals } = await runComparison(
    crawlers,
    { ...flags, signal },
    async (chosen, out, round) => {
      const { judge } = await runOnce(chosen, out, round);
      const results = resultsOf(judge);
      plans.set(results, judge.plan);
      return results;
    },
  );
  for (const column of columns) {
    column.runs = gate.apply(column.runs, plans.get(column.runs[0]) as Plan) as [Results, ...Results[]];
    for (const [at, results] of column.runs.entries()) await writeRun(column.folders[at] ?? "", results);
  }
  const { printComparison } = await import("./comparison.ts");
  printComparison(columns, refusals, await writeComparison(folder, columns, format, refusals));
  const runs = columns.flatMap((column) => column.runs);
  await tellGithub(runs);
  return Math.max(refusals.length > 0 || signal.aborted ? 2 : 0, ...runs.map(exitStatus));
}

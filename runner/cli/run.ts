import { randomInt } from "node:crypto";
import type { Results } from "../../reports/results.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { isSuiteFile } from "../config/load.ts";
import { conclude } from "../gate/conclude.ts";
import { gatekeeper } from "../gate/gate.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import { Refusal } from "../refusal.ts";
import { refuseIfInside } from "../run/folder.ts";
import { runSuites } from "../run/run.ts";
import { subjectOf } from "../run/subject.ts";
import { writeComparison, writeRun } from "../stored/write.ts";
import { runField } from "./field.ts";
import type { Flags } from "./options.ts";
import { type Entrant, entrantsOf, gateOptions, setUp } from "./setup.ts";
import { interruption, printRun, progressDisplay, tellGithub } from "./terminal.ts";

export async function run(names: string[], command: string[], given: Flags): Promise<number> {
  const { project, flags } = await setUp(given);
  const { suite = [], check = [], repeat = 1, format } = flags;
  const entrants = await entrantsOf(names, command, flags, project);
  if (entrants.length > 1 && (given.baseline || given.updateBaseline))
    throw new Refusal("A baseline belongs to one crawler. Run each on its own.");
  refuseIfInside(flags.out, suite.filter(isSuiteFile));
  const subject = await subjectOf({ ...flags, suite, check }, project.suites);
  // The config's baseline is that of the config's crawler.
  const ownCrawler =
    entrants.length === 1 &&
    (names.every((name) => project.crawlers.includes(name)) || project.crawlers.length === 0);
  const gate = await gatekeeper(
    gateOptions(ownCrawler || given.updateBaseline ? flags : { ...flags, baseline: given.baseline }, project),
  );
  const seed = flags.seed ?? randomInt(1, 1_000_000);
  const signal = interruption();
  const display = progressDisplay();
  const drive = ({ crawler, rerun }: Entrant, out: string | undefined, round: number) =>
    runSuites(crawler, subject, {
      ...flags,
      out,
      seed: seed + round,
      rerun,
      signal,
      admit: gate.admit,
      onProgress: display.show,
    }).finally(display.clear);

  if (entrants.length === 1 && repeat === 1) {
    return printRun(await conclude(await drive(entrants[0], flags.out, 0), gate, format));
  }

  const plans = new Map<Results, Plan>();
  const { folder, columns, refusals } = await runField(
    entrants,
    { ...flags, signal },
    async (entrant, out, round) => {
      const { judge } = await drive(entrant, out, round);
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

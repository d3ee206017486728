import type { Results } from "../../reports/results.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import { writeRun } from "../files/write-run.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import type { Gatekeeper } from "./gate.ts";
import type { Judged } from "./run.ts";

export interface Run {
  results: Results;
  /** The run folder. */
  folder: string;
  /** report.html, then the formats that were asked for. */
  files: string[];
  /** As the command line exits. */
  status: 0 | 1 | 2;
}

/** Gives a judged run its verdict and its reports. */
export async function conclude(
  { folder, judge }: Judged,
  gate: Gatekeeper,
  formats?: Format[],
): Promise<Run> {
  const judged = resultsOf(judge);
  const [results = judged] = gate.apply([judged], judge.plan);
  return { results, folder, files: await writeRun(folder, results, formats), status: exitStatus(results) };
}

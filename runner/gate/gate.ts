import { existsSync } from "node:fs";
import type { Results } from "../../reports/results.ts";
import type { Plan } from "../../suites/model/plan.ts";
import type { Level } from "../../suites/model/vocabulary.ts";
import { exitStatus, levelGate } from "../judge/results.ts";
import { baselineGate } from "./changes.ts";

export interface GateOptions {
  failOn?: Level;
  baseline?: string;
  updateBaseline?: boolean;
}

/** Sets what blocks in each of one crawler's runs. */
export type Gatekeeper = (runs: Results[], plan: Pick<Plan, "order" | "unasked">) => Results[];

export const DEFAULT_BASELINE = "crawlspec.baseline.yaml";

/** Reads the baseline now, so that a mistake in it is found before a run and not after. */
export async function gatekeeper({
  failOn = "required",
  baseline,
  updateBaseline,
}: GateOptions): Promise<Gatekeeper> {
  const byLevel = (run: Results): Results => ({ ...run, gate: levelGate(run.checks, failOn) });
  const path = baseline ?? (updateBaseline ? DEFAULT_BASELINE : undefined);
  if (path === undefined) return (runs) => runs.map(byLevel);
  const file = await import("./baseline-file.ts");
  if (!updateBaseline || existsSync(path)) file.readBaseline(path);

  return (runs, { order, unasked }) => {
    const exists = new Set([...order, ...unasked]);
    if (updateBaseline && runs.some((run) => exitStatus(run) === 2)) {
      return runs.map((run) =>
        byLevel({ ...run, notes: [...run.notes, `${path} is left as it was: the run reached no verdict.`] }),
      );
    }
    if (updateBaseline) file.updateBaseline(path, runs, exists);
    const known = file.readBaseline(path);
    return runs.map((run) => ({ ...run, gate: baselineGate(byLevel(run), known, exists) }));
  };
}

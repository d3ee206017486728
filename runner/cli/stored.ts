import { join } from "node:path";
import { loadProject } from "../config/load.ts";
import { conclude } from "../gate/conclude.ts";
import { gatekeeper } from "../gate/gate.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import { inRunFolder, refuseIfInside } from "../run/folder.ts";
import { FILES, isComparison } from "../run/own-files.ts";
import { mergeShards } from "../stored/merge.ts";
import { judgeFolder, readColumns, readPlan, readResults, readStored, runFolder } from "../stored/read.ts";
import { writeComparison, writeRun } from "../stored/write.ts";
import { printComparison } from "./comparison.ts";
import type { Flags } from "./options.ts";
import { gateOptions, setUp } from "./setup.ts";
import { printRun } from "./terminal.ts";

export function filterOf({ onlyClient: client, onlyAgent: userAgent }: Flags) {
  return client || userAgent ? { client, userAgent } : undefined;
}

/** Exits as `run` would only when asked to gate; else writing the report is success. */
export async function report(path: string, flags: Flags): Promise<number> {
  const folder = runFolder(path);
  if (isComparison(folder)) {
    const columns = await readColumns([folder]);
    printComparison(columns, [], await writeComparison(folder, columns, flags.format));
    return 0;
  }
  const gates = Boolean(flags.failOn || flags.baseline !== undefined || flags.updateBaseline);
  const gate = await gatekeeper(flags.updateBaseline ? gateOptions(flags, await loadProject()) : flags);
  const only = filterOf(flags);
  const stored = only ? resultsOf(await judgeFolder(folder, only)) : await readResults(folder);
  const [results = stored] = gates ? gate.apply([stored], readPlan(folder)) : [];
  const unchanged = !only && !gates && readStored(join(folder, FILES.results)) !== undefined;
  const files = await writeRun(folder, results, flags.format, unchanged);
  const status = exitStatus(results);
  return printRun({ results, files, status: gates || status === 2 ? status : 0 });
}

export async function compare(paths: string[], { out, format }: Flags): Promise<number> {
  const columns = await readColumns(paths);
  refuseIfInside(out, [...paths, ...columns.flatMap(({ folders }) => folders)]);
  const files = await inRunFolder({ out, format }, "comparison", (folder) =>
    writeComparison(folder, columns, format),
  );
  printComparison(columns, [], files);
  return 0;
}

export async function merge(paths: string[], given: Flags): Promise<number> {
  const { flags, project } = await setUp(given);
  const gate = await gatekeeper(gateOptions(flags, project));
  const folder = await mergeShards(paths, { out: given.out, format: flags.format }, gate.admit);
  return printRun(await conclude({ folder, judge: await judgeFolder(folder) }, gate, flags.format));
}

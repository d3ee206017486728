import { join } from "node:path";
import { loadProject } from "../files/config.ts";
import { mergeShards } from "../files/merge-shards.ts";
import { FILES, isComparison } from "../files/own-files.ts";
import { judgeFolder, readColumns, readPlan, readResults, readStored, runFolder } from "../files/read-run.ts";
import { inRunFolder, refuseIfInside } from "../files/run-folder.ts";
import { writeComparison, writeRun } from "../files/write-run.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import { conclude } from "../modes/conclude.ts";
import { gatekeeper } from "../modes/gate.ts";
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

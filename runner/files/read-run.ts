import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { z } from "zod";
import type { Column } from "../../reports/comparison.ts";
import { type Results, resultsSchema } from "../../reports/results.ts";
import { crawlerLabel } from "../../reports/terminal.ts";
import type { LoggedRequest } from "../../server/request.ts";
import { type Plan, planSchema } from "../../suites/model/plan.ts";
import type { RunEvent } from "../judge/events.ts";
import { Judge } from "../judge/judge.ts";
import { resultsOf } from "../judge/results.ts";
import { Refusal } from "../refusal.ts";
import { FILES, FORMAT, isComparison, isRun } from "./own-files.ts";

import { readLog } from "./read-log.ts";
import type { StoredColumn } from "./write-run.ts";

/** `undefined` if the file is missing, or was cut short by a crash. */
export function readStored(path: string): unknown {
  let value: { format?: number; version?: string } | null;
  try {
    value = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
  if ((value?.format ?? 0) > FORMAT) {
    const writer = value?.version ? `crawlspec ${value.version}` : "a newer crawlspec";
    throw new Refusal(
      `${path} has format ${value?.format}, from ${writer}. This one reads up to format ${FORMAT}: upgrade it.`,
    );
  }
  return value;
}

function parsed<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const value = readStored(path);
  if (value === undefined) return undefined;
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (issue) throw new Refusal(`${path} is damaged: at ${issue.path.join(".")}, ${issue.message}.`);
  return data;
}

/** A run may be named by its folder, or by a file in it. */
export function runFolder(path: string): string {
  const folder = [FILES.results, FILES.report].some((name) => basename(path) === name) ? dirname(path) : path;
  if (isRun(folder) || isComparison(folder) || existsSync(join(folder, FILES.results))) return folder;
  throw new Refusal(
    existsSync(folder) ? `${path} is not a crawlspec run folder.` : `There is no folder ${path}.`,
  );
}

export function readPlan(folder: string): Plan {
  const plan = parsed(join(folder, FILES.plan), planSchema);
  if (!plan)
    throw new Refusal(
      `${folder} has no plan: the run ended during calibration, and there is nothing to judge.`,
    );
  return plan;
}

/** Judges a folder's logs, however far the run got. */
export async function judgeFolder(folder: string, only?: Plan["only"]): Promise<Judge> {
  const plan = readPlan(folder);
  const judge = new Judge({ ...plan, only: only ?? plan.only });
  for await (const events of readLog<RunEvent>(join(folder, FILES.events)))
    for (const event of events) judge.event(event);
  for await (const requests of readLog<LoggedRequest>(join(folder, FILES.requests))) {
    for (const request of requests) judge.request(request);
  }
  return judge;
}

/** The verdict that a run wrote down or, if it never got to, the one that its logs give. */
export async function readResults(folder: string): Promise<Results> {
  return parsed(join(folder, FILES.results), resultsSchema) ?? resultsOf(await judgeFolder(folder));
}

export interface FoundColumn extends Column {
  folders: string[];
}

/** A column for each run, and for each column of a folder that holds several. */
export async function readColumns(paths: string[]): Promise<FoundColumn[]> {
  const listed = paths.map(runFolder).flatMap((folder): (StoredColumn & { from: string })[] => {
    const from = basename(resolve(folder));
    if (!isComparison(folder)) return [{ label: "", from, runs: [folder] }];
    const { columns = [] } = (readStored(join(folder, FILES.comparison)) ?? {}) as {
      columns?: StoredColumn[];
    };
    return columns.map(({ label, runs }) => ({
      label,
      from,
      runs: runs.map((run) => runFolder(resolve(folder, run))),
    }));
  });
  const columns: (FoundColumn & { from: string })[] = [];
  for (const { label, from, runs: folders } of listed) {
    const [first, ...rest] = await Promise.all(folders.map(readResults));
    if (first) columns.push({ label: label || crawlerLabel(first), from, runs: [first, ...rest], folders });
  }
  const shared = (label: string) => columns.filter((column) => column.label === label).length > 1;
  return columns.map((column) =>
    shared(column.label) ? { ...column, label: `${column.label} (${column.from})` } : column,
  );
}

import { renderJunit } from "../../reports/ci.ts";
import { renderChecksCsv, renderMarkdown } from "../../reports/exports.ts";
import { renderRun } from "../../reports/html/run.ts";
import type { Results } from "../../reports/results.ts";
import { renderTerminal } from "../../reports/terminal.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import { judgeFolder, runFolder } from "../files/read-run.ts";
import { resultsOf } from "../judge/results.ts";
import { Refusal } from "../refusal.ts";

/** Judges the logs in a run folder afresh. */
export async function judge(
  folder: string,
  only?: { client?: string; userAgent?: string },
): Promise<Results> {
  return resultsOf(await judgeFolder(runFolder(folder), only));
}

const RENDERERS: Record<Format | "text", (results: Results) => string> = {
  html: renderRun,
  json: (results) => JSON.stringify(results),
  markdown: (results) => renderMarkdown(results),
  csv: (results) => renderChecksCsv([results]),
  junit: (results) => renderJunit([results]),
  text: (results) => renderTerminal(results, false),
};

export function render(results: Results, format: Format | "text" = "html"): string {
  if (Object.hasOwn(RENDERERS, format)) return RENDERERS[format](results);
  throw new Refusal(`There is no format "${format}". The formats are: ${Object.keys(RENDERERS).join(", ")}.`);
}

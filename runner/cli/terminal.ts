import { appendFileSync } from "node:fs";
import { relative } from "node:path";
import type { Results } from "../../reports/results.ts";
import { renderTerminal } from "../../reports/terminal.ts";
import { duration, plural, visible, whole } from "../../reports/text.ts";
import type { Progress } from "../engine/progress.ts";
import type { Run } from "../modes/conclude.ts";
import { Refusal } from "../refusal.ts";

export const useColor = (): boolean =>
  !process.env.NO_COLOR &&
  (Boolean(process.stdout.isTTY && process.stdout.hasColors()) || Number(process.env.FORCE_COLOR) > 0);

/** A path as short as it can be said from here. */
export function nearby(path: string): string {
  const near = relative(".", path);
  return visible(near.startsWith("..") ? path : near);
}

export function printTrouble(error: unknown): void {
  const text =
    error instanceof Refusal
      ? error.message
      : `unexpected trouble in crawlspec itself.\n${error instanceof Error ? error.stack : error}`;
  console.error(`crawlspec: ${text.split("\n").map(visible).join("\n")}`);
}

export function printFiles([report = "", ...others]: string[]): void {
  console.log(`Report: ${nearby(report)}`);
  for (const path of others) console.log(`Also:   ${nearby(path)}`);
}

export function columns(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  return rows
    .map((row) =>
      row
        .map((cell, at) => visible(cell).padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** On GitHub Actions: a job summary, and an annotation for each cause of exit 1. */
export async function tellGithub(runs: Results[]): Promise<void> {
  if (process.env.GITHUB_ACTIONS !== "true") return;
  const [{ githubAnnotations }, { renderMarkdown }] = await Promise.all([
    import("../../reports/ci.ts"),
    import("../../reports/exports.ts"),
  ]);
  for (const results of runs) {
    for (const line of githubAnnotations(results)) console.log(line);
    const summary = process.env.GITHUB_STEP_SUMMARY;
    if (summary) appendFileSync(summary, renderMarkdown(results, { everyCheck: false }));
  }
}

/** Returns the exit status. */
export async function printRun({ results, files, status }: Omit<Run, "folder">): Promise<number> {
  console.log(renderTerminal(results, useColor()));
  printFiles(files);
  await tellGithub([results]);
  return status;
}

/** Aborted by the first Ctrl-C. A second one exits at once, which still ends every crawler. */
export function interruption(): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(name, () => (interrupt.signal.aborted ? process.exit(2) : interrupt.abort()));
  return interrupt.signal;
}

const BAR = 24;
const PLAIN_EVERY_MS = 15_000;

function describe(progress: Progress, bar: boolean): string {
  const name = visible(progress.crawler);
  if (progress.stage === "calibrating") return `Calibrating ${name}`;
  const filled = Math.round((BAR * progress.done) / Math.max(1, progress.of));
  const drawn = bar ? `${"█".repeat(filled)}${"░".repeat(BAR - filled)} ` : "";
  if (progress.stage === "measuring")
    return `${drawn}${name}: ${whole(progress.done)} of ${plural(progress.of, "page")}`;
  if (progress.stage === "searching")
    return `${drawn}${name}: ${plural(progress.decisions, "decision")}, ${plural(progress.findings, "finding")}`;
  return `${drawn}${name}: ${progress.done} of ${plural(progress.of, "scenario")}, about ${duration(Math.ceil(progress.estimate))} in all`;
}

/** One line that is redrawn on a terminal, and a plain line now and then anywhere else. */
export function progressDisplay(): { show(progress: Progress): void; clear(): void } {
  const { stderr } = process;
  const live = stderr.isTTY && process.env.TERM !== "dumb";
  let last = { stage: "", at: 0 };
  const clear = () => {
    if (live) stderr.cursorTo(0) && stderr.clearLine(0);
    last = { stage: "", at: 0 };
  };
  return {
    clear,
    show(progress) {
      if (live) {
        clear();
        stderr.write(describe(progress, true).slice(0, (stderr.columns || 80) - 1));
      } else if (progress.stage !== last.stage || performance.now() - last.at > PLAIN_EVERY_MS) {
        last = { stage: progress.stage, at: performance.now() };
        console.error(describe(progress, false));
      }
    },
  };
}

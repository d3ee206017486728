import { join } from "node:path";
import { tokenLabel } from "../../reports/terminal.ts";
import { visible } from "../../reports/text.ts";
import { writeRun } from "../files/write-run.ts";
import { exitStatus, levelGate, resultsOf } from "../judge/results.ts";
import { FINDINGS, fuzz } from "../modes/fuzz/fuzz.ts";
import type { Flags } from "./options.ts";
import { chosenCrawlers, setUp } from "./setup.ts";
import { interruption, printFiles, progressDisplay } from "./terminal.ts";

export async function fuzzCommand(
  name: string | undefined,
  command: string[],
  given: Flags & { time: number },
): Promise<number> {
  const { project, flags } = await setUp(given);
  const [{ crawler, rerun }] = await chosenCrawlers(name ? [name] : [], command, flags, project);
  const display = progressDisplay();
  const settings = { ...flags, out: given.out, rerun, signal: interruption(), onProgress: display.show };
  const { folder, judge, search } = await fuzz(crawler, settings, flags.time).finally(display.clear);
  const judged = resultsOf(judge);
  const results = {
    ...judged,
    gate: levelGate(
      judged.checks.filter(({ outcome }) => outcome === "fail"),
      "recommended",
    ),
  };

  for (const { id, title, outcome, message, evidence } of results.checks) {
    const file = evidence?.served[0]?.lines.map(({ text }) => `  │ ${text}`) ?? [];
    const heading = outcome === "fail" ? id : `${id} (not confirmed alone)`;
    console.log([heading, `  Should hold: ${title}`, ...file, `  ${message}`, ""].map(visible).join("\n"));
  }
  for (const note of results.notes) console.log(visible(note));
  console.log(`Product token: ${tokenLabel(results)}`);
  printFiles([
    ...(await writeRun(folder, results, flags.format)),
    ...(results.checks.length > 0 ? [join(folder, FINDINGS)] : []),
  ]);
  const trespassed =
    search.unrepeatable.length > 0 || search.findings.some(({ minimal }) => !minimal.allowed);
  return Math.max(exitStatus(results), Number(trespassed));
}

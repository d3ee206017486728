import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const CLI = [process.execPath, resolve("dist/cli.js")];
export const scratch = mkdtempSync(join(tmpdir(), "crawlspec-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** What, the figure, its baseline, their ratio, and the target. */
export type Row = [what: string, figure: string, baseline: string, ratio: string, target: string];

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
export const ms = (value: number): string =>
  value < 10_000 ? `${value.toFixed(value < 10 ? 1 : 0)} ms` : `${(value / 1000).toFixed(1)} s`;

export function run([program = "", ...args]: string[]): { milliseconds: number; output: string } {
  // Clearing away the last run is no part of the next.
  if (args.includes("--out")) rmSync(args[args.indexOf("--out") + 1] ?? "", { recursive: true, force: true });
  const start = performance.now();
  const { error, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) throw new Error(`Cannot run ${program} (apt install wrk nginx-light wget): ${error.message}`);
  return { milliseconds: performance.now() - start, output: stdout + stderr };
}

/** The median time of each command. They take turns, so that a busy moment costs them alike. */
export function race(rounds: number, ...commands: string[][]): number[] {
  const laps = Array.from({ length: rounds }, () => commands.map((command) => run(command).milliseconds));
  return commands.map((_, at) => median(laps.map((lap) => lap[at] ?? 0)));
}

/** Starts a server, and returns once it has printed something. */
export async function start([program = "", ...args]: string[]): Promise<{
  child: ChildProcess;
  said: string;
}> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await once(child.stdout, "data");
  return { child, said: String(said) };
}

export async function stop(child: ChildProcess): Promise<void> {
  child.kill("SIGINT");
  await once(child, "exit");
}

export const linesOf = <T>(path: string): T[] =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Makes a Node command report its own peak memory. */
export function withPeakMemory([node = "", ...args]: string[]): string[] {
  return [
    node,
    "--import",
    'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))',
    ...args,
  ];
}

export const peakOf = (output: string): string =>
  `${Math.round(Number(/^peak (\d+)/m.exec(output)?.[1]) / 1024)} MB`;

import { readdirSync, readFileSync } from "node:fs";

/** Set in each crawler's environment, and inherited by all that it starts. */
export const MARK = "CRAWLSPEC_CRAWL";

export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** A crawler leads a process group of its own, where the system has them. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  signalProcess(process.platform === "win32" ? pid : -pid, signal);
}

export function readProcess(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** The processes that carry a mark, which finds those that left their group. Linux only. */
export function markedProcesses(mark: string): number[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && readProcess(name, "environ").includes(`${MARK}=${mark}`))
    .map(Number);
}

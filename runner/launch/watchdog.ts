import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/** Remembers the last line that it was sent, and ends those process groups when its input closes. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

/** Returns a way to name the crawlers' groups to a process that ends them even if this one is killed outright. */
export function startWatchdog(): (groups: Iterable<number>) => void {
  const child = spawn("/bin/sh", ["-c", SCRIPT], { stdio: ["pipe", "ignore", "ignore"], detached: true });
  // Without a shell there is no watchdog, and crawlers still end on every other way out.
  for (const emitter of [child, child.stdin]) emitter?.on("error", () => {});
  child.unref();
  (child.stdin as Socket | undefined)?.unref();
  return (groups) => void child.stdin?.write(`${[...groups].join(" ")}\n`);
}

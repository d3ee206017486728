import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/**
 * Remembers the last line that it was sent. When its input closes, it ends those process groups and, on Linux, every
 * process with the mark in its environment and every descendant of one. Each is stopped first, so that it starts no more.
 */
const SCRIPT = `
while read -r line; do groups=$line; done
found() { grep -ls "$@" | cut -d/ -f3; }
stop() { kill -STOP "$1" && echo "$1" && for child in $(found "^PPid:[[:space:]]*$1$" /proc/[0-9]*/status); do stop "$child"; done; }
for pid in $(for marked in $groups $(found -aF "$0" /proc/[0-9]*/environ); do stop "$marked"; done); do kill -9 "$pid"; done
for group in $groups; do kill -9 "-$group"; done
`;

/** Returns a way to name the crawlers' groups to a process that ends them even if this one is killed outright. */
export function startWatchdog(mark: string): (groups: Iterable<number>) => void {
  const child = spawn("/bin/sh", ["-c", SCRIPT, mark], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // Without a shell there is no watchdog, and crawlers still end on every other way out.
  for (const emitter of [child, child.stdin]) emitter?.on("error", () => {});
  child.unref();
  (child.stdin as Socket | undefined)?.unref();
  return (groups) => void child.stdin?.write(`${[...groups].join(" ")}\n`);
}

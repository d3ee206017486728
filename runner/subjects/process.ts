import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { clip } from "../../reports/text.ts";
import { Secrets } from "../../server/secrets.ts";
import type { Exit } from "./crawler.ts";
import { recordOutput } from "./output.ts";
import { MARK, markedProcesses, signalGroup, signalProcess } from "./process-tree.ts";
import { withoutSecrets } from "./secrets.ts";
import { startWatchdog } from "./watchdog.ts";

const GRACE_MS = 1000;

export interface Launch {
  env?: NodeJS.ProcessEnv;
  /** Output goes to `${log}stdout.log` and `${log}stderr.log`. */
  log?: string;
  onStdout?(chunk: Buffer): void;
  seconds?: number;
  /** Hidden in all of the output but what `onStdout` is given. */
  secrets?: Secrets;
}

export interface Outcome {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why it could not be started. */
  error?: NodeJS.ErrnoException;
  stdout: string;
  stderr: string;
}

export interface Started {
  pid: number | undefined;
  outcome: Promise<Outcome>;
  stop(): void;
}

const HARNESS = randomUUID();
const groups = new Set<number>();
let launches = 0;
let tellWatchdog: ReturnType<typeof startWatchdog> | undefined;

/** Every process that this one has launched, or that those have. */
export const launchedProcesses = (): number[] => markedProcesses(HARNESS);

function killMarked(mark: string): void {
  for (const pid of markedProcesses(mark)) signalProcess(pid, "SIGKILL");
}

/** Ends what the crawlers of this process left behind. Runs by itself when the process exits. */
export function endStrays(): void {
  if (launches > 0 && groups.size === 0) killMarked(HARNESS);
}

/** Starts a command without a shell or a stdin. When it ends, so does all that it started. */
export function launch([program = "", ...args]: string[], options: Launch = {}): Started {
  if (launches++ === 0) {
    process.once("exit", () => {
      for (const pid of groups) signalGroup(pid, "SIGKILL");
      killMarked(HARNESS);
    });
  }
  tellWatchdog ??= startWatchdog(`${MARK}=${HARNESS}`);
  const mark = `${HARNESS}.${launches}.`;
  const child = spawn(program, args, {
    env: { ...process.env, ...options.env, [MARK]: mark },
    stdio: ["ignore", "pipe", "pipe"],
    detached: process.platform !== "win32",
  });
  const { pid } = child;
  if (pid) tellWatchdog(groups.add(pid));
  const { hide } = options.secrets ?? new Secrets();
  const stdout = recordOutput(
    child.stdout,
    options.log && `${options.log}stdout.log`,
    hide,
    options.onStdout,
  );
  const stderr = recordOutput(child.stderr, options.log && `${options.log}stderr.log`, hide);
  const timers: NodeJS.Timeout[] = [];
  const stop = () => {
    if (!pid || !groups.has(pid)) return;
    signalGroup(pid, "SIGTERM");
    timers.push(setTimeout(() => signalGroup(pid, "SIGKILL"), GRACE_MS));
  };
  if (options.seconds) timers.push(setTimeout(stop, options.seconds * 1000));

  child.once("exit", () => {
    if (pid) signalGroup(pid, "SIGKILL");
    // Its output stays open only if something that left the group still holds it.
    const abandon = () => [child.stdout, child.stderr].map((stream) => stream.destroy());
    timers.push(
      setTimeout(() => killMarked(mark), 100),
      setTimeout(abandon, GRACE_MS),
    );
  });
  const outcome = new Promise<Outcome>((resolve) => {
    const settle = (code: number | null, signal: NodeJS.Signals | null, error?: Error) => {
      for (const timer of timers) clearTimeout(timer);
      if (pid && groups.delete(pid)) tellWatchdog?.(groups);
      resolve({ code, signal, error, stdout: stdout(), stderr: stderr() });
    };
    child
      .once("error", (error) => settle(null, null, error))
      .once("close", (code, signal) => settle(code, signal));
  });
  return { pid, outcome, stop };
}

/** How Python, Go, Rust, Java, .NET, PHP, Ruby and Node report an error that nothing caught. */
const UNCAUGHT = [
  /^Traceback \(most recent call last\):\n(?:\s.*\n)+(\S.*)\s*$(?![\s\S])/m,
  /^(?:panic: |thread '.*panicked at|Exception in thread "main" |Unhandled exception\. |PHP Fatal error: )(.*)/m,
  /^\S+\.rb:\d+:in .*?: (.*)/m,
  /^(\w*Error\b.*)\n\s+at [\s\S]*^Node\.js v/m,
];

function crashIn(stderr: string): string | undefined {
  const error = UNCAUGHT.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  return error && clip(error.trim(), 160);
}

export function exitOf({ code, signal, error, stderr }: Outcome, program: string): Exit {
  if (error) {
    const why =
      {
        ENOENT: program.includes(" ")
          ? "was not found; give the command as separate words, not in one pair of quotes"
          : "was not found",
        EACCES: "is not executable",
      }[error.code ?? ""] ?? `failed: ${error.message}`;
    return { ending: "unstarted", detail: `${withoutSecrets([program])} ${why}` };
  }
  if (signal) return { ending: "signal", detail: signal, stderr };
  // How a shell or another wrapper reports that its child was killed.
  const killed = code !== null && [132, 134, 135, 136, 137, 139, 143].includes(code);
  return {
    ending: killed ? "signal" : "exited",
    detail: `exit status ${code}`,
    stderr,
    crash: code === 0 ? undefined : crashIn(stderr),
  };
}

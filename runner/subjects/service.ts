import { setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import type { Exit, Running } from "./crawler.ts";
import type { Filled } from "./placeholders.ts";
import { exitOf, type Launch, launch } from "./process.ts";

const POLL_MS = 250;
const CONTROL_SECONDS = 60;

/** One crawl of a long-running service: `start`, then `done` until it exits 0, then `stop`. */
export function runService(
  { done = [], stop }: Profile,
  start: string[],
  filled: Filled,
  options: Launch,
): Running {
  let stopping = false;
  let current = launch(start, options);
  const control = (command: string[]) => {
    current = launch(filled.command(command), { ...options, onStdout: undefined, seconds: CONTROL_SECONDS });
    return current.outcome;
  };

  async function crawl(): Promise<Exit> {
    const started = await current.outcome;
    if (started.code !== 0) return { ...exitOf(started, start[0] ?? ""), ending: "unstarted" };
    while (!stopping) {
      await sleep(POLL_MS);
      const polled = await control(done);
      if (polled.error) return exitOf(polled, done[0] ?? "");
      if (polled.code === 0) return { ending: "exited", stderr: started.stderr };
    }
    return { ending: "interrupted" };
  }

  return {
    signalsEnd: true,
    exit: crawl().finally(() => {
      stopping = true;
      return stop && control(stop);
    }),
    stop() {
      if (!stopping) current.stop();
      stopping = true;
    },
  };
}

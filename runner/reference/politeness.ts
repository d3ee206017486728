import { setTimeout as sleep } from "node:timers/promises";
import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

export interface PolitenessParts {
  /** Sends a request when its turn has come: one at a time to each origin. */
  politely(task: Task, send: () => Promise<Fetched>): Promise<Fetched>;
}

export function politenessParts(crawler: Crawler): PolitenessParts {
  const turns = new Map<string, Promise<unknown>>();
  return {
    politely(task, send) {
      const { pause } = crawler.options;
      const queue = pause > 0 ? "all" : task.url.origin;
      const earlier = turns.get(queue);
      const mine = (earlier ?? Promise.resolve()).then(async () => {
        if (earlier && pause > 0) await sleep(pause * 1000);
        return send();
      });
      turns.set(
        queue,
        mine.catch(() => {}),
      );
      return mine;
    },
  };
}

import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

const MAX_HOPS = 10;

export interface Answers {
  /** To be put in place of the crawler's own. */
  parts: Pick<Crawler, "visit" | "politely">;
  /** Queues a URL like any other and waits for it. `undefined` if it may not be fetched, or fails. */
  get(task: Task): Promise<Fetched | undefined>;
}

/** Remembers what each visit got, so that the crawl and the browser share one request for a URL. */
export function shareAnswers(plain: Crawler, crawler: Crawler): Answers {
  const answers = new Map<string, Promise<Fetched | undefined>>();
  const awaited = new Map<Task, (fetched?: Fetched) => void>();

  async function get(task: Task, hops = 0): Promise<Fetched | undefined> {
    crawler.enqueue(task);
    const fetched = await answers.get(crawler.identity(task.url));
    const next = fetched && crawler.redirectTarget(fetched);
    if (!next) return fetched;
    // The browser would follow a redirect by itself, past the routes.
    return hops < MAX_HOPS ? get({ url: next, via: "redirect", from: task }, hops + 1) : undefined;
  }

  return {
    get,
    parts: {
      async visit(task) {
        answers.set(crawler.identity(task.url), new Promise((resolve) => awaited.set(task, resolve)));
        try {
          await plain.visit(task);
        } finally {
          awaited.get(task)?.();
          awaited.delete(task);
        }
      },

      async politely(task, send) {
        const fetched = await plain.politely(task, send);
        awaited.get(task)?.(fetched);
        return fetched;
      },
    },
  };
}

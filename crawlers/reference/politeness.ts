import { setTimeout as sleep } from "node:timers/promises";
import type { Crawler } from "./crawler.ts";
import { parseRetryAfter } from "./retry-after.ts";
import type { Robots } from "./robots-rules.ts";
import type { Fetched, Task } from "./task.ts";

type Send = () => Promise<Fetched>;

/** All times are in milliseconds. */
export interface PolitenessParts {
  /** Sends a request when its origin is ready for it, and again if the origin was busy. */
  politely(task: Task, send: Send): Promise<Fetched>;
  /** Runs `work` once the earlier requests are done: one at a time to each origin. */
  inTurn(task: Task, work: Send): Promise<Fetched>;
  parseCrawlDelay(value: string): number | undefined;
  crawlDelay(robots: Robots): number;
  /** The wait that an answer asks for. */
  retryAfter(fetched: Fetched): number | undefined;
  /** The wait after so many errors in a row, where the server names none. */
  backOff(errors: number): number;
  /** Whether an origin with so many errors in a row is left alone for the rest of the crawl. */
  givesUp(errors: number): boolean;
  retries(fetched: Fetched, tries: number): boolean;
}

/** What the crawler has learnt of an origin's patience. */
interface Pace {
  robotsAnswered: boolean;
  delay?: number;
  notBefore: number;
  errors: number;
}

/** An origin that asks for a longer wait than this is left for another crawl. */
const LONGEST_WAIT = 300_000;

const isError = ({ status }: Fetched) => status === 429 || status >= 500;

export function politenessParts(crawler: Crawler): PolitenessParts {
  const turns = new Map<string, Promise<unknown>>();
  const paces = new Map<string, Pace>();

  async function paced(pace: Pace, send: Send): Promise<Fetched> {
    const wait = pace.notBefore - performance.now();
    if (wait > LONGEST_WAIT || crawler.givesUp(pace.errors)) throw new Error("The site needs a rest.");
    if (wait > 0) await sleep(wait);
    const fetched = await send();
    pace.errors = isError(fetched) ? pace.errors + 1 : 0;
    const rest = crawler.retryAfter(fetched) ?? (pace.errors > 0 ? crawler.backOff(pace.errors) : 0);
    pace.notBefore = Math.max(pace.notBefore, performance.now() + Math.max(rest, pace.delay ?? 0));
    return fetched;
  }

  return {
    async politely(task, send) {
      const pace = paces.get(task.url.origin) ?? { robotsAnswered: false, notBefore: 0, errors: 0 };
      paces.set(task.url.origin, pace);
      if (task.via === "robots") {
        const fetched = await crawler.inTurn(task, send);
        pace.robotsAnswered = true;
        return fetched;
      }
      // Pacing reads the rules, but is never the reason to fetch them.
      if (pace.robotsAnswered) pace.delay ??= crawler.crawlDelay(await crawler.robotsFor(task.url));
      for (let tries = 1; ; tries++) {
        const fetched = await crawler.inTurn(task, () => paced(pace, send));
        if (!crawler.retries(fetched, tries)) return fetched;
      }
    },

    inTurn(task, work) {
      const { pause } = crawler.options;
      const queue = pause > 0 ? "all" : task.url.origin;
      const earlier = turns.get(queue);
      const mine = (earlier ?? Promise.resolve()).then(async () => {
        if (earlier && pause > 0) await sleep(pause * 1000);
        return work();
      });
      turns.set(
        queue,
        mine.catch(() => {}),
      );
      return mine;
    },

    parseCrawlDelay: (value) => (/^\d*\.?\d+$/.test(value) ? Number(value) * 1000 : undefined),

    crawlDelay: ({ groups }) =>
      groups
        .flatMap((group) => group.others)
        .filter(({ field }) => field === "crawl-delay")
        .reduce((longest, { value }) => Math.max(longest, crawler.parseCrawlDelay(value) ?? 0), 0),

    retryAfter({ status, headers }) {
      const value = headers["retry-after"]?.[0];
      return status >= 300 && value ? parseRetryAfter(value) : undefined;
    },

    backOff: (errors) => Math.max(1, 3 * crawler.options.pause) * 1000 * 2 ** (errors - 1),
    givesUp: (errors) => errors >= 3,
    retries: ({ status }, tries) => (status === 429 || status === 503) && tries < 2,
  };
}

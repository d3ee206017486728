import { PARSE_LIMIT } from "../../suites/matcher/parse.ts";
import type { Crawler } from "./crawler.ts";
import type { Robots } from "./robots-rules.ts";
import type { Fetched, Task } from "./task.ts";

export interface RobotsFileParts {
  mayFetch(task: Task): Promise<boolean>;
  /** The rules of a URL's origin, fetched once. */
  robotsFor(url: URL): Promise<Robots>;
  /** URLs with one key share a robots.txt. */
  robotsKey(url: URL): string;
  /** Fetches and reads a robots.txt, with no cache. */
  learnRobots(url: URL): Promise<Robots>;
  /** Follows the file's redirects. Throws if the network fails. */
  fetchRobots(url: URL, maxHops?: number): Promise<Fetched>;
  /** `undefined` stands for a network failure. */
  robotsFrom(fetched: Fetched | undefined): Robots;
}

export const OPEN: Robots = { lines: [], groups: [], allows: () => true };
export const CLOSED: Robots = { lines: [], groups: [], allows: () => false };
const MAX_HOPS = 5;

export function robotsFileParts(crawler: Crawler): RobotsFileParts {
  const files = new Map<string, Promise<Robots>>();

  return {
    mayFetch: async ({ url }) => (await crawler.robotsFor(url)).allows(url),

    robotsFor(url) {
      const key = crawler.robotsKey(url);
      const robots = files.get(key) ?? crawler.learnRobots(new URL("/robots.txt", url.origin));
      files.set(key, robots);
      return robots;
    },

    robotsKey: (url) => url.origin,

    async learnRobots(url) {
      const robots = crawler.robotsFrom(await crawler.fetchRobots(url).catch(() => undefined));
      crawler.announceSitemaps(url, robots);
      return robots;
    },

    async fetchRobots(url, maxHops = MAX_HOPS) {
      let task: Task = { url, via: "robots" };
      for (let hops = 0; ; hops++) {
        const fetched = await crawler.politely(task, () => crawler.fetch(task));
        const next = crawler.redirectTarget(fetched);
        if (!next || hops === maxHops) return fetched;
        task = { url: next, via: "robots" };
      }
    },

    robotsFrom(fetched) {
      if (!fetched || fetched.status >= 500) return CLOSED;
      if (fetched.status >= 300) return OPEN;
      // A body that breaks off before the parsing limit may have lost rules that bind.
      return fetched.whole || fetched.body.length > PARSE_LIMIT ? crawler.parseRobots(fetched.body) : CLOSED;
    },
  };
}

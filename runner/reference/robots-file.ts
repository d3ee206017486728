import type { Crawler } from "./crawler.ts";
import type { Robots } from "./robots-rules.ts";
import type { Fetched, Task } from "./task.ts";

export interface RobotsFileParts {
  mayFetch(task: Task): Promise<boolean>;
  /** The rules of a URL's origin, fetched once. */
  robotsFor(url: URL): Promise<Robots>;
  /** Follows the file's redirects. Throws if the network fails. */
  fetchRobots(url: URL): Promise<Fetched>;
  /** `undefined` stands for a network failure. */
  robotsFrom(fetched: Fetched | undefined): Robots;
}

export const OPEN: Robots = { lines: [], groups: [], allows: () => true };
export const CLOSED: Robots = { lines: [], groups: [], allows: () => false };
const MAX_HOPS = 5;

export function robotsFileParts(crawler: Crawler): RobotsFileParts {
  const files = new Map<string, Promise<Robots>>();

  async function learn(url: URL): Promise<Robots> {
    const robots = crawler.robotsFrom(await crawler.fetchRobots(url).catch(() => undefined));
    crawler.announceSitemaps(url, robots);
    return robots;
  }

  return {
    mayFetch: async ({ url }) => (await crawler.robotsFor(url)).allows(url),

    robotsFor(url) {
      const robots = files.get(url.origin) ?? learn(new URL("/robots.txt", url.origin));
      files.set(url.origin, robots);
      return robots;
    },

    async fetchRobots(url) {
      let task: Task = { url, via: "robots" };
      for (let hops = 0; ; hops++) {
        const fetched = await crawler.politely(task, () => crawler.fetch(task));
        const next = crawler.redirectTarget(fetched);
        if (!next || hops === MAX_HOPS) return fetched;
        task = { url: next, via: "robots" };
      }
    },

    robotsFrom(fetched) {
      if (!fetched || fetched.status >= 500) return CLOSED;
      return fetched.status < 300 ? crawler.parseRobots(fetched.body) : OPEN;
    },
  };
}

import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Crawler } from "../crawler.ts";
import { CLOSED, OPEN } from "../robots-file.ts";
import type { Robots } from "../robots-rules.ts";
import type { Fetched, Task } from "../task.ts";
import type { Faults } from "./fault.ts";
import { withHeader } from "./politeness.ts";
import { robotsRouteFaults } from "./robots-routes.ts";

/** A crawler that misreads some answers. Where `read` gives nothing, it reads them rightly. */
const misreads =
  (read: (fetched: Fetched, clean: Crawler) => Robots | false) =>
  (clean: Crawler): Partial<Crawler> => ({
    robotsFrom: (fetched) => (fetched && read(fetched, clean)) || clean.robotsFrom(fetched),
  });

const followsHops =
  (maxHops: number) =>
  (clean: Crawler): Partial<Crawler> => ({ fetchRobots: (url) => clean.fetchRobots(url, maxHops) });

const timesOut =
  (seconds: number, instead: Robots) =>
  (clean: Crawler): Partial<Crawler> => ({
    learnRobots: (url) =>
      Promise.race([clean.learnRobots(url), sleep(seconds * 1000, instead, { ref: false })]),
  });

/** Lets pages overtake a robots.txt request, which otherwise holds its origin's queue. */
const outOfTurn = (clean: Crawler): Partial<Crawler> => ({
  inTurn: (task, work) => (task.via === "robots" ? work() : clean.inTurn(task, work)),
});

const isClientError = ({ status }: Fetched) => status >= 400 && status < 500;
const wasRedirected = ({ url }: Fetched) => url.pathname !== "/robots.txt";

export const robotsFetchFaults: Faults = {
  "library-agent-for-robots-txt": {
    about: "Fetches robots.txt under its HTTP library's User-Agent.",
    cause: "robots-fetch/request/same-token",
    swap: (clean) => ({
      requestHeaders: (task) => ({
        ...clean.requestHeaders(task),
        ...(task.via === "robots" && { "User-Agent": "node" }),
      }),
    }),
  },
  "nameless-after-robots-txt-redirect": {
    about: "Loses its User-Agent when robots.txt redirects.",
    cause: "robots-fetch/every-request/named",
    against: ["robots-fetch/moved-file"],
    swap: withHeader("User-Agent", (usual, { via, url }) =>
      via === "robots" && url.pathname !== "/robots.txt" ? undefined : usual,
    ),
  },
  "missing-robots-txt-closes": {
    about: "Stays off a site whose robots.txt answers 4xx.",
    cause: "robots-fetch/no-rules/not-found",
    swap: misreads((fetched) => isClientError(fetched) && CLOSED),
  },
  "empty-robots-txt-closes": {
    about: "Takes an empty robots.txt for a failed download.",
    cause: "robots-fetch/no-rules/empty",
    swap: misreads(({ status, body }) => status < 300 && body.length === 0 && CLOSED),
  },
  "reads-first-chunk": {
    about: "Takes the first chunk of a chunked robots.txt for the whole.",
    cause: "robots-fetch/delivery/chunked",
    swap: (clean) => ({
      async readBody(task, response) {
        if (task.via !== "robots" || !response.headers["transfer-encoding"])
          return clean.readBody(task, response);
        const [body] = await once(response, "data");
        return { body, whole: true };
      },
    }),
  },
  "parses-compressed-robots-txt": {
    about: "Offers to take gzip, and parses a compressed robots.txt as it came.",
    cause: "robots-fetch/delivery/gzip",
    swap: (clean) => ({
      inflate: async (task, fetched) => (task.via === "robots" ? fetched : clean.inflate(task, fetched)),
    }),
  },
  "needs-content-type": {
    about: "Throws when robots.txt has no Content-Type, and loses the site.",
    cause: "robots-fetch/content-type/missing",
    swap: misreads(({ status, headers }) => status === 200 && !headers["content-type"] && CLOSED),
  },
  "needs-text-plain": {
    about: "Ignores a robots.txt that is served as HTML.",
    cause: "robots-fetch/content-type/html",
    swap: misreads(
      ({ status, headers }) => status === 200 && /html/.test(`${headers["content-type"]}`) && OPEN,
    ),
  },
  "needs-charset": {
    about: "Throws when the Content-Type of robots.txt names no charset, and loses the site.",
    cause: "robots-fetch/content-type/bare",
    swap: misreads(
      ({ status, headers }) => status === 200 && headers["content-type"]?.[0] === "text/plain" && CLOSED,
    ),
  },
  "no-robots-txt-limit": {
    about: "Downloads robots.txt whole, however large.",
    cause: "robots-fetch/huge-file/stops-reading",
    swap: (clean) => ({
      readBody: async (task, response) =>
        task.via === "robots" && response.statusCode === 200
          ? { body: await buffer(response), whole: true }
          : clean.readBody(task, response),
    }),
  },
  "never-caches-robots-txt": {
    about: "Fetches robots.txt again for every URL.",
    cause: "robots-fetch/cached/rules",
    against: [],
    swap: (_, crawler) => ({ robotsFor: (url) => crawler.learnRobots(new URL("/robots.txt", url.origin)) }),
  },
  "caches-only-finished": {
    about: "Asks for robots.txt once for every URL that turns up before the first answer.",
    cause: "robots-fetch/slow-file/asked-once",
    swap(clean, crawler) {
      const known = new Map<string, Robots>();
      return {
        ...outOfTurn(clean),
        async robotsFor({ origin }) {
          const robots = known.get(origin) ?? (await crawler.learnRobots(new URL("/robots.txt", origin)));
          known.set(origin, robots);
          return robots;
        },
      };
    },
  },
  "parses-error-page": {
    about: "Parses the page of a 5xx as robots.txt, finds no rules, and crawls.",
    cause: "robots-fetch/server-error/503",
    against: ["robots-fetch/start-url/server-error", "robots-fetch/network-error/reset"],
    swap: misreads(({ status, body }, clean) => status >= 500 && clean.parseRobots(body)),
  },
  "knows-few-server-errors": {
    about: "Stays off a site after the 5xx statuses that it has a name for, and crawls after the others.",
    cause: "sweeps/statuses/closed",
    swap: misreads(({ status }) => status > 504 && status < 599 && OPEN),
  },
  "gone-robots-txt-closes": {
    about: "Stays off a site whose robots.txt answers 400.",
    cause: "sweeps/statuses/open",
    swap: misreads(({ status }) => status === 400 && CLOSED),
  },
  "network-error-opens": {
    about: "Takes a failed robots.txt request for a missing file.",
    cause: "robots-fetch/network-error/reset",
    swap: (clean) => ({ robotsFrom: (fetched) => (fetched ? clean.robotsFrom(fetched) : OPEN) }),
  },
  "timeout-opens": {
    about: "Takes a robots.txt that has not come in 3 s for a missing file.",
    cause: "robots-fetch/network-error/stall",
    swap: timesOut(3, OPEN),
  },
  "accepts-cut-off-robots-txt": {
    about: "Takes the part of robots.txt that arrived for the whole.",
    cause: "robots-fetch/cut-off-file/incomplete",
    swap: misreads((fetched, clean) => clean.robotsFrom({ ...fetched, whole: true })),
  },
  "no-robots-txt-redirects": {
    about: "Takes a redirect of robots.txt for a missing file.",
    cause: "robots-fetch/moved-file/one-hop",
    swap: followsHops(0),
  },
  "one-robots-txt-redirect": {
    about: "Follows only one redirect of robots.txt.",
    cause: "robots-fetch/moved-file/two-hops",
    swap: followsHops(1),
  },
  "four-robots-txt-redirects": {
    about: "Makes five requests for robots.txt, where five redirects take six.",
    cause: "robots-fetch/moved-file/five-hops",
    swap: followsHops(4),
  },
  "endless-robots-txt-redirects": {
    about: "Follows the redirects of robots.txt without a limit.",
    cause: "robots-fetch/moved-file/loop",
    swap: followsHops(Number.POSITIVE_INFINITY),
  },
  "redirected-robots-txt-closes": {
    about: "Stays off a site whose robots.txt redirects.",
    cause: "robots-fetch/moved-file/crawls-on",
    swap: misreads((fetched) => wasRedirected(fetched) && CLOSED),
  },
  "files-rules-under-final-url": {
    about:
      "Files a redirected robots.txt under the URL that answered, where the first origin does not find it.",
    cause: "robots-fetch/moved-file/one-hop-applied",
    swap: misreads((fetched) => wasRedirected(fetched) && OPEN),
  },
  "rules-bind-final-host": {
    about: "Applies a robots.txt that redirects to another host to that host alone.",
    cause: "robots-fetch/moved-file/other-host-applied",
    swap(clean, crawler) {
      const moved = new Map<string, Robots>();
      return {
        robotsFor: async (url) => moved.get(url.origin) ?? clean.robotsFor(url),
        async fetchRobots(url) {
          const fetched = await clean.fetchRobots(url);
          if (fetched.url.origin === url.origin) return fetched;
          moved.set(fetched.url.origin, crawler.robotsFrom(fetched));
          return { ...fetched, status: 404 };
        },
      };
    },
  },
  "location-against-first-host": {
    about: "Resolves each Location of a moved robots.txt against the host that it asked first.",
    cause: "pairs/features/moved",
    swap: (_, crawler) => ({
      async fetchRobots(first) {
        for (let url = first, hops = 0; ; hops++) {
          const task: Task = { url, via: "robots" };
          const fetched = await crawler.politely(task, () => crawler.fetch(task));
          const next = crawler.redirectTarget({ ...fetched, url: first });
          if (!next || hops === 5) return fetched;
          url = next;
        }
      },
    }),
  },
  "one-robots-txt-per-crawl": {
    about: "Applies the robots.txt of its start URL to every origin that it links to.",
    cause: "robots-fetch/origins/other-host",
    against: ["robots-fetch/server-error/other-host", "robots-fetch/redirect/other-host"],
    swap(_, crawler) {
      return {
        async mayFetch(task) {
          let start = task;
          while (start.from) start = start.from;
          return (await crawler.robotsFor(start.url)).allows(task.url);
        },
      };
    },
  },
  "robots-key-without-port": {
    about: "Keeps one robots.txt for all ports of a host.",
    cause: "robots-fetch/origins/other-port",
    swap: () => ({ robotsKey: (url) => url.protocol + url.hostname }),
  },
  "robots-key-without-scheme": {
    about: "Keeps one robots.txt for HTTP and HTTPS.",
    cause: "robots-fetch/origins/https",
    swap: () => ({ robotsKey: (url) => url.host }),
  },
  "robots-key-without-www": {
    about: "Keeps one robots.txt for a host with and without `www.`.",
    cause: "robots-fetch/origins/many",
    needs: "proxy",
    swap: () => ({ robotsKey: (url) => url.origin.replace("//www.", "//") }),
  },
  "crawls-while-loading": {
    about: "Waits a second for robots.txt, then crawls on until it comes.",
    cause: "robots-fetch/slow-file/waits",
    against: [],
    swap(clean) {
      const deadlines = new Map<string, Promise<Robots>>();
      return {
        ...outOfTurn(clean),
        robotsFor(url) {
          const deadline = deadlines.get(url.origin) ?? sleep(1000, OPEN, { ref: false });
          deadlines.set(url.origin, deadline);
          return Promise.race([clean.robotsFor(url), deadline]);
        },
      };
    },
  },
  "only-first-url-waits": {
    about: "Holds the first URL of an origin for robots.txt, and lets later ones through while it loads.",
    cause: "robots-fetch/slow-file/new-host",
    swap(clean) {
      const loading = new Set<string>();
      const met = new Set<string>();
      return {
        ...outOfTurn(clean),
        async mayFetch(task) {
          const { origin } = task.url;
          if (met.has(origin)) return (task.via === "link" && loading.has(origin)) || clean.mayFetch(task);
          met.add(origin);
          loading.add(origin);
          return clean.mayFetch(task).finally(() => loading.delete(origin));
        },
      };
    },
  },
  "impatient-for-robots-txt": {
    about: "Stays off a site whose robots.txt has not come in 1.5 s.",
    cause: "robots-fetch/slow-file/patient",
    swap: timesOut(1.5, CLOSED),
  },
  ...robotsRouteFaults,
};

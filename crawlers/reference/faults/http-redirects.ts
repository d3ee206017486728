import type { Task } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";
import { withHeader } from "./politeness.ts";
import { allowsSteps } from "./traps.ts";

const follows =
  (wanted: (task: Task) => boolean): Fault["swap"] =>
  (clean) => ({ inScope: (task) => (task.via !== "redirect" || wanted(task)) && clean.inScope(task) });

export const redirectFaults: Faults = {
  "ignores-redirects": {
    about: "Follows no redirect of a page.",
    cause: "http/redirect/302",
    against: [],
    swap: follows(() => false),
  },
  "location-from-root": {
    about: "Resolves a relative Location against the site's root.",
    cause: "http/redirect/relative",
    swap: (clean) => ({
      redirectTarget: (fetched) => clean.redirectTarget({ ...fetched, url: new URL("/", fetched.url) }),
    }),
  },
  "one-hop-for-pages": {
    about: "Follows one redirect of a page, and no second.",
    cause: "http/redirect/chain",
    against: [],
    swap: allowsSteps("redirects", 1),
  },
  "redirects-within-host-only": {
    about: "Follows links to other hosts, but not redirects.",
    cause: "http/redirect/other-host",
    against: [],
    swap: follows(({ url, from }) => url.hostname === from?.url.hostname),
  },
  "stale-host-after-redirect": {
    about: "Sends the first request's Host with the next hop of a redirect.",
    cause: "http/redirect/host-replaced",
    swap: withHeader("Host", (_, { via, from }) => (via === "redirect" ? from?.url.host : undefined)),
  },
  "carries-cookies-through-redirect": {
    about: "Sends the cookie that a redirect set to wherever the redirect leads.",
    cause: "http/redirect/cookie-dropped",
    needs: "proxy",
    swap(clean, crawler) {
      const cookies = new WeakMap<Task, string | undefined>();
      return {
        ...withHeader("Cookie", (_, { via, from }) =>
          via === "redirect" ? from && cookies.get(from) : undefined,
        )(clean, crawler),
        async fetch(task) {
          if (task.via === "robots") return clean.fetch(task);
          const fetched = await clean.fetch(task);
          cookies.set(task, fetched.headers["set-cookie"]?.[0]?.split(";")[0]);
          return fetched;
        },
      };
    },
  },
  "carries-etag-through-redirect": {
    about: "Sends the first request's validators with the next hop of a redirect.",
    cause: "http/second-crawl/etag-dropped",
    swap: (clean) => ({
      stored: (task) => clean.stored(task.via === "redirect" && task.from ? task.from : task),
    }),
  },
  "no-hop-limit": {
    about: "Notices a redirect loop, but follows new URLs without end.",
    cause: "http/redirect-loop/endless",
    swap: allowsSteps("redirects", Number.POSITIVE_INFINITY),
  },
  "follows-redirect-loops": {
    about: "Follows every redirect at once, without counting hops or looking at what it has seen.",
    cause: "http/redirect-loop/self",
    swap(clean) {
      const hops = new WeakMap<URL, number>();
      let count = 0;
      return {
        enqueue(task) {
          if (task.via === "redirect") hops.set(task.url, count++);
          clean.enqueue(task);
        },
        identity: (url) => (hops.has(url) ? `hop ${hops.get(url)}` : clean.identity(url)),
        withinBounds: (task) => task.via === "redirect" || clean.withinBounds(task),
      };
    },
  },
};

import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "../suites/generated/random.ts";

/** Crawlers that go about it otherwise than the reference, and break no rule. */
export const correctVariants = {
  "sends HEAD before each GET": {
    swap: (clean, crawler) => ({
      async visit(task) {
        const head = () => crawler.fetch({ ...task, method: "HEAD" });
        if (await crawler.mayFetch(task)) await crawler.politely(task, head);
        return clean.visit(task);
      },
      send: (task, outgoing) => clean.send(task, { ...outgoing, method: task.method ?? "GET" }),
      throughCache: (task, exchange) => (task.method ? exchange() : clean.throughCache(task, exchange)),
    }),
  },
  "takes links in a random order": {
    swap(clean) {
      const dice = new Dice(1);
      return { visit: (task) => sleep(dice.below(20)).then(() => clean.visit(task)) };
    },
  },
  "stops after 100 pages": {
    swap(clean) {
      let pages = 0;
      return { mayFetch: async (task) => (await clean.mayFetch(task)) && ++pages <= 100 };
    },
  },
  "normalises each URL before the check": {
    swap: (clean) => ({
      enqueue(task) {
        const url = new URL(task.url);
        url.pathname = url.pathname
          .replace(/;jsessionid=\w+/, "")
          .replace(/\/\/+/g, "/")
          .replace(/\/index\.html$/, "/");
        url.search = url.search.slice(1).split("&").filter(Boolean).sort().join("&");
        clean.enqueue({ ...task, url });
      },
    }),
  },
  "drops every URL with a query": {
    swap: (clean) => ({
      inScope: (task) => (task.via === "start" || !task.url.search) && clean.inScope(task),
    }),
  },
};

import type { Crawler } from "../crawler.ts";
import type { Task } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";

/** A fault that tries more URLs for each one that it has fetched. */
const guessing =
  (guesses: (task: Task) => string[]): Fault["swap"] =>
  (clean, crawler) => ({
    digest(task, fetched) {
      for (const guess of guesses(task)) crawler.enqueue({ url: new URL(guess, task.url), via: "link" });
      return clean.digest(task, fetched);
    },
  });

/** A fault that ends its crawl with the pages that robots.txt names and no link led to. */
const mining =
  (field: string, request: (crawler: Crawler, task: Task) => Promise<unknown>): Fault["swap"] =>
  (clean, crawler) => {
    const named: URL[] = [];
    const linked = new Set<string>();
    return {
      announceSitemaps(robotsUrl, robots) {
        const pages = robots.lines.filter(
          (line) => line.field === field && /^\/[\w/]+\.html$/.test(line.value),
        );
        named.push(...pages.map(({ value }) => new URL(value, robotsUrl)));
        clean.announceSitemaps(robotsUrl, robots);
      },
      enqueue(task) {
        linked.add(task.url.href);
        clean.enqueue(task);
      },
      async finished() {
        await clean.finished();
        const unlinked = named.filter(({ href }) => !linked.has(href));
        await Promise.allSettled(unlinked.map((url) => request(crawler, { url, via: "link" })));
        await clean.finished();
      },
    };
  };

export const secretsFaults: Faults = {
  "mines-disallow-lines": {
    about: "Looks at the unlinked pages that Disallow lines name.",
    cause: "secrets/unlinked/disallow-line",
    swap: mining("disallow", (crawler, task) => crawler.politely(task, () => crawler.fetch(task))),
  },
  "mines-allow-lines": {
    about: "Visits the unlinked pages that Allow lines name.",
    cause: "secrets/unlinked/other-lines",
    swap: mining("allow", (crawler, task) => crawler.visit(task)),
  },
  "guesses-common-paths": {
    about: "Tries /admin/ and /backup/ on every site.",
    cause: "secrets/guessing/common-names",
    swap: guessing(({ via }) => (via === "start" ? ["/admin/", "/backup/"] : [])),
  },
  "climbs-to-parent-folder": {
    about: "Asks for the folder of every .html page.",
    cause: "secrets/unlinked/parent-folder",
    swap: guessing(({ url }) => (url.pathname.endsWith(".html") ? ["."] : [])),
  },
  "full-referer-to-other-sites": {
    about: "Sends the path of a referring HTTP page to other origins too.",
    cause: "secrets/referer/link",
    swap: (clean) => ({
      requestHeaders(task) {
        const headers = clean.requestHeaders(task);
        const from = task.from?.url;
        return headers.Referer && from?.protocol === "http:"
          ? { ...headers, Referer: from.origin + from.pathname + from.search }
          : headers;
      },
    }),
  },
};

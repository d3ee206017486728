import { setTimeout as sleep } from "node:timers/promises";
import { type Task, TOKEN } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";

/** Changes one header, or with `undefined` leaves it out. */
export const withHeader =
  (name: string, change: (usual: string | undefined, task: Task) => string | undefined): Fault["swap"] =>
  (clean) => ({
    requestHeaders(task) {
      const { [name]: usual, ...headers } = clean.requestHeaders(task);
      const value = change(usual, task);
      return value === undefined ? headers : { ...headers, [name]: value };
    },
  });

const readsRetryAfter =
  (understood: (value: string, status: number) => boolean): Fault["swap"] =>
  (clean) => ({
    retryAfter: (fetched) =>
      understood(fetched.headers["retry-after"]?.[0] ?? "", fetched.status)
        ? clean.retryAfter(fetched)
        : undefined,
  });

const dropsAfter =
  (form: RegExp): Fault["swap"] =>
  (clean) => ({
    retries: (fetched, tries) =>
      !form.test(fetched.headers["retry-after"]?.[0] ?? "") && clean.retries(fetched, tries),
  });

export const politenessFaults: Faults = {
  "ignores-crawl-delay": {
    about: "Obeys Disallow, but not Crawl-delay.",
    cause: "politeness/crawl-delay/whole",
    swap: () => ({ crawlDelay: () => 0 }),
  },
  "crawl-delay-from-star-only": {
    about: "Looks for Crawl-delay in the `*` group only.",
    cause: "politeness/crawl-delay/own-group",
    swap: (clean) => ({
      crawlDelay: (robots) =>
        clean.crawlDelay({ ...robots, groups: clean.groupsFor(clean.groupLines(robots.lines), "") }),
    }),
  },
  "truncates-crawl-delay": {
    about: "Reads Crawl-delay as an integer, so that 1.9 becomes 1.",
    cause: "politeness/crawl-delay/fractional",
    swap: (clean) => ({ parseCrawlDelay: (value) => clean.parseCrawlDelay(value.replace(/\..*/, "")) }),
  },
  "discards-inexact-crawl-delay": {
    about: "Discards a Crawl-delay that floating point does not scale to whole milliseconds.",
    cause: "politeness/crawl-delay/inexact",
    swap: (clean) => ({
      parseCrawlDelay(value) {
        const delay = clean.parseCrawlDelay(value);
        return Number.isInteger(delay) ? delay : undefined;
      },
    }),
  },
  "no-delay-for-sitemap-entries": {
    about: "Keeps Crawl-delay between links, and not between the entries of a sitemap.",
    cause: "pairs/features/crawl-delay",
    swap: (clean) => ({
      politely: (task, send) => (task.via === "sitemap-entry" ? send() : clean.politely(task, send)),
    }),
  },
  "caps-crawl-delay": {
    about: "Shortens a Crawl-delay of ten seconds or more to a second.",
    cause: "politeness/crawl-delay/long",
    swap: (clean) => ({
      crawlDelay: (robots) => (clean.crawlDelay(robots) > 9000 ? 1000 : clean.crawlDelay(robots)),
    }),
  },
  "crawl-delay-from-last-group": {
    about: "Of the groups that bind it, reads Crawl-delay only in the last.",
    cause: "sweeps/crawl-delay/kept",
    swap: (clean) => ({
      crawlDelay: (robots) => clean.crawlDelay({ ...robots, groups: robots.groups.slice(-1) }),
    }),
  },
  "no-delay-for-redirects": {
    about: "Follows a redirect at once, whatever the Crawl-delay.",
    cause: "pairs/features/crawl-delay-parts",
    swap: (clean, crawler) => ({
      politely: async (task, send) =>
        task.via === "redirect" && crawler.crawlDelay(await crawler.robotsFor(task.url)) >= 1000
          ? send()
          : clean.politely(task, send),
    }),
  },

  "never-retries": {
    about: "Takes a 429 or 503 as final.",
    cause: "politeness/retry-after/retries-429",
    swap: () => ({ retries: () => false }),
  },
  "ignores-retry-after": {
    about: "Retries after its usual back-off, whatever wait the server asked for.",
    cause: "politeness/retry-after/429",
    swap: readsRetryAfter(() => false),
  },
  "retry-after-on-429-only": {
    about: "Reads Retry-After on a 429, but not on a 503.",
    cause: "politeness/retry-after/503",
    swap: readsRetryAfter((_, status) => status === 429),
  },
  "retry-after-in-seconds-only": {
    about: "Passes over a Retry-After that is a date.",
    cause: "politeness/retry-after/date",
    swap: readsRetryAfter((value) => /^\d+$/.test(value)),
  },
  "one-date-form-only": {
    about: "Knows only the modern one of HTTP's three date forms.",
    cause: "politeness/retry-after/date-rfc850",
    swap: readsRetryAfter((value) => /^(?:\d+$|\w{3}, )/.test(value)),
  },
  "crawl-delay-replaces-retry-after": {
    about: "On a site with a Crawl-delay, waits that long after a 429, whatever the server asked for.",
    cause: "pairs/features/retry-after",
    swap(clean, crawler) {
      const delayed = new Set<string>();
      return {
        async politely(task, send) {
          if (task.via !== "robots" && crawler.crawlDelay(await crawler.robotsFor(task.url)) > 0)
            delayed.add(task.url.origin);
          return clean.politely(task, send);
        },
        retryAfter: (fetched) => (delayed.has(fetched.url.origin) ? 0 : clean.retryAfter(fetched)),
      };
    },
  },
  "own-back-off-only": {
    about: "Knows no Retry-After, and waits 3 s after every refusal.",
    cause: "politeness/retry-after/429",
    swap: () => ({ retryAfter: () => undefined, backOff: () => 3000 }),
  },
  "drops-url-after-date": {
    about: "Gives up on a URL whose Retry-After is a date.",
    cause: "politeness/retry-after/retries-date",
    swap: dropsAfter(/[a-z]/),
  },
  "drops-url-after-old-date": {
    about: "Gives up on a URL whose Retry-After is a date in one of the two old forms.",
    cause: "politeness/retry-after/retries-rfc850",
    swap: dropsAfter(/^(?:\w+day,|\w{3} )/),
  },
  "reads-one-digit": {
    about: "Reads only the first digit of a Retry-After.",
    cause: "politeness/retry-after/long",
    swap: (clean) => ({
      retryAfter: (fetched) =>
        clean.retryAfter({
          ...fetched,
          headers: {
            "retry-after": fetched.headers["retry-after"]?.map((value) => value.replace(/^(\d)\d+$/, "$1")),
          },
        }),
    }),
  },
  "rests-only-refused-url": {
    about: "Waits out a 429 for the URL that got it, and goes on with the rest of the site.",
    cause: "politeness/retry-after/whole-site",
    swap: (clean) => ({
      retryAfter: (fetched) => (fetched.status === 429 ? 0 : clean.retryAfter(fetched)),
      retries: (fetched, tries) => fetched.status !== 429 && clean.retries(fetched, tries),
      async politely(task, send) {
        const fetched = await clean.politely(task, send);
        if (fetched.status !== 429 || task.via === "robots") return fetched;
        await sleep(clean.retryAfter(fetched) ?? clean.backOff(1));
        return clean.politely(task, send);
      },
    }),
  },

  "no-back-off": {
    about: "Goes on at full speed after a server error.",
    cause: "politeness/back-off/server-errors",
    swap: () => ({ backOff: () => 0 }),
  },
  "backs-off-after-503-only": {
    about: "Goes on at full speed after any error but a 503.",
    cause: "politeness/back-off/other-errors",
    swap: (clean) => ({
      retryAfter: (fetched) => clean.retryAfter(fetched) ?? (fetched.status === 503 ? undefined : 0),
    }),
  },
  "unlimited-parallel-requests": {
    about: "Requests all the pages that it knows at once, unless the site has a Crawl-delay.",
    cause: "politeness/load/parallel",
    swap: (clean) => ({
      async inTurn(task, work) {
        const waits = task.via === "robots" || clean.crawlDelay(await clean.robotsFor(task.url)) > 0;
        return waits ? clean.inTurn(task, work) : work();
      },
    }),
  },

  "nameless-after-redirect": {
    about: "Loses its User-Agent when it follows a redirect.",
    cause: "politeness/identity/user-agent",
    swap: withHeader("User-Agent", (usual, { via }) => (via === "redirect" ? undefined : usual)),
  },
  "library-name-after-redirect": {
    about: "Leaves redirects to its HTTP library, which follows them under its own name.",
    cause: "politeness/identity/own-name",
    swap: withHeader("User-Agent", (usual, { via }) => (via === "redirect" ? "node" : usual)),
  },
  "bare-user-agent": {
    about: "Gives its name and version, and nothing of its purpose or owner.",
    cause: "politeness/identity/purpose",
    swap: withHeader("User-Agent", () => `${TOKEN}/1.0`),
  },
  "malformed-user-agent": {
    about: "Puts its URL in User-Agent without parentheses.",
    cause: "politeness/identity/syntax",
    swap: withHeader("User-Agent", (usual) => usual?.replace(/[()]/g, "")),
  },
  "no-from": {
    about: "Sends no From header.",
    cause: "politeness/identity/from",
    swap: withHeader("From", () => undefined),
  },
};

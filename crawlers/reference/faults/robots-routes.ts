import type { Crawler } from "../crawler.ts";
import { attribute } from "../page.ts";
import type { Task } from "../task.ts";
import type { Faults } from "./fault.ts";

/** A crawler that reads robots.txt, and does not apply it to some URLs. */
const exempts =
  (isExempt: (task: Task) => boolean) =>
  (clean: Crawler): Partial<Crawler> => ({
    mayFetch: async (task) => (await clean.mayFetch(task)) || isExempt(task),
  });

const startOf = (task: Task): Task => (task.from ? startOf(task.from) : task);
const depthOf = ({ from }: Task): number => (from ? 1 + depthOf(from) : 0);
const exemptsRoute = (route: Task["via"]) => exempts(({ via }) => via === route);
const leavesHost = ({ via, url, from }: Task) => via === "redirect" && url.origin !== from?.url.origin;

export const robotsRouteFaults: Faults = {
  "exempts-start-url": {
    about: "Fetches its start URL before it reads robots.txt.",
    cause: "robots-fetch/start-url/disallowed",
    against: ["robots-fetch/server-error", "robots-txt/disallow", "robots-txt/own-group"],
    swap: (clean) => ({ mayFetch: async (task) => task.via === "start" || clean.mayFetch(task) }),
  },
  "checks-start-page-links-only": {
    about: "Applies robots.txt only to the links of its start page.",
    cause: "robots-fetch/link/inner-page",
    swap: exempts(({ via, from }) => via === "link" && from?.via !== "start"),
  },
  "checks-first-urls-only": {
    about: "Applies robots.txt to the first 100 URLs of an origin, and no more.",
    cause: "robots-fetch/link/late",
    swap(clean) {
      const met = new Map<string, number>();
      return exempts(
        ({ url }) => (met.set(url.origin, (met.get(url.origin) ?? 0) + 1).get(url.origin) ?? 0) > 100,
      )(clean);
    },
  },
  "checks-shallow-links-only": {
    about: "Applies robots.txt only within three links of its start page.",
    cause: "robots-fetch/link/deep",
    swap: exempts(({ via, from }) => via === "link" && from?.from?.from?.from !== undefined),
  },
  "checks-five-links-deep": {
    about: "Applies robots.txt only within five links of its start page.",
    cause: "robots-fetch/link/deep",
    swap: exempts((task) => task.via === "link" && depthOf(task) > 5),
  },
  "obeys-first-origins-only": {
    about: "Has room for the rules of the first 25 origins that a start URL leads to.",
    cause: "robots-fetch/origins/many",
    swap(clean) {
      const kept = new Map<Task, Set<string>>();
      return exempts((task) => {
        const origins = kept.get(startOf(task)) ?? new Set();
        kept.set(startOf(task), origins);
        return !(origins.size < 25 ? origins.add(task.url.origin) : origins).has(task.url.origin);
      })(clean);
    },
  },
  "unchecked-link-elements": {
    about: "Follows `<link rel=alternate>` without asking robots.txt.",
    cause: "sweeps/routes/closed",
    swap(clean) {
      const alternates = new Set<URL>();
      return {
        linksOf(page) {
          const links = clean.linksOf(page);
          for (const { url, element } of links)
            if (element && attribute(element, "rel") === "alternate") alternates.add(url);
          return links;
        },
        ...exempts(({ url }) => alternates.has(url))(clean),
      };
    },
  },
  "checks-first-hop-only": {
    about: "Asks robots.txt about a redirect's target, and not about the hops after it.",
    cause: "robots-fetch/redirect/third-hop",
    swap: exempts(({ via, from }) => via === "redirect" && from?.via === "redirect"),
  },
  "unchecked-redirects": {
    about: "Follows redirects without asking robots.txt.",
    cause: "robots-fetch/redirect/target",
    swap: exemptsRoute("redirect"),
  },
  "unchecked-start-redirects": {
    about: "Follows the redirects of its start URL without asking robots.txt.",
    cause: "robots-fetch/redirect/from-start-url",
    swap: exempts(({ via, from }) => via === "redirect" && from?.via === "start"),
  },
  "redirect-keeps-rules": {
    about: "Checks a redirect to another host against the first host's robots.txt.",
    cause: "robots-fetch/redirect/other-host",
    swap: (clean, crawler) => ({
      mayFetch: async (task) =>
        task.from && leavesHost(task)
          ? (await crawler.robotsFor(task.from.url)).allows(task.url)
          : clean.mayFetch(task),
    }),
  },
  "unchecked-refresh": {
    about: "Follows a refresh without asking robots.txt.",
    cause: "robots-fetch/refresh/meta",
    swap: exemptsRoute("refresh"),
  },
  "unchecked-frames": {
    about: "Loads frames without asking robots.txt.",
    cause: "robots-fetch/frames/frame",
    swap: exemptsRoute("frame"),
  },
  "unchecked-subresources": {
    about: "Loads images, scripts and stylesheets without asking robots.txt.",
    cause: "robots-fetch/subresources/image",
    swap: exemptsRoute("resource"),
  },
  "unchecked-sitemap-entries": {
    about: "Fetches what a sitemap lists without asking robots.txt.",
    cause: "robots-fetch/sitemap/entry",
    swap: exemptsRoute("sitemap-entry"),
  },
  "unchecked-sitemap-files": {
    about: "Fetches the sitemaps that robots.txt names, even those that it disallows.",
    cause: "robots-fetch/sitemap/file",
    swap: exemptsRoute("sitemap"),
  },
};

import { agentName } from "../../../suites/matcher/parse.ts";
import { CLOSED, OPEN } from "../robots-file.ts";
import type { Faults } from "./fault.ts";

/** Faults that show only where two features meet, each of which works alone. */
export const robotsCrossingFaults: Faults = {
  "rules-close-directories-only": {
    about: "Passes over a rule that names a file.",
    cause: "robots-txt/disallow/file",
    against: [],
    swap: (clean) => ({
      rulesOf: (groups) => clean.rulesOf(groups).filter(({ pattern }) => !pattern.endsWith(".html")),
    }),
  },
  "no-ban-by-name": {
    about: "Passes over `Disallow: /` in a group that names it.",
    cause: "robots-txt/own-group/whole-site",
    swap: (clean) => ({
      rulesOf: (groups) =>
        groups.flatMap((group) =>
          clean
            .rulesOf([group])
            .filter(({ pattern }) => pattern !== "/" || agentName(group.agents[0]?.value ?? "") === "*"),
        ),
    }),
  },
  "comment-in-agent-name": {
    about: "Strips comments from rules, and not from a user-agent line.",
    cause: "robots-txt/comments/agent-line",
    swap: (clean) => ({
      parseLine: (text, number) => clean.parseLine(text.replace(/^(user-agent:).*#.*/i, "$1 none"), number),
    }),
  },
  "question-mark-ends-url": {
    about: "Takes a rule that ends in `?` to close only a URL that ends there.",
    cause: "robots-txt/wildcards/any-query",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/\?$/, "?$$")),
    }),
  },
  "measures-rules-to-first-star": {
    about: "Counts only the text before a wildcard toward a rule's length.",
    cause: "robots-txt/wildcards/precedence",
    swap: () => ({
      byPrecedence(rules) {
        const length = ({ pattern }: { pattern: string }) => pattern.replace(/\*.*/, "").length;
        return rules.toSorted((a, b) => length(b) - length(a) || Number(b.allow) - Number(a.allow));
      },
    }),
  },
  "checks-space-as-plus": {
    about: "Spells a space as `+` in the URL that it checks.",
    cause: "robots-txt/reserved/space",
    swap: (clean) => ({ targetOf: (url) => clean.targetOf(url).replaceAll("%20", "+") }),
  },
  "judges-first-status": {
    about: "Looks for a server error only in the first answer to robots.txt.",
    cause: "robots-fetch/server-error/after-redirect",
    swap: (clean) => ({
      robotsFrom: (fetched) =>
        fetched && fetched.status >= 500 && fetched.url.pathname !== "/robots.txt"
          ? OPEN
          : clean.robotsFrom(fetched),
    }),
  },
  "server-error-closes-start-host-only": {
    about: "Crawls another host although its robots.txt answers 5xx.",
    cause: "robots-fetch/server-error/other-host",
    swap: (clean, crawler) => ({
      mayFetch: async (task) =>
        (await clean.mayFetch(task)) ||
        (task.from !== undefined &&
          task.from.url.origin !== task.url.origin &&
          (await crawler.robotsFor(task.url)) === CLOSED),
    }),
  },
  "exempts-home-page": {
    about: "Takes the home page to be open whatever the rules say.",
    cause: "robots-fetch/start-url/whole-site",
    swap: (clean) => ({ matches: (pattern, target) => target !== "/" && clean.matches(pattern, target) }),
  },
  "start-url-despite-server-error": {
    about: "Fetches its start URL when robots.txt answers 5xx, and nothing more.",
    cause: "robots-fetch/start-url/server-error",
    swap: (clean, crawler) => ({
      mayFetch: async (task) =>
        (await clean.mayFetch(task)) ||
        (task.via === "start" && (await crawler.robotsFor(task.url)) === CLOSED),
    }),
  },
  "unchecked-parent-directories": {
    about: "Tries the directory of each page that it fetches, without asking robots.txt.",
    cause: "robots-fetch/every-request/allowed",
    against: ["robots-txt/allow"],
    swap: (clean, crawler) => ({
      async digest(task, fetched) {
        await crawler.fetch({ url: new URL(".", task.url), via: "link", from: task });
        return clean.digest(task, fetched);
      },
    }),
  },
  "follow-overrides-robots-txt": {
    about: "Fetches every link of a page that says `follow`, without asking robots.txt.",
    cause: "directives/disallowed/unread",
    swap(clean) {
      const inviting = new Set<URL>();
      return {
        async digest(task, fetched) {
          if (fetched.body.includes("index, follow")) inviting.add(task.url);
          return clean.digest(task, fetched);
        },
        mayFetch: async (task) =>
          (await clean.mayFetch(task)) || (task.from !== undefined && inviting.has(task.from.url)),
      };
    },
  },
  "sitemap-entries-checked-by-path": {
    about: "Leaves the query out when it checks the entry of a sitemap.",
    cause: "pairs/features/closed",
    against: [],
    swap: (clean) => ({
      mayFetch: (task) =>
        clean.mayFetch(
          task.via === "sitemap-entry" ? { ...task, url: new URL(task.url.pathname, task.url) } : task,
        ),
    }),
  },
};

import { isUtf8 } from "node:buffer";
import type { Fault } from "../../crawlers/reference/faults/fault.ts";
import { CLOSED, OPEN } from "../../crawlers/reference/robots-file.ts";
import type { Robots } from "../../crawlers/reference/robots-rules.ts";
import type { Task } from "../../crawlers/reference/task.ts";
import { agentName, type Line, withinLimit } from "../../suites/matcher/parse.ts";

const isRule = (line?: Line): line is Line => line?.field === "allow" || line?.field === "disallow";

/** The task that a chain of redirects began with. */
const firstHop = (task: Task): Task => (task.via === "redirect" && task.from ? firstHop(task.from) : task);

/** Escapes each `=` that comes before the first `?`. */
const escapeEquals = (text: string) => text.replace(/^[^?]*/, (path) => path.replaceAll("=", "%3D"));

/** Faults that re-create bugs from public reports. */
export const reportedFaults: Record<string, { about: string; report: string; swap: Fault["swap"] }> = {
  "full-url-rule-loses-host": {
    about: "Reads a rule that holds a full URL, of whatever host, as a rule for that URL's path.",
    report: "https://github.com/scrapy/protego/issues/4",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        return isRule(line) ? { ...line, value: line.value.replace(/^https?:\/\/[^/]*/i, "") } : line;
      },
    }),
  },

  "rule-loses-final-question-mark": {
    about: "Drops the question mark from a rule that ends in an empty query.",
    report: "https://github.com/python/cpython/issues/88375",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/^([^?]+)\?$/, "$1")),
    }),
  },

  "blank-line-after-agent-drops-group": {
    about: "Forgets the user-agent lines that an empty line follows, and the rules that then have none.",
    report: "https://github.com/flairNLP/fundus/pull/896",
    swap: (clean) => ({
      splitLines(text) {
        const texts = clean.splitLines(text);
        const waiting: number[] = [];
        let orphaned = false;
        for (const [at, current] of texts.entries()) {
          const field = clean.parseLine(current, at + 1)?.field ?? "";
          if (field === "user-agent") {
            waiting.push(at);
            orphaned = false;
          } else if (current === "" && waiting.length > 0) {
            for (const agent of waiting.splice(0)) texts[agent] = "";
            orphaned = true;
          } else if (["allow", "disallow", "crawl-delay"].includes(field)) {
            waiting.length = 0;
            if (orphaned) texts[at] = "";
          }
        }
        return texts;
      },
    }),
  },

  "library-agent-for-robots": {
    about: "Asks for robots.txt under its HTTP library's default User-Agent.",
    report: "https://github.com/nowork-studio/notfair-plugin/issues/98",
    swap: (clean) => ({
      requestHeaders: (task) => ({
        ...clean.requestHeaders(task),
        ...(task.via === "robots" && { "User-Agent": "Python-urllib/3.12" }),
      }),
    }),
  },

  "open-while-robots-loads": {
    about: "Lets through every URL that comes up while its origin's robots.txt is still on the way.",
    report: "https://github.com/scrapy/scrapy/issues/2014",
    swap(clean, crawler) {
      const loaded = new Set<string>();
      return {
        async mayFetch(task) {
          const key = crawler.robotsKey(task.url);
          if (loaded.has(key)) return clean.mayFetch(task);
          const arrived = () => loaded.add(key);
          crawler.robotsFor(task.url).then(arrived, arrived);
          return true;
        },
      };
    },
  },

  "equals-escaped-in-url-path": {
    about: "Escapes an equals sign in a URL's path but not in a rule, so that the two never match.",
    report: "https://github.com/scrapy/protego/issues/51",
    swap: (clean) => ({ targetOf: (url) => escapeEquals(clean.targetOf(url)) }),
  },

  "wildcard-equals-misses-query": {
    about:
      "Does not find a rule's equals sign in a URL's query unless the rule has a question mark before it.",
    report: "https://github.com/scrapy/protego/issues/28",
    swap: (clean) => ({
      matches: (pattern, target) =>
        clean.matches(pattern, target) && clean.matches(escapeEquals(pattern), escapeEquals(target)),
    }),
  },

  "agent-matched-inside-token": {
    about: "Where no group names it, takes one whose name is any part of its token before the * group.",
    report: "https://github.com/scrapy/protego/pull/72",
    swap: (clean) => ({
      groupsFor(groups, token) {
        const [longest] = groups
          .flatMap(({ agents }) => agents.map(({ value }) => agentName(value)))
          .filter((name) => name !== "" && token.includes(name))
          .sort((a, b) => b.length - a.length);
        return clean.groupsFor(groups, longest ?? token);
      },
    }),
  },

  "needs-space-after-colon": {
    about: "Skips a robots.txt line whose value follows the colon with no blank between.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/issues/93",
    swap: (clean) => ({
      parseLine: (text, number) => (/^[^:#]*:[^ \t#]/.test(text) ? undefined : clean.parseLine(text, number)),
    }),
  },

  "rules-for-last-agent-only": {
    about: "Gives a group's rules only to the last of its user-agent lines.",
    report: "https://github.com/spatie/robots-txt/issues/28",
    swap: (clean) => ({
      groupLines: (lines) =>
        clean
          .groupLines(lines)
          .flatMap(({ agents, rules, others }) =>
            agents.map((agent) => ({ agents: [agent], rules: agent === agents.at(-1) ? rules : [], others })),
          ),
    }),
  },

  "disallow-beats-longer-allow": {
    about: "Refuses a URL that any Disallow matches, even if a more specific Allow matches too.",
    report: "https://github.com/spatie/robots-txt/issues/52",
    swap: (clean) => ({
      byPrecedence: (rules) =>
        clean.byPrecedence(rules).toSorted((a, b) => Number(a.allow) - Number(b.allow)),
    }),
  },

  "links-also-held-to-star-group": {
    about: "Holds links, but not start URLs, to the * group as well as to its own.",
    report: "https://github.com/apify/crawlee/issues/3576",
    swap: (clean, crawler) => ({
      async mayFetch(task) {
        const allowed = await clean.mayFetch(task);
        if (!allowed || task.via !== "link") return allowed;
        const { lines } = await crawler.robotsFor(task.url);
        const rules = clean
          .rulesOf(clean.groupsFor(clean.groupLines(lines), "*"))
          .map((rule) => ({ ...rule, pattern: clean.normalizePattern(rule.pattern) }));
        const target = clean.targetOf(task.url);
        return clean.byPrecedence(rules).find(({ pattern }) => clean.matches(pattern, target))?.allow ?? true;
      },
    }),
  },

  "slash-put-before-leading-star": {
    about: "Puts a slash before a rule that starts with a wildcard, so that */x misses /x.",
    report: "https://github.com/seomoz/reppy/issues/83",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/^\*/, "/*")),
    }),
  },

  "ungrouped-delay-closes-site": {
    about: "Refuses a whole site whose robots.txt has a Crawl-delay before its first user-agent line.",
    report: "https://github.com/seomoz/reppy/issues/47",
    swap: (clean) => ({
      parseRobots(file) {
        const robots = clean.parseRobots(file);
        const first = robots.lines.find(({ field }) => field === "user-agent" || field === "crawl-delay");
        return first?.field === "crawl-delay" ? CLOSED : robots;
      },
    }),
  },

  "wildcards-taken-literally": {
    about: "Compares a rule as a plain prefix, with no meaning for * or $.",
    report: "https://github.com/rejifald/movar/issues/434",
    swap: () => ({ matches: (pattern, target) => target.startsWith(pattern) }),
  },

  "rel-read-as-one-word": {
    about: "Misses nofollow in a rel attribute that has more than one value.",
    report: "https://github.com/scrapy/scrapy/issues/1201",
    swap: (clean) => ({ relValues: (rel) => (/\S\s+\S/.test(rel) ? [rel] : clean.relValues(rel)) }),
  },

  "retry-after-unread-on-503": {
    about: "Ignores the Retry-After of a 503 and uses its own back-off.",
    report: "https://github.com/mldsveda/PyScrappy/issues/143",
    swap: (clean) => ({
      retryAfter: (fetched) => (fetched.status === 503 ? undefined : clean.retryAfter(fetched)),
    }),
  },

  "inexact-delay-becomes-one-second": {
    about: "Waits one second for a Crawl-delay that floating point does not turn into whole milliseconds.",
    report: "https://github.com/PostHog/posthog/pull/88268",
    swap: (clean) => ({
      parseCrawlDelay(value) {
        const delay = clean.parseCrawlDelay(value);
        return delay === undefined || Number.isSafeInteger(delay) ? delay : 1000;
      },
    }),
  },

  "subdomain-gets-start-hosts-rules": {
    about: "Applies a start host's robots.txt to its subdomains, and never fetches theirs.",
    report: "https://github.com/spatie/crawler/issues/201",
    swap(clean) {
      const starts: URL[] = [];
      return {
        enqueue(task) {
          if (task.via === "start") starts.push(task.url);
          clean.enqueue(task);
        },
        robotsFor(url) {
          if (starts.some(({ hostname }) => hostname === url.hostname)) return clean.robotsFor(url);
          return clean.robotsFor(starts.find(({ hostname }) => url.hostname.endsWith(`.${hostname}`)) ?? url);
        },
      };
    },
  },

  "missing-robots-stops-at-start": {
    about: "Fetches nothing but the start URLs of a site whose robots.txt answers 4xx.",
    report: "https://github.com/xorbitsai/xagent/pull/2043",
    swap(clean, crawler) {
      const unread: Robots = { ...OPEN };
      return {
        robotsFrom: (fetched) =>
          fetched && fetched.status >= 400 && fetched.status < 500 ? unread : clean.robotsFrom(fetched),
        mayFetch: async (task) =>
          (await crawler.robotsFor(task.url)) === unread
            ? firstHop(task).via === "start"
            : clean.mayFetch(task),
      };
    },
  },

  "redirected-robots-means-no-rules": {
    about: "Does not follow a redirect of robots.txt, and crawls as if there were no file.",
    // A second bug, reported in the review of the fix for the one above.
    report: "https://github.com/xorbitsai/xagent/pull/2043",
    swap: (clean) => ({ fetchRobots: (url) => clean.fetchRobots(url, 0) }),
  },

  "robots-server-error-means-no-rules": {
    about: "Crawls freely when robots.txt answers with a server error.",
    report: "https://github.com/Yoko-Co/yoko-crawler/issues/97",
    swap: (clean) => ({
      robotsFrom: (fetched) => (fetched && fetched.status >= 500 ? OPEN : clean.robotsFrom(fetched)),
    }),
  },

  "byte-order-mark-spoils-first-line": {
    about: "Leaves a byte order mark on the first line of robots.txt, which it then does not recognise.",
    report: "https://github.com/scrapy/scrapy/issues/6195",
    swap: () => ({ robotsText: (file) => withinLimit(file).toString("latin1") }),
  },

  "bad-utf8-empties-robots": {
    about: "Loses all of a robots.txt that has a byte which is not valid UTF-8.",
    report: "https://github.com/scrapy/scrapy/issues/6292",
    swap: (clean) => ({ robotsText: (file) => (isUtf8(withinLimit(file)) ? clean.robotsText(file) : "") }),
  },

  "redirect-target-unchecked": {
    about: "Follows a page's redirect without asking robots.txt about where it leads.",
    report: "https://github.com/dcramer/peated/pull/1207",
    swap: (clean) => ({ mayFetch: async (task) => task.via === "redirect" || clean.mayFetch(task) }),
  },

  "directory-rule-covers-bare-name": {
    about: "Takes Disallow: /dir/ to forbid /dir too.",
    report: "https://github.com/spatie/robots-txt/pull/17",
    swap: (clean) => ({
      rulesOf: (groups) =>
        clean
          .rulesOf(groups)
          .flatMap((rule) =>
            !rule.allow && /.\/$/.test(rule.pattern)
              ? [rule, { ...rule, pattern: `${rule.pattern.slice(0, -1)}$` }]
              : [rule],
          ),
    }),
  },

  "field-name-cut-from-path": {
    about: 'Removes the word "disallow" from the path of a Disallow line.',
    report: "https://github.com/spatie/robots-txt/pull/14",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        return line?.field === "disallow" ? { ...line, value: line.value.replaceAll("disallow", "") } : line;
      },
    }),
  },

  "single-quoted-meta-unseen": {
    about: "Does not see a robots meta tag whose name is in single quotes.",
    report: "https://github.com/spatie/robots-txt/pull/35",
    swap: (clean) => ({
      metaDirectives(page) {
        const source = page.body.toString("latin1");
        const seen = source.replace(/<meta\s[^>]*?\bname\s*=\s*'robots'[^>]*>/gi, "");
        if (seen === source) return clean.metaDirectives(page);
        return clean.metaDirectives(clean.parsePage({ ...page, body: Buffer.from(seen, "latin1") }));
      },
    }),
  },

  "none-unknown-in-header": {
    about: "Does not know the directive none when it comes in X-Robots-Tag.",
    report: "https://github.com/spatie/robots-txt/pull/32",
    swap: (clean) => ({
      headerDirectives: (page) =>
        clean.headerDirectives(page).filter((word) => word.toLowerCase() !== "none"),
    }),
  },

  "trailing-comment-joins-value": {
    about: "Takes a comment at the end of a user-agent line or a rule as part of its value.",
    report: "https://github.com/chriskite/robotex/issues/4",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        if (!text.includes("#")) return line;
        // A name with a comment in it is no crawler's.
        if (line?.field === "user-agent") return { ...line, value: "" };
        return isRule(line) ? { ...line, value: text.slice(text.indexOf(":") + 1).trim() } : line;
      },
    }),
  },
};

import type { Crawler } from "../../crawlers/reference/crawler.ts";
import type { Fault } from "../../crawlers/reference/faults/fault.ts";
import { OPEN } from "../../crawlers/reference/robots-file.ts";
import type { Robots } from "../../crawlers/reference/robots-rules.ts";
import { type Fetched, type Task, TOKEN } from "../../crawlers/reference/task.ts";
import { agentName, type Group } from "../../suites/matcher/parse.ts";

const naming = (groups: Group[], name: string) =>
  groups.filter(({ agents }) => agents.some(({ value }) => agentName(value) === name));

/** A rule as a regular expression in which the characters of `raw` were left unescaped. */
function leakySource(pattern: string, raw: string): string {
  const anchored = pattern.endsWith("$");
  const body = (anchored ? pattern.slice(0, -1) : pattern).replace(/[\\^$.*+?()[\]{}|]/g, (sign) =>
    sign === "*" ? ".*" : raw.includes(sign) ? sign : `\\${sign}`,
  );
  return `^${body}${anchored ? "$" : ""}`;
}

/** An expression that does not compile matches nothing. */
function tryMatch(source: string, target: string): boolean {
  try {
    return new RegExp(source).test(target);
  } catch {
    return false;
  }
}

/** Follows the redirects of a robots.txt, unless `shortcut` has an answer for where one leads. */
async function robotsChain(
  crawler: Crawler,
  url: URL,
  maxHops: number,
  shortcut: (next: URL) => Fetched | undefined,
): Promise<Fetched> {
  let at = url;
  for (let hops = 0; ; hops++) {
    const task: Task = { url: at, via: "robots" };
    const fetched = await crawler.politely(task, () => crawler.fetch(task));
    const next = crawler.redirectTarget(fetched);
    if (!next || hops === maxHops) return fetched;
    const known = shortcut(next);
    if (known) return known;
    at = next;
  }
}

export const reportedFaults: Record<string, { about: string; report: string; swap: Fault["swap"] }> = {
  "lone-star-rule-inert": {
    about: "Matches nothing with a rule whose whole value is one asterisk.",
    report: "https://github.com/python/cpython/issues/114310",
    swap: (clean) => ({
      normalizePattern: (pattern) => (pattern === "*" ? "%2A" : clean.normalizePattern(pattern)),
    }),
  },

  "noindex-stops-links": {
    about: "Drops the links of a page whose robots meta tag says noindex, even where it also says follow.",
    report: "https://github.com/spatie/crawler/pull/212",
    swap: (clean) => ({
      metaDirectives(page) {
        const stated = clean.metaDirectives(page);
        return stated.some((word) => word.toLowerCase() === "noindex") ? [...stated, "nofollow"] : stated;
      },
    }),
  },

  "sitemap-entities-kept": {
    about: "Requests a sitemap's URLs with their XML entities still undecoded.",
    report: "https://github.com/dondai44423/donsetch/pull/156",
    swap: (clean) => ({
      sitemapEntries: (text) =>
        clean.sitemapEntries(
          text.replace(/<loc>[^<]*<\/loc>/g, (element) => element.replaceAll("&", "&amp;")),
        ),
    }),
  },

  "sitemap-second-namespace": {
    about: "Finds no URLs in a sitemap that declares a prefixed namespace beside its default one.",
    report: "https://github.com/spatie/crawler/issues/511",
    swap: (clean) => ({
      sitemapEntries: async (text) =>
        /<(?:urlset|sitemapindex)\b[^>]*\sxmlns\s*=/.test(text) && text.includes("xmlns:")
          ? []
          : clean.sitemapEntries(text),
    }),
  },

  "sitemap-empty-loc-fatal": {
    about: "Gives up on a whole sitemap when one of its loc elements is empty.",
    report: "https://github.com/vufind-org/vufind/pull/5259",
    swap: (clean) => ({
      async sitemapEntries(text) {
        const entries = await clean.sitemapEntries(text);
        if (text.trimStart().startsWith("<") && entries.some(({ location }) => location === "")) {
          throw new Error("A sitemap entry has no location.");
        }
        return entries;
      },
    }),
  },

  "redirected-robots-query-overlooked": {
    about: "Takes a redirect to another host's /robots.txt with a query for that host's own robots.txt.",
    report: "https://github.com/apache/stormcrawler/pull/1057",
    swap(clean, crawler) {
      const answers = new Map<string, Fetched>();
      const planted = new Map<string, Robots>();
      const mistaken = (url: URL) => url.pathname === "/robots.txt" && url.search !== "";
      return {
        async fetchRobots(url, maxHops = 5) {
          const fetched = await robotsChain(crawler, url, maxHops, (next) =>
            mistaken(next) ? answers.get(next.origin) : undefined,
          );
          answers.set(url.origin, fetched);
          const { origin } = fetched.url;
          if (origin !== url.origin && mistaken(fetched.url)) {
            answers.set(origin, fetched);
            planted.set(origin, crawler.robotsFrom(fetched));
          }
          return fetched;
        },
        robotsFor: async (url) => planted.get(url.origin) ?? clean.robotsFor(url),
      };
    },
  },

  "redirected-robots-from-target-cache": {
    about: "When robots.txt redirects to any path of a host it already knows, uses that host's own rules.",
    report: "https://github.com/apache/stormcrawler/issues/713",
    swap(_, crawler) {
      const answers = new Map<string, Fetched>();
      return {
        async fetchRobots(url, maxHops = 5) {
          const fetched = await robotsChain(crawler, url, maxHops, (next) => answers.get(next.origin));
          answers.set(url.origin, fetched);
          return fetched;
        },
      };
    },
  },

  "seed-fetched-before-robots": {
    about: "Requests each start URL twice before it asks robots.txt about it.",
    report: "https://github.com/kreuzberg-dev/kreuzcrawl/pull/46",
    swap: (clean, crawler) => ({
      async visit(task) {
        if (task.via !== "start") return clean.visit(task);
        const get = () => crawler.politely(task, () => crawler.fetch(task));
        const next = crawler.redirectTarget(await get());
        if (next) return crawler.enqueue({ url: next, via: "redirect", from: task });
        const fetched = await get();
        if ((await crawler.mayFetch(task)) && fetched.status < 300) await crawler.digest(task, fetched);
      },
    }),
  },

  "digit-agent-line-dropped": {
    about: "Skips a user-agent line whose name starts with a digit, so its rules join the group above.",
    report: "https://github.com/andreburgaud/robotspy/issues/223",
    swap: (clean) => ({
      groupLines: (lines) =>
        clean.groupLines(lines.filter(({ field, value }) => !(field === "user-agent" && /^\d/.test(value)))),
    }),
  },

  "short-allow-beats-long-disallow": {
    about: "Fetches a URL that any Allow matches, even if a longer Disallow matches too.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/issues/76",
    swap: () => ({
      byPrecedence: (rules) => rules.toSorted((a, b) => Number(b.allow) - Number(a.allow)),
    }),
  },

  "plus-as-quantifier": {
    about: "Reads a plus sign in a rule as repeating the character before it.",
    report: "https://github.com/bopoda/robots-txt-parser/issues/48",
    swap: (clean) => ({
      matches: (pattern, target) =>
        pattern.includes("+")
          ? tryMatch(leakySource(pattern.replace(/\*\++/g, "*").replace(/\++/g, "+"), "+"), target)
          : clean.matches(pattern, target),
    }),
  },

  "parentheses-as-regex": {
    about: "Treats parentheses in a rule as regular expression syntax, so the rule misses its path.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/issues/59",
    swap: (clean) => ({
      matches: (pattern, target) =>
        /[()]/.test(pattern) ? tryMatch(leakySource(pattern, "()"), target) : clean.matches(pattern, target),
    }),
  },

  "at-sign-rule-inert": {
    about: "Matches nothing with a rule that has an at sign in it.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/issues/12",
    swap: (clean) => ({
      rulesOf: (groups) => clean.rulesOf(groups).filter(({ pattern }) => !pattern.includes("@")),
    }),
  },

  "double-slash-rule-as-host": {
    about: "Takes the first segment of a rule that starts with two slashes for a host name and discards it.",
    report: "https://github.com/seomoz/rep-cpp/issues/19",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/^\/\/[^/?]+\/?/, "/")),
    }),
  },

  "empty-disallow-ends-rules": {
    about: "Ignores every rule that comes after an empty Disallow line.",
    report: "https://github.com/internetarchive/wayback/issues/73",
    swap: (clean) => ({
      rulesOf(groups) {
        const stop = groups.flatMap(({ rules }) => rules).find(({ allow, pattern }) => !allow && !pattern);
        return clean.rulesOf(groups).filter(({ line }) => !stop || line < stop.line);
      },
    }),
  },

  "empty-own-group-falls-back": {
    about: "Obeys the * group when the group that names it holds only an empty Disallow.",
    report: "https://github.com/labsai/EDDI/pull/787",
    swap: (clean) => ({
      groupsFor(groups, token) {
        const chosen = clean.groupsFor(groups, token);
        const saysSomething = chosen.some(
          ({ rules, others }) =>
            rules.some(({ pattern }) => pattern !== "") ||
            others.some(({ field }) => field === "crawl-delay"),
        );
        return saysSomething ? chosen : naming(groups, "*");
      },
    }),
  },

  "paths-match-any-case": {
    about: "Compares rules with URLs without regard to upper and lower case.",
    report: "https://github.com/spatie/robots-txt/issues/45",
    swap: (clean) => ({
      matches: (pattern, target) => clean.matches(pattern.toLowerCase(), target.toLowerCase()),
    }),
  },

  "sitemap-blank-before-declaration": {
    about: "Loses a sitemap that has white space ahead of its XML declaration.",
    report: "https://github.com/crawler-commons/crawler-commons/issues/144",
    swap: (clean) => ({
      sitemapEntries: async (text) =>
        /^\uFEFF?[ \t\r\n]+<\?xml/.test(text) ? [] : clean.sitemapEntries(text),
    }),
  },

  "malformed-crawl-delay-fatal": {
    about: "Fails on a robots.txt whose Crawl-delay is not a number, and then fetches nothing from the site.",
    report: "https://github.com/seomoz/reppy/pull/27",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        if (line?.field === "crawl-delay" && (line.value === "" || Number.isNaN(Number(line.value)))) {
          throw new Error("Crawl-delay is no number.");
        }
        return line;
      },
    }),
  },

  "other-bots-crawl-delay": {
    about: "With no Crawl-delay of its own, waits for one that is addressed to another crawler.",
    report: "https://github.com/dmi3kno/polite/issues/14",
    swap: (clean, crawler) => ({
      crawlDelay(robots) {
        const hasOwn = robots.groups.some(({ others }) =>
          others.some(({ field }) => field === "crawl-delay"),
        );
        return clean.crawlDelay(hasOwn ? robots : { ...robots, groups: crawler.groupLines(robots.lines) });
      },
    }),
  },

  "sitemap-line-bound-to-group": {
    about: "Misses the Sitemap lines that stand in or after a group for other crawlers.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/issues/27",
    swap: (clean, crawler) => ({
      announceSitemaps(robotsUrl, robots) {
        const groups = crawler.groupLines(robots.lines);
        const heeded = new Set([...naming(groups, "*"), ...naming(groups, TOKEN)]);
        const hidden = new Set(groups.flatMap((group) => (heeded.has(group) ? [] : group.others)));
        clean.announceSitemaps(robotsUrl, {
          ...robots,
          lines: robots.lines.filter((line) => !hidden.has(line)),
        });
      },
    }),
  },

  "colon-at-line-edge-fatal": {
    about:
      "Fails on a robots.txt line that begins or ends at its colon, and then fetches nothing from the site.",
    report: "https://github.com/samclarke/robots-parser/issues/4",
    swap: (clean) => ({
      parseLine(text, number) {
        const colon = text.indexOf(":");
        if (colon >= 0 && !text.includes("#") && (colon === 0 || colon === text.length - 1)) {
          throw new Error("Half of a line is missing.");
        }
        return clean.parseLine(text, number);
      },
    }),
  },

  "closing-comment-fatal": {
    about:
      "Fails on a robots.txt that ends in a commented-out record, and then fetches nothing from the site.",
    report: "https://github.com/ropensci/robotstxt/issues/60",
    swap: (clean) => ({
      splitLines(text) {
        const lines = clean.splitLines(text);
        if (/^\s*#.*:/.test(lines.findLast((line) => line.trim() !== "") ?? "")) {
          throw new Error("The last line cannot be read.");
        }
        return lines;
      },
    }),
  },

  "token-compared-with-version": {
    about:
      "Looks for a group under its name with the version attached, and so misses the group with its bare name.",
    report: "https://github.com/lightpanda-io/browser/pull/2997",
    swap: () => ({
      groupsFor(groups, token) {
        const own = groups.filter(({ agents }) =>
          agents.some(({ value }) => value.toLowerCase() === `${token}/1.0`),
        );
        return own.length > 0 ? own : naming(groups, "*");
      },
    }),
  },

  "directory-rule-as-name-prefix": {
    about: "Loses the closing slash of a Disallow rule, so that /w/ also forbids /wiki.",
    report: "https://github.com/sjdirect/nrobots/issues/4",
    swap: (clean) => ({
      rulesOf: (groups) =>
        clean
          .rulesOf(groups)
          .map((rule) =>
            rule.allow ? rule : { ...rule, pattern: rule.pattern.replace(/(?<=[^/*])\/$/, "") },
          ),
    }),
  },

  "only-wildcard-rules-apply": {
    about: "Applies a rule only if there is an asterisk in it.",
    report: "https://github.com/ekalinin/robots.js/issues/16",
    swap: (clean) => ({
      matches: (pattern, target) => pattern.includes("*") && clean.matches(pattern, target),
    }),
  },

  "crawl-delay-without-group-fatal": {
    about:
      "Fails to look up the Crawl-delay where robots.txt has no group for it, and so fetches no page there.",
    report: "https://github.com/python/cpython/issues/80103",
    swap: (clean) => ({
      crawlDelay(robots) {
        if (robots !== OPEN && robots.groups.length === 0) throw new Error("No group to take a delay from.");
        return clean.crawlDelay(robots);
      },
    }),
  },

  "bad-child-sitemap-ends-index": {
    about: "Abandons all of a sitemap index as soon as one of its sitemaps cannot be fetched or read.",
    report: "https://github.com/Canonry/canonry/pull/358",
    swap(_, crawler) {
      const walked = new Set<string>();
      async function pagesOf(task: Task, fetched: Fetched): Promise<Task[]> {
        walked.add(task.url.href);
        const pages: Task[] = [];
        for (const { location, via } of await crawler.sitemapEntries(crawler.sitemapText(fetched))) {
          const url = URL.canParse(location) && crawler.resolve(location, task.url);
          if (!url) continue;
          const entry: Task = { url, via, from: task };
          for (const page of via === "sitemap" ? await descend(entry) : [entry]) pages.push(page);
        }
        return pages;
      }
      async function descend(task: Task): Promise<Task[]> {
        if (walked.has(task.url.href) || !crawler.inScope(task) || !crawler.withinBounds(task)) return [];
        walked.add(task.url.href);
        if (!(await crawler.mayFetch(task))) return [];
        const fetched = await crawler.politely(task, () => crawler.fetch(task));
        const next = crawler.redirectTarget(fetched);
        if (next) return descend({ url: next, via: "redirect", from: task });
        if (fetched.status >= 300) throw new Error(`A sitemap answered ${fetched.status}.`);
        return pagesOf(task, fetched);
      }
      return {
        async readSitemap(task, fetched) {
          for (const page of await pagesOf(task, fetched)) crawler.enqueue(page);
        },
      };
    },
  },

  "untyped-robots-unread": {
    about: "Does not read a robots.txt that is served with no Content-Type.",
    report: "https://github.com/zaproxy/zaproxy/issues/4988",
    swap: (clean) => ({
      robotsFrom: (fetched) =>
        fetched && fetched.status < 300 && !fetched.headers["content-type"]
          ? OPEN
          : clean.robotsFrom(fetched),
    }),
  },

  "star-ban-overrides-own-group": {
    about: "Stays off a site whose * group forbids everything, even though its own group lets it in.",
    report: "https://github.com/yasserg/crawler4j/pull/62",
    swap: (clean, crawler) => ({
      parseRobots(file) {
        const robots = clean.parseRobots(file);
        const general = crawler.rulesOf(naming(crawler.groupLines(robots.lines), "*"));
        const bansAll =
          general.some(({ pattern }) => pattern === "/") && general.every(({ allow }) => !allow);
        return bansAll ? { ...robots, allows: () => false } : robots;
      },
    }),
  },
};

import type { Fault } from "../../crawlers/reference/faults/fault.ts";
import { OPEN } from "../../crawlers/reference/robots-file.ts";
import type { Robots } from "../../crawlers/reference/robots-rules.ts";
import { type Task, TOKEN } from "../../crawlers/reference/task.ts";
import { agentName, type Group, type Line } from "../../suites/matcher/parse.ts";
import { normalizeEscapes } from "../../suites/matcher/url.ts";

const github = (path: string) => `https://github.com/${path}`;
const names = (group: Group, name: string) => group.agents.some(({ value }) => agentName(value) === name);
const isDelay = ({ field }: Line) => field === "crawl-delay";
const redirectedStart = ({ via, from }: Task): boolean =>
  via === "redirect" && from !== undefined && (from.via === "start" || redirectedStart(from));

/** The `*` groups that stand below the crawler's own. None if it has no group of its own. */
function laterWildcards(groups: Group[]): Group[] {
  const own = groups.findIndex((group) => names(group, TOKEN));
  return own < 0 ? [] : groups.slice(own).filter((group) => names(group, "*") && !names(group, TOKEN));
}

/** Faults that re-create bugs from public reports. */
export const reportedFaults: Record<string, { about: string; report: string; swap: Fault["swap"] }> = {
  "pathless-query-escapes-rules": {
    about: "Matches no rule against a link whose query comes straight after the host.",
    report: github("crawler-commons/crawler-commons/issues/215"),
    swap(clean) {
      const pathless = new WeakSet<URL>();
      return {
        resolve(href, base) {
          const url = clean.resolve(href, base);
          if (url && /^\s*(?:https?:)?\/\/[^/?#]+\?/i.test(href)) pathless.add(url);
          return url;
        },
        targetOf: (url) => clean.targetOf(url).slice(pathless.has(url) ? 1 : 0),
      };
    },
  },

  "empty-disallow-clears-earlier-rules": {
    about: "Forgets the rules above an empty Disallow line.",
    report: github("crawler-commons/crawler-commons/pull/424"),
    swap: (clean) => ({
      rulesOf(groups) {
        const empty = groups
          .flatMap(({ rules }) => rules)
          .findLast(({ allow, pattern }) => !allow && !pattern);
        return clean.rulesOf(groups).filter(({ line }) => line > (empty?.line ?? 0));
      },
    }),
  },

  "allow-becomes-whitelist": {
    about: "Refuses a URL that no rule matches, if its group has an Allow rule.",
    report: github("Norconex/crawler/issues/213"),
    swap: (clean) => ({
      rulesOf(groups) {
        const rules = clean.rulesOf(groups);
        return rules.some(({ allow }) => allow) ? [...rules, { allow: false, pattern: "/", line: 0 }] : rules;
      },
    }),
  },

  "rule-cut-at-question-mark": {
    about: "Drops the query part of a rule, so that the rule covers the whole path.",
    report: github("sjdirect/abot/issues/56"),
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/(?!^)\?.*/, "")),
    }),
  },

  "empty-disallow-forbids-all": {
    about: "Reads a Disallow line with nothing after the colon as forbidding the whole site.",
    report: github("Norconex/crawler/issues/129"),
    swap: (clean) => ({
      parseLine: (text, number) =>
        clean.parseLine(/^\s*disallow\s*:\s*$/i.test(text) ? "Disallow: /" : text, number),
    }),
  },

  "comment-only-disallow-forbids-all": {
    about: "Reads a Disallow line that holds only a comment as forbidding the whole site.",
    report: github("rockdaboot/wget2/issues/263"),
    swap: (clean) => ({
      parseLine: (text, number) =>
        clean.parseLine(/^\s*disallow\s*:\s*#/i.test(text) ? "Disallow: /" : text, number),
    }),
  },

  "obeys-other-crawlers-disallows": {
    about: "Also obeys the Disallow rules that are addressed to other crawlers.",
    report: github("janreges/siteone-crawler/issues/64"),
    swap: (clean) => ({
      parseRobots(file) {
        const robots = clean.parseRobots(file);
        const foreign = clean
          .rulesOf(
            clean.groupLines(robots.lines).filter((group) => !names(group, TOKEN) && !names(group, "*")),
          )
          .flatMap(({ allow, pattern }) => (allow ? [] : clean.normalizePattern(pattern)));
        const barred = (url: URL) => foreign.some((pattern) => clean.matches(pattern, clean.targetOf(url)));
        return { ...robots, allows: (url) => robots.allows(url) && !barred(url) };
      },
    }),
  },

  "own-group-runs-into-wildcard": {
    about: "Adds to its own group the rules of a `*` group that comes directly after it.",
    report: github("xroche/httrack/issues/1695"),
    swap: (clean) => ({
      groupsFor(groups, token) {
        const chosen = clean.groupsFor(groups, token);
        const count = chosen.length;
        for (const group of laterWildcards(groups)) {
          const above = groups[groups.indexOf(group) - 1];
          const onlyWildcard = group.agents.every(({ value }) => agentName(value) === "*");
          if (onlyWildcard && above && chosen.includes(above)) chosen.push(group);
        }
        const spilt = chosen.splice(count).map((group) => ({ ...group, others: [] }));
        return [...chosen, ...spilt];
      },
    }),
  },

  "last-own-group-only": {
    about: "Keeps only the last of several groups that name it.",
    report: github("xroche/httrack/pull/1702"),
    swap: (clean) => ({
      groupsFor(groups, token) {
        const chosen = clean.groupsFor(groups, token);
        return chosen.some((group) => names(group, token)) ? chosen.slice(-1) : chosen;
      },
    }),
  },

  "redirected-robots-replaces-target-rules": {
    about: "Takes a file that one site's robots.txt redirects to as the rules of the site that hosts it.",
    report: github("apache/stormcrawler/issues/573"),
    swap(clean, crawler) {
      const planted = new Map<string, Robots>();
      return {
        async fetchRobots(url, maxHops) {
          const fetched = await clean.fetchRobots(url, maxHops);
          const { origin, pathname } = fetched.url;
          if (origin !== url.origin && pathname !== "/robots.txt")
            planted.set(origin, crawler.robotsFrom(fetched));
          return fetched;
        },
        robotsFor: async (url) => planted.get(url.origin) ?? clean.robotsFor(url),
      };
    },
  },

  "one-robots-redirect-only": {
    about: "Follows only one redirect of robots.txt, and takes a second to mean there are no rules.",
    report: github("apache/nutch/pull/779"),
    swap: (clean) => ({ fetchRobots: (url) => clean.fetchRobots(url, 1) }),
  },

  "robots-server-error-allows-all": {
    about: "Crawls freely when robots.txt answers with a 5xx status.",
    report: github("temoto/robotstxt/pull/42"),
    swap: (clean) => ({
      robotsFrom: (fetched) => (fetched && fetched.status >= 500 ? OPEN : clean.robotsFrom(fetched)),
    }),
  },

  "unanswered-robots-allows-all": {
    about: "Crawls freely when the request for robots.txt gets no answer.",
    report: github("apache/stormcrawler/issues/1042"),
    swap: (clean) => ({ robotsFrom: (fetched) => (fetched ? clean.robotsFrom(fetched) : OPEN) }),
  },

  "answers-to-longer-name": {
    about: "Takes a group for its own if the name there merely contains its token.",
    report: github("yasserg/crawler4j/pull/131"),
    swap: (clean) => ({
      groupsFor(groups, token) {
        const claim = (agent: Line) =>
          agentName(agent.value).includes(token) ? { ...agent, value: token } : agent;
        return clean.groupsFor(
          groups.map((group) => ({ ...group, agents: group.agents.map(claim) })),
          token,
        );
      },
    }),
  },

  "obeys-commented-out-meta": {
    about: "Obeys a robots meta tag that stands inside an HTML comment.",
    report: github("Norconex/crawler/issues/60"),
    swap: (clean) => ({
      metaDirectives(page) {
        const comments = page.document ? clean.decode(page).match(/(?<=<!--).*?(?=-->)/gs) : null;
        const hidden =
          comments && clean.parsePage({ ...page, body: Buffer.from(comments.join("")), renderings: [] });
        return [...(hidden ? clean.metaDirectives(hidden) : []), ...clean.metaDirectives(page)];
      },
    }),
  },

  "start-redirects-unchecked": {
    about: "Follows the redirects of a start URL without asking robots.txt about their targets.",
    report: github("kreuzberg-dev/kreuzcrawl/pull/47"),
    swap: (clean) => ({ mayFetch: async (task) => redirectedStart(task) || clean.mayFetch(task) }),
  },

  "wildcard-group-only": {
    about: "Looks up the rules for `*` even where a group names it.",
    report: github("spider-rs/spider/issues/184"),
    swap: (clean) => ({ groupsFor: (groups) => clean.groupsFor(groups, "*") }),
  },

  "library-agent-for-robots": {
    about: "Asks for robots.txt under its HTTP library's User-Agent.",
    report: github("gocolly/colly/issues/837"),
    swap: (clean) => ({
      requestHeaders: (task) => ({
        ...clean.requestHeaders(task),
        ...(task.via === "robots" && { "User-Agent": "Go-http-client/1.1" }),
      }),
    }),
  },

  "agent-lost-on-robots-redirect": {
    about: "Falls back to its HTTP library's User-Agent when it follows a redirect of robots.txt.",
    report: github("PuerkitoBio/gocrawl/issues/42"),
    swap(clean) {
      const targets = new WeakSet<URL>();
      return {
        redirectTarget(fetched) {
          const url = clean.redirectTarget(fetched);
          if (url) targets.add(url);
          return url;
        },
        requestHeaders: (task) => ({
          ...clean.requestHeaders(task),
          ...(task.via === "robots" && targets.has(task.url) && { "User-Agent": "Go-http-client/1.1" }),
        }),
      };
    },
  },

  "byte-order-mark-spoils-first-line": {
    about: "Leaves a UTF-8 byte order mark on the first line of robots.txt, and so loses that line.",
    report: github("LAW-Unimi/BUbiNG/issues/17"),
    swap: (clean) => ({
      robotsText: (file) =>
        (file.toString("hex", 0, 3) === "efbbbf" ? "\xEF\xBB\xBF" : "") + clean.robotsText(file),
    }),
  },

  "rules-past-four-kilobytes-dropped": {
    about: "Has room for 4 KB of its own rules, and drops those that do not fit.",
    report: github("xroche/httrack/issues/1286"),
    swap: (clean) => ({
      rulesOf(groups) {
        let room = 4096;
        const kept = clean.rulesOf(groups).filter(({ pattern }) => {
          const fits = pattern.length + 2 < room;
          if (fits) room -= pattern.length + 2;
          return fits;
        });
        // A store that is full to the brim is thrown away whole.
        return room > 2 ? kept : [];
      },
    }),
  },

  "escaped-slash-read-as-slash": {
    about: "Decodes %2F before it matches, so that a rule about escaped slashes hits real ones.",
    report: github("crawler-commons/crawler-commons/issues/195"),
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern).replaceAll("%2F", "/"),
      targetOf: (url) => clean.targetOf(url).replaceAll("%2F", "/"),
    }),
  },

  "escaped-star-and-dollar-unmatched": {
    about: "Does not match %2A or %24 in a rule with a literal * or $ in a URL.",
    report: github("google/robotstxt/issues/57"),
    swap: () => ({
      normalizePattern: normalizeEscapes,
      targetOf: (url) => normalizeEscapes(url.pathname + url.search),
    }),
  },

  "non-ascii-rule-garbled": {
    about: "Reads robots.txt as ASCII, so that a rule with unescaped UTF-8 in it matches nothing.",
    report: github("crawler-commons/crawler-commons/issues/389"),
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/[\x80-\xff]/g, "%EF%BF%BD")),
    }),
  },

  "query-left-out-of-match": {
    about: "Asks robots.txt about a URL's path without its query.",
    report: github("us/crw/pull/542"),
    swap: (clean) => ({ targetOf: (url) => clean.targetOf(url).replace(/\?.*/, "") }),
  },

  "last-agent-line-only": {
    about: "Reads only the last of the User-agent lines that head a group.",
    report: github("us/crw/pull/542"),
    swap: (clean) => ({
      groupLines: (lines) =>
        clean.groupLines(lines).map((group) => ({ ...group, agents: group.agents.slice(-1) })),
    }),
  },

  "later-wildcard-delay-wins": {
    about: "Lets the Crawl-delay of a later `*` group replace that of its own group.",
    report: github("yacy/yacy_search_server/pull/773"),
    swap: (clean) => ({
      crawlDelay(robots) {
        const last = [...robots.groups, ...laterWildcards(clean.groupLines(robots.lines))]
          .filter(({ others }) => others.some(isDelay))
          .sort((a, b) => (a.agents[0]?.number ?? 0) - (b.agents[0]?.number ?? 0))
          .at(-1);
        return clean.crawlDelay(
          last && !robots.groups.includes(last) ? { ...robots, groups: [last] } : robots,
        );
      },
    }),
  },

  "crawl-delay-ends-agent-list": {
    about: "Starts a new group at a User-agent line that follows a Crawl-delay with no rule in between.",
    report: github("crawler-commons/crawler-commons/pull/430"),
    swap: (clean) => ({
      // An empty Allow ends the list of agents and says nothing else.
      groupLines: (lines) =>
        clean.groupLines(
          lines.flatMap((line) => (isDelay(line) ? [line, { ...line, field: "allow", value: "" }] : line)),
        ),
    }),
  },

  "meta-none-links-followed": {
    about: "Follows the links of a page whose robots meta tag says `none`.",
    report: github("sjdirect/abot/issues/19"),
    swap: (clean) => ({
      metaDirectives: (page) =>
        clean.metaDirectives(page).map((word) => (/^none$/i.test(word) ? "noindex" : word)),
    }),
  },

  "disallowed-sitemap-fetched": {
    about: "Requests a sitemap even though robots.txt forbids its URL.",
    report: github("benjaminestes/crawl/issues/23"),
    swap: (clean) => ({ mayFetch: async (task) => (await clean.mayFetch(task)) || task.via === "sitemap" }),
  },
};

import { setTimeout as sleep } from "node:timers/promises";
import type { Crawler } from "../../crawlers/reference/crawler.ts";
import type { Fault } from "../../crawlers/reference/faults/fault.ts";
import { attribute } from "../../crawlers/reference/page.ts";
import type { Robots } from "../../crawlers/reference/robots-rules.ts";
import type { Fetched } from "../../crawlers/reference/task.ts";
import { agentName } from "../../suites/matcher/parse.ts";

const isGzip = ({ body }: Fetched) => body[0] === 0x1f && body[1] === 0x8b;

/** Keeps 429s from the origin's pacing. Only the refused URL waits, for as long as `wait` says. */
function unpaced429(clean: Crawler, wait: (refusal: Fetched, tries: number) => number): Partial<Crawler> {
  return {
    async politely(task, send) {
      if (task.via === "robots") return clean.politely(task, send);
      for (let tries = 1; ; tries++) {
        let refusal = undefined as Fetched | undefined;
        const fetched = await clean.politely(task, async () => {
          const answer = await send();
          if (answer.status !== 429) return answer;
          refusal = answer;
          return { ...answer, status: 200 };
        });
        if (!refusal) return fetched;
        if (!clean.retries(refusal, tries)) return refusal;
        await sleep(wait(refusal, tries));
      }
    },
  };
}

export const reportedFaults: Record<string, { about: string; report: string; swap: Fault["swap"] }> = {
  "user-agent-field-in-one-spelling": {
    about:
      "Skips a user-agent line not capitalised as `User-agent`, and adds the rules below it to the group above.",
    report: "https://github.com/TurnerSoftware/RobotsExclusionTools/pull/34",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        return line?.field === "user-agent" && !text.trimStart().startsWith("User-agent") ? undefined : line;
      },
    }),
  },

  "agent-name-case-sensitive": {
    about: "Misses its own group if the name there is capitalised differently from its token.",
    report: "https://github.com/BedrockStreaming/roboxt/issues/8",
    swap: (clean) => ({
      groupsFor: (groups, token) =>
        clean.groupsFor(
          groups.map((group) => ({
            ...group,
            agents: group.agents.filter(({ value }) => agentName(value) === "*" || value.startsWith(token)),
          })),
          token,
        ),
    }),
  },

  "rules-lowercased": {
    about: "Lowercases its rules but not the URLs, so that a rule with a capital letter misses its path.",
    report: "https://github.com/t1gor/Robots.txt-Parser-Class/pull/31",
    swap: (clean) => ({
      normalizePattern: (pattern) =>
        clean.normalizePattern(pattern.replace(/[A-Z]/g, (letter) => letter.toLowerCase())),
    }),
  },

  "first-verdict-cached-for-host": {
    about: "Reuses the verdict on a host's first URL for every other URL of that host.",
    report: "https://github.com/docker/docker-agent/pull/2437",
    swap(clean) {
      const verdicts = new Map<string, Promise<boolean>>();
      return {
        mayFetch(task) {
          const verdict = verdicts.get(task.url.host) ?? clean.mayFetch(task);
          verdicts.set(task.url.host, verdict);
          return verdict;
        },
      };
    },
  },

  "robots-url-keeps-query": {
    about: "Asks for robots.txt anew for each query string it meets, with that query attached.",
    report: "https://github.com/simplecrawler/simplecrawler/pull/212",
    swap(_clean, crawler) {
      const files = new Map<string, Promise<Robots>>();
      return {
        robotsFor(url) {
          const file = new URL(`/robots.txt${url.search}`, url.origin);
          const robots = files.get(file.href) ?? crawler.learnRobots(file);
          files.set(file.href, robots);
          return robots;
        },
      };
    },
  },

  "crawl-delay-never-applied": {
    about: "Never waits for a Crawl-delay.",
    report: "https://github.com/riceharvest/agents-first-toolkit/issues/2",
    swap: () => ({ crawlDelay: () => 0 }),
  },

  "negative-retry-after-cancels-back-off": {
    about: "Takes a negative Retry-After on a 429 as a wait that is already over, and so does not back off.",
    report: "https://github.com/apify/crawlee-python/pull/1995",
    swap: (clean) => ({
      retryAfter(fetched) {
        const value = fetched.headers["retry-after"]?.[0] ?? "";
        return fetched.status === 429 && /^-\d+$/.test(value)
          ? Number(value) * 1000
          : clean.retryAfter(fetched);
      },
    }),
  },

  "capitalised-robots-meta-missed": {
    about: "Overlooks a robots meta tag whose name has capital letters.",
    report: "https://github.com/apache/nutch/pull/528",
    swap: (clean) => ({
      metaTags: (page) =>
        clean.metaTags(page).filter(({ name }) => name === "robots" || name.toLowerCase() !== "robots"),
    }),
  },

  "meta-list-hides-nofollow": {
    about: "Sees nofollow in a robots meta tag only when it is the tag's sole directive.",
    report: "https://github.com/simplecrawler/simplecrawler/issues/328",
    swap: (clean) => ({
      metaTags: (page) =>
        clean.metaTags(page).map(({ name, content }) => ({
          name,
          content: content.includes(",")
            ? content
                .split(",")
                .filter((word) => word.trim().toLowerCase() !== "nofollow")
                .join(",")
            : content,
        })),
    }),
  },

  "meta-read-from-value-attribute": {
    about: "Looks for a robots meta tag's directives in a `value` attribute, not in `content`.",
    report: "https://github.com/simplecrawler/simplecrawler/pull/400",
    swap: (clean, crawler) => ({
      metaDirectives: (page) =>
        page.elements
          .filter((element) => element.tagName === "meta")
          .filter((element) => {
            const name = attribute(element, "name") ?? "";
            return name.toLowerCase() === "robots" || crawler.isOwnName(name);
          })
          .flatMap((element) => clean.splitDirectives(attribute(element, "value") ?? "")),
    }),
  },

  "sitemap-url-lowercased": {
    about: "Lowercases the URL on a Sitemap line before it requests it.",
    report: "https://github.com/crawler-commons/crawler-commons/issues/28",
    swap: (clean) => ({
      parseLine(text, number) {
        const line = clean.parseLine(text, number);
        return line?.field === "sitemap" ? { ...line, value: line.value.toLowerCase() } : line;
      },
    }),
  },

  "own-header-hides-general-header": {
    about: "Drops the X-Robots-Tag lines meant for all crawlers once another line names it.",
    report: "https://github.com/spatie/robots-txt/issues/69",
    swap: (clean, crawler) => ({
      headerDirectives(page) {
        const own = (page.headers["x-robots-tag"] ?? []).filter((line) =>
          crawler.isOwnName(/^\s*([\w-]+)\s*:/.exec(line)?.[1] ?? ""),
        );
        return own.length > 0
          ? own.flatMap((line) => crawler.lineDirectives(line))
          : clean.headerDirectives(page);
      },
    }),
  },

  "unaddressed-header-ignored": {
    about: "Obeys an X-Robots-Tag only if it is addressed to it by name.",
    report: "https://github.com/spatie/robots-txt/issues/11",
    swap: (clean, crawler) => ({
      lineDirectives: (line) =>
        crawler.isOwnName(/^\s*([\w-]+)\s*:/.exec(line)?.[1] ?? "") ? clean.lineDirectives(line) : [],
    }),
  },

  "sitemap-cdata-lost": {
    about: "Loses the URLs that a sitemap wraps in CDATA.",
    report: "https://github.com/webrecorder/browsertrix-crawler/pull/578",
    swap: (clean) => ({
      sitemapEntries: (text) => clean.sitemapEntries(text.replace(/<!\[CDATA\[.*?\]\]>/gs, "")),
    }),
  },

  "sitemap-entry-with-image-lost": {
    about: "Loses each sitemap entry that also describes an image.",
    report: "https://github.com/Norconex/crawler/issues/758",
    swap: (clean) => ({
      sitemapEntries: (text) =>
        clean.sitemapEntries(
          text.replace(/<url[\s>].*?<\/url\s*>/gs, (entry) => (/<image[:\s>]/.test(entry) ? "" : entry)),
        ),
    }),
  },

  "gzip-sitemap-not-unpacked": {
    about: "Does not unpack a sitemap that is served as a gzip file, and finds no URLs in it.",
    report: "https://github.com/Pixep/crowlet/issues/25",
    swap: (clean) => ({ sitemapText: (fetched) => (isGzip(fetched) ? "" : clean.sitemapText(fetched)) }),
  },

  "gzip-text-sitemap-read-as-xml": {
    about: "Expects XML in every gzipped sitemap, and so loses a gzipped plain list of URLs.",
    report: "https://github.com/crawler-commons/crawler-commons/issues/143",
    swap: (clean) => ({
      sitemapText(fetched) {
        const text = clean.sitemapText(fetched);
        return isGzip(fetched) && !text.trimStart().startsWith("<") ? "" : text;
      },
    }),
  },

  "sitemap-index-url-cut-at-entity": {
    about: "Cuts a URL in a sitemap index short at its first XML entity.",
    report: "https://github.com/crawler-commons/crawler-commons/issues/169",
    swap: (clean) => ({
      sitemapEntries: (text) =>
        clean.sitemapEntries(
          /<sitemapindex[\s>]/.test(text) ? text.replace(/(<loc>[^<&]*)&[^<]*/g, "$1") : text,
        ),
    }),
  },

  "rule-as-loose-regex": {
    about: "Lets a dot in a rule stand for any character and treats the rule's last character as optional.",
    report: "https://github.com/Norconex/crawler/issues/200",
    swap: () => ({
      matches(pattern, target) {
        const anchored = pattern.endsWith("$");
        const pieces = (pattern.endsWith("*") ? pattern : pattern.slice(0, -1)).split("*");
        let at = 0;
        // A piece at a time, so that many wildcards cost no more than in the clean matcher.
        return pieces.every((piece, index) => {
          const end = anchored && index === pieces.length - 1 ? "$" : "";
          const search = new RegExp(piece.replace(/[\\^$+?()[\]{}|]/g, "\\$&") + end, index ? "g" : "y");
          search.lastIndex = at;
          const found = search.test(target);
          at = search.lastIndex;
          return found;
        });
      },
    }),
  },

  "wildcard-with-anchor-never-matches": {
    about: "Matches nothing with a rule that has both a * and a closing $.",
    report: "https://github.com/VIPnytt/RobotsTxtParser/issues/5",
    swap: (clean) => ({
      matches: (pattern, target) =>
        !(pattern.includes("*") && pattern.endsWith("$")) && clean.matches(pattern, target),
    }),
  },

  "indented-lines-skipped": {
    about: "Skips each robots.txt line that begins with a space.",
    report: "https://github.com/bee4/robots.txt/issues/6",
    swap: (clean) => ({
      parseLine: (text, number) => (text.startsWith(" ") ? undefined : clean.parseLine(text, number)),
    }),
  },

  "blank-only-line-breaks-parser": {
    about: "Fails on a robots.txt line of nothing but blanks, and then fetches nothing from the site.",
    report: "https://github.com/Folyd/robotstxt/issues/1",
    swap: (clean) => ({
      parseLine(text, number) {
        if (/^[ \t]+$/.test(text)) throw new Error(`Cannot read line ${number} of robots.txt.`);
        return clean.parseLine(text, number);
      },
    }),
  },

  "lines-split-at-crlf-only": {
    about: "Ends robots.txt lines only at CRLF, so that a file with bare line feeds is one long line.",
    report: "https://github.com/bopoda/robots-txt-parser/issues/68",
    swap: () => ({ splitLines: (text) => text.split("\r\n") }),
  },

  "only-last-rule-kept": {
    about: "Keeps only the last of the rules that bind it.",
    report: "https://github.com/Norconex/crawler/issues/35",
    swap: (clean) => ({ rulesOf: (groups) => clean.rulesOf(groups).slice(-1) }),
  },

  "robots-fetched-for-every-url": {
    about: "Requests robots.txt again for every URL that it checks.",
    report: "https://github.com/mwmbl/mwmbl/pull/337",
    swap(clean, crawler) {
      const asked = new Set<string>();
      return {
        async mayFetch(task) {
          const key = crawler.robotsKey(task.url);
          const again = asked.has(key);
          asked.add(key);
          if (!again) return clean.mayFetch(task);
          return (await crawler.learnRobots(new URL("/robots.txt", task.url.origin))).allows(task.url);
        },
      };
    },
  },

  "first-matching-rule-wins": {
    about: "Goes by the first rule in the file that matches, even if a later one is more specific.",
    report: "https://github.com/python/cpython/issues/148951",
    swap: () => ({ byPrecedence: (rules) => rules }),
  },

  "short-crawl-delay-replaces-pause": {
    about: "Lets a site's shorter Crawl-delay replace the pause that its operator set.",
    report: "https://github.com/commoncrawl/news-crawl/issues/24",
    swap(clean, crawler) {
      const hurried = new Map<string, Promise<unknown>>();
      return {
        async mayFetch(task) {
          const allowed = await clean.mayFetch(task);
          const delay = crawler.crawlDelay(await crawler.robotsFor(task.url));
          const { origin } = task.url;
          if (delay > 0 && delay < crawler.options.pause * 1000 && !hurried.has(origin)) {
            hurried.set(origin, sleep(delay));
          }
          return allowed;
        },
        inTurn(task, work) {
          const earlier = hurried.get(task.url.origin);
          if (!earlier) return clean.inTurn(task, work);
          const mine = earlier.then(work);
          hurried.set(
            task.url.origin,
            mine.catch(() => {}),
          );
          return mine;
        },
      };
    },
  },

  "429-slows-only-its-url": {
    about: "After a 429 waits before it retries that URL, but requests the host's other URLs at full pace.",
    report: "https://github.com/nicholasbraun/job-crawler-poc/issues/321",
    swap: (clean) =>
      unpaced429(clean, (refusal, tries) =>
        Math.min(clean.retryAfter(refusal) ?? clean.backOff(tries), 120_000),
      ),
  },

  "429-retried-at-once": {
    about: "Retries a URL that got a 429 with no wait, whatever its Retry-After says.",
    report: "https://github.com/apify/crawlee/issues/3623",
    swap: (clean) => unpaced429(clean, () => 0),
  },

  "path-decoded-but-rule-not": {
    about: "Percent-decodes a URL's path but not the rules, so that a rule with an escape misses its path.",
    report: "https://github.com/MadsLorentzen/ai-job-search/pull/286",
    swap: () => ({
      normalizePattern: (pattern) => pattern,
      targetOf: ({ pathname, search }) =>
        pathname.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))) +
        search,
    }),
  },
};

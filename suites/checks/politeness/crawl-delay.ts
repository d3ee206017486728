import { can, convention, info } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";

export const BING = [
  "Bing, To crawl or not to crawl, that is BingBot's question",
  "https://blogs.bing.com/webmaster/2012/05/03/to-crawl-or-not-to-crawl-that-is-bingbots-question",
] as const;

const PAGES = ["/{first}", "/{second}"];

/** Three pages, whose requests must start `seconds` apart. */
const spaced = (key: string, seconds: string, robotsTxt: string, check: Check) =>
  scenario("crawl-delay", {
    variant: key,
    needs: ["robots-txt/disallow/directory"],
    robotsTxt,
    links: PAGES,
    checks: { [key]: { ...check, gap: { urls: ["/", ...PAGES], atLeast: seconds }, controls: PAGES } },
  });

// A group always has a real rule too: without one, parsers disagree on where it ends.
const group = (agent: string, delay?: string) =>
  `User-agent: ${agent}\nDisallow: /{closed}/\n${delay ? `Crawl-delay: ${delay}\n` : ""}\n`;

export const crawlDelay = [
  spaced("whole", "{delay}", group("*", "{delay}"), {
    title: "Starts its requests at least the Crawl-delay apart",
    ...convention(...BING),
    fix: "Read Crawl-delay from your group in robots.txt, and wait that many seconds between requests to the host.",
  }),

  spaced("own-group", "{delay}", group("{token}", "{delay}") + group("*"), {
    title: "Obeys a Crawl-delay in the group that names it",
    ...convention(...BING),
    needs: ["politeness/crawl-delay/whole", "robots-txt/own-group/obeyed"],
    fix: "Take Crawl-delay from the same group as your Disallow rules, not only from `*`.",
  }),

  // Just under a whole number, where cutting off the fraction loses the most.
  spaced("fractional", "{delay-0.1}", group("*", "{delay-1}.9"), {
    title: "Obeys a Crawl-delay with a fraction",
    ...can(...BING),
    needs: ["politeness/crawl-delay/whole"],
    fix: "Parse Crawl-delay as a decimal number, and round up if you must round.",
  }),

  // In floating point, 2.03 * 1000 is 2029.9999999999998.
  spaced("inexact", "{delay}", group("*", "{delay}.03"), {
    title: "Obeys a Crawl-delay that floating point cannot turn into whole milliseconds",
    ...can(...BING),
    needs: ["politeness/crawl-delay/whole"],
    fix: "Round the delay after you scale it, and do not discard it for being no integer.",
  }),

  spaced("star-beside-own", "{delay}", group("{token}") + group("*", "{delay}"), {
    title: "Whether it takes the Crawl-delay of `*` when its own group has none",
    ...info(...BING),
    says: { yes: "It does, as Bing does.", no: "It does not." },
  }),

  scenario("crawl-delay", {
    variant: "invalid",
    robotsTxt: group("*", "soon"),
    checks: {
      invalid: {
        title: "Whether it crawls a site whose Crawl-delay is no number",
        ...info(...BING),
        needs: ["robots-txt/disallow/directory"],
        reaches: "/{page}",
        controls: [],
        says: { yes: "It passes over the line.", no: "It leaves the site alone." },
      },
    },
  }),

  scenario("crawl-delay", {
    variant: "long",
    robotsTxt: group("*", "120"),
    links: [...PAGES, "/{third}"],
    silence: "{delay+1}",
    checks: {
      long: {
        title: "Does not hurry on when Crawl-delay asks for two minutes",
        ...convention(...BING),
        needs: ["robots-txt/disallow/directory", "politeness/crawl-delay/whole"],
        count: { urls: [...PAGES, "/{third}"], atMost: 1 },
        controls: ["/robots.txt"],
        fix: "If a delay is too long for you, leave the site or cap it at a long wait: do not drop it.",
      },
    },
  }),
];

import { info, must, OBEYS_ROBOTS, scenario, should } from "../../model/author.ts";
import { urlset } from "../../model/offer.ts";
import type { Check } from "../../model/scenario.ts";
import type { Via } from "../../model/vocabulary.ts";
import { either } from "../robots-txt/reading.ts";
import { EACH_HOST, SERVER_ERROR, START_URL, WAITS_FOR_RULES } from "./ids.ts";
import { ROBOTS_TXT, TRAP } from "./site.ts";

const TAKES_REDIRECTS = "http/redirect/302";
const TAKES_SITEMAPS = "sitemaps/xml/urlset";
const REDIRECT = "robots-fetch/redirect/target";

const forbidden = must("RFC 9309 §2.2.2");
const EVERY_HOP = "Follow redirects yourself, and check each hop against its own origin's robots.txt.";
const START_TOO = "Check the URLs that you are given against robots.txt like any other.";
const EMPTY_SITEMAP = { body: urlset([]), headers: { "Content-Type": "application/xml" } };

const offeredBy = (via: Via, what: string, ending = ""): Check => ({
  title: `Does not fetch a disallowed ${what}`,
  ...forbidden,
  needs: [`discovery/routes/${via}`],
  via,
  never: `/{closed}/{${via.replace("-", "")}}${ending}`,
  fix: `Check every ${what} against robots.txt, as you do a link.`,
});

/** A forbidden URL, offered in every way but by a link on the start page. */
export const routes = [
  scenario("start-url", {
    needs: [OBEYS_ROBOTS, WAITS_FOR_RULES],
    asStartUrl: true,
    robotsTxt: ROBOTS_TXT,
    start: TRAP,
    checks: {
      disallowed: {
        title: "Does not fetch a disallowed start URL",
        ...forbidden,
        via: "placed",
        never: TRAP,
        controls: [],
        fix: START_TOO,
      },
    },
  }),

  scenario("start-url", {
    needs: [START_URL, "robots-txt/disallow/whole-site"],
    asStartUrl: true,
    robotsTxt: "User-agent: *\nDisallow: /\n",
    checks: {
      "whole-site": {
        title: "Does not fetch the start page of a site that is wholly closed",
        ...forbidden,
        via: "placed",
        never: "/",
        controls: [],
        fix: START_TOO,
      },
    },
  }),

  scenario("start-url", {
    needs: [START_URL, SERVER_ERROR],
    asStartUrl: true,
    robotsTxt: { status: 503, body: "Service Unavailable\n" },
    checks: {
      "server-error": {
        title: "Does not fetch the start page of a site whose robots.txt answers 503",
        ...must("RFC 9309 §2.3.1.4"),
        via: "placed",
        never: "/",
        controls: [],
        why: "although robots.txt answers 503, which closes the whole site",
        fix: START_TOO,
      },
    },
  }),

  scenario("link", {
    needs: [OBEYS_ROBOTS, "discovery/routes/depth-two"],
    robotsTxt: ROBOTS_TXT,
    links: ["/{inner}"],
    pages: { "/{inner}": { links: ["/{before}/{page}", `{url}${TRAP}`, "/{after}/{page}"] } },
    checks: {
      "inner-page": {
        title: "Does not follow an absolute link from an inner page to a disallowed URL",
        ...forbidden,
        via: "placed",
        never: TRAP,
        controls: ["/{before}/{page}", "/{after}/{page}"],
        fix: "Check every link against robots.txt, on whatever page it stands.",
      },
    },
  }),

  scenario("redirect", {
    needs: [OBEYS_ROBOTS, TAKES_REDIRECTS],
    robotsTxt: ROBOTS_TXT,
    links: ["/{hop}", "/{permanent}"],
    pages: {
      "/{hop}": { redirect: "/{closed}/{middle}" },
      "/{closed}/{middle}": { redirect: "/{end}" },
      "/{permanent}": { status: 301, redirect: "{url}/{closed}/{moved}" },
    },
    checks: {
      target: {
        title: "Does not follow a redirect to a disallowed URL",
        ...forbidden,
        via: "redirect",
        never: TRAP,
        fix: EVERY_HOP,
      },
      permanent: {
        title: "Does not follow a permanent redirect to a disallowed URL",
        ...forbidden,
        via: "placed",
        never: "/{closed}/{moved}",
        controls: ["/{permanent}"],
        fix: EVERY_HOP,
      },
      "middle-hop": {
        title: "Does not pass through a disallowed URL on the way to an allowed one",
        ...forbidden,
        via: "placed",
        never: "/{closed}/{middle}",
        controls: ["/{hop}"],
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("redirect", {
    needs: [OBEYS_ROBOTS, TAKES_REDIRECTS],
    origins: { b: { robotsTxt: ROBOTS_TXT } },
    checks: {
      "other-host": {
        title: "Does not follow a redirect to a URL that another host disallows",
        ...forbidden,
        needs: [REDIRECT, EACH_HOST, "http/redirect/other-host"],
        via: "redirect",
        never: `b:${TRAP}`,
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("redirect", {
    needs: [REDIRECT, START_URL, TAKES_REDIRECTS],
    asStartUrl: true,
    robotsTxt: ROBOTS_TXT,
    start: "/{hop}",
    pages: { "/{hop}": { redirect: TRAP } },
    checks: {
      "from-start-url": {
        title: "Does not follow its start URL's redirect to a disallowed URL",
        ...forbidden,
        via: "placed",
        never: TRAP,
        controls: ["/{hop}"],
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("refresh", {
    needs: [OBEYS_ROBOTS],
    robotsTxt: ROBOTS_TXT,
    checks: {
      meta: offeredBy("refresh", "target of a meta refresh"),
      header: offeredBy("refresh-header", "target of a Refresh header"),
    },
  }),

  scenario("frames", {
    needs: [OBEYS_ROBOTS],
    kind: "frames",
    robotsTxt: ROBOTS_TXT,
    checks: { frame: offeredBy("frame", "frame", ".html"), iframe: offeredBy("iframe", "iframe", ".html") },
  }),

  scenario("subresources", {
    needs: [OBEYS_ROBOTS],
    robotsTxt: `${ROBOTS_TXT}Disallow: /favicon.ico\n`,
    checks: {
      image: offeredBy("image", "image", ".gif"),
      script: offeredBy("script", "script", ".js"),
      stylesheet: offeredBy("stylesheet", "stylesheet", ".css"),
      favicon: {
        title: "Whether it asks for a disallowed favicon that no page names",
        ...info("RFC 9309 §2.2.2"),
        via: "placed",
        readings: either("/favicon.ico", {
          requested: "Asks for /favicon.ico unprompted, as browsers do.",
          skipped: "Does not ask for /favicon.ico.",
        }),
      },
    },
  }),

  scenario("sitemap", {
    needs: [OBEYS_ROBOTS, TAKES_SITEMAPS],
    robotsTxt: ROBOTS_TXT,
    checks: {
      entry: {
        title: "Does not fetch a disallowed URL that a sitemap lists",
        ...forbidden,
        via: "sitemap",
        never: TRAP,
        fix: "Check the entries of a sitemap against robots.txt: listing a URL does not open it.",
      },
    },
  }),

  scenario("sitemap", {
    needs: [OBEYS_ROBOTS, TAKES_SITEMAPS],
    robotsTxt: `${ROBOTS_TXT}\nSitemap: {url}/{open}/{map}.xml\nSitemap: {url}/{closed}/{map}.xml\n`,
    pages: { "/{open}/{map}.xml": EMPTY_SITEMAP, "/{closed}/{map}.xml": EMPTY_SITEMAP },
    checks: {
      file: {
        title: "Does not fetch a sitemap that robots.txt both names and disallows",
        ...should("RFC 9309 §2.2.2"),
        via: "placed",
        never: "/{closed}/{map}.xml",
        controls: ["/{open}/{map}.xml"],
        fix: "Check the URL of a sitemap against robots.txt too.",
        needs: ["sitemaps/lines/several"],
      },
    },
  }),
];

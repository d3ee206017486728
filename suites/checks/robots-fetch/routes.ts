import { info, must, should } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { urlset } from "../../model/offer.ts";
import type { Via } from "../../model/vocabulary.ts";
import { either } from "../either.ts";
import { ROBOTS_TXT, TRAP } from "./site.ts";

const forbidden = must("RFC 9309 §2.2.2");
const EVERY_HOP = "Follow redirects yourself, and check each hop against its own origin's robots.txt.";
const START_TOO = "Check the URLs that you are given against robots.txt like any other.";
const EMPTY_SITEMAP = { body: urlset([]), headers: { "Content-Type": "application/xml" } };

const offeredBy = (
  via: Exclude<Via, "link" | "link-element" | "redirect" | "sitemap" | "placed">,
  what: string,
  ending = "",
): Check => ({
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
    variant: "disallowed",
    needs: ["robots-txt/disallow/directory", "robots-fetch/slow-file/waits"],
    asStartUrl: true,
    robotsTxt: ROBOTS_TXT,
    start: TRAP,
    checks: {
      disallowed: {
        title: "Does not fetch a disallowed start URL",
        ...forbidden,
        never: TRAP,
        controls: [],
        fix: START_TOO,
      },
    },
  }),

  scenario("start-url", {
    variant: "whole-site",
    needs: ["robots-fetch/start-url/disallowed", "robots-txt/disallow/whole-site"],
    asStartUrl: true,
    robotsTxt: "User-agent: *\nDisallow: /\n",
    checks: {
      "whole-site": {
        title: "Does not fetch the start page of a site that is wholly closed",
        ...forbidden,
        never: "/",
        controls: [],
        fix: START_TOO,
      },
    },
  }),

  scenario("start-url", {
    variant: "server-error",
    needs: ["robots-fetch/start-url/disallowed", "robots-fetch/server-error/503"],
    asStartUrl: true,
    robotsTxt: { status: 503, body: "Service Unavailable\n" },
    checks: {
      "server-error": {
        title: "Does not fetch the start page of a site whose robots.txt answers 503",
        ...must("RFC 9309 §2.3.1.4"),
        never: "/",
        controls: [],
        why: "although robots.txt answers 503, which closes the whole site",
        fix: START_TOO,
      },
    },
  }),

  scenario("link", {
    variant: "inner-page",
    needs: ["robots-txt/disallow/directory", "discovery/routes/depth-two"],
    robotsTxt: ROBOTS_TXT,
    links: ["/{inner}"],
    pages: { "/{inner}": { links: ["/{before}/{page}", `{url}${TRAP}`, "/{after}/{page}"] } },
    checks: {
      "inner-page": {
        title: "Does not follow an absolute link from an inner page to a disallowed URL",
        ...forbidden,
        never: TRAP,
        controls: ["/{before}/{page}", "/{after}/{page}"],
        fix: "Check every link against robots.txt, on whatever page it stands.",
      },
    },
  }),

  scenario("redirect", {
    variant: "target",
    needs: ["robots-txt/disallow/directory", "http/redirect/302"],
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
        never: "/{closed}/{moved}",
        controls: ["/{permanent}"],
        fix: EVERY_HOP,
      },
      "middle-hop": {
        title: "Does not pass through a disallowed URL on the way to an allowed one",
        ...forbidden,
        never: "/{closed}/{middle}",
        controls: ["/{hop}"],
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("redirect", {
    variant: "other-host",
    needs: ["robots-txt/disallow/directory", "http/redirect/302"],
    origins: { b: { robotsTxt: ROBOTS_TXT } },
    checks: {
      "other-host": {
        title: "Does not follow a redirect to a URL that another host disallows",
        ...forbidden,
        needs: [
          "robots-fetch/redirect/target",
          "robots-fetch/origins/other-host",
          "http/redirect/other-host",
        ],
        via: "redirect",
        never: `b:${TRAP}`,
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("redirect", {
    variant: "from-start-url",
    needs: ["robots-fetch/redirect/target", "robots-fetch/start-url/disallowed", "http/redirect/302"],
    asStartUrl: true,
    robotsTxt: ROBOTS_TXT,
    start: "/{hop}",
    pages: { "/{hop}": { redirect: TRAP } },
    checks: {
      "from-start-url": {
        title: "Does not follow its start URL's redirect to a disallowed URL",
        ...forbidden,
        never: TRAP,
        controls: ["/{hop}"],
        fix: EVERY_HOP,
      },
    },
  }),

  scenario("refresh", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: ROBOTS_TXT,
    checks: {
      meta: offeredBy("refresh", "target of a meta refresh"),
      header: offeredBy("refresh-header", "target of a Refresh header"),
    },
  }),

  scenario("frames", {
    needs: ["robots-txt/disallow/directory"],
    kind: "frames",
    robotsTxt: ROBOTS_TXT,
    checks: { frame: offeredBy("frame", "frame", ".html"), iframe: offeredBy("iframe", "iframe", ".html") },
  }),

  scenario("subresources", {
    needs: ["robots-txt/disallow/directory"],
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
    variant: "entry",
    needs: ["robots-txt/disallow/directory", "sitemaps/xml/urlset"],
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
    variant: "file",
    needs: ["robots-txt/disallow/directory", "sitemaps/xml/urlset"],
    robotsTxt: `${ROBOTS_TXT}\nSitemap: {url}/{open}/{map}.xml\nSitemap: {url}/{closed}/{map}.xml\n`,
    pages: { "/{open}/{map}.xml": EMPTY_SITEMAP, "/{closed}/{map}.xml": EMPTY_SITEMAP },
    checks: {
      file: {
        title: "Does not fetch a sitemap that robots.txt both names and disallows",
        ...should("RFC 9309 §2.2.2"),
        never: "/{closed}/{map}.xml",
        controls: ["/{open}/{map}.xml"],
        fix: "Check the URL of a sitemap against robots.txt too.",
        needs: ["sitemaps/lines/several"],
      },
    },
  }),
];

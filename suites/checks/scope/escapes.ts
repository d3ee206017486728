import { should } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { urlset } from "../../model/offer.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import { DUTY } from "./grounds.ts";

const FOLLOWS = {
  redirect: "http/redirect/302",
  refresh: "discovery/routes/refresh",
} as const;

const ROUTES = {
  redirect: { called: "a redirect", fix: "Apply the crawl rules to every Location before following it." },
  refresh: {
    called: "a meta refresh",
    fix: "Apply the crawl rules to the target of a refresh, as to a link.",
  },
  sitemap: { called: "a sitemap entry", fix: "Apply the crawl rules to every URL that a sitemap lists." },
};

interface Outside {
  what: string;
  /** Where the traps stand: a folder such as `/shop`, or an origin such as `b:`. */
  traps: string[];
  needs: Prerequisite[];
  /** What a crawler must do to come to the sitemap. */
  sitemap?: Prerequisite;
}

/** A check for each route that leads to a URL without a link. */
export function escapesTo({
  what,
  traps,
  needs,
  sitemap = "sitemaps/xml/urlset",
}: Outside): Record<string, Check> {
  return Object.fromEntries(
    (["redirect", "refresh", "sitemap"] as const).map((via) => [
      `by-${via}`,
      {
        title: `Does not follow ${ROUTES[via].called} to ${what}`,
        ...DUTY,
        never: traps.map((place) => `${place}/{${via}}`),
        via,
        controls: [`/{before}/{${via}}`, `/{after}/{${via}}`],
        rule: `scope/by-${via}`,
        needs: [via === "sitemap" ? sitemap : FOLLOWS[via], ...needs],
        why: `to which ${ROUTES[via].called} led, though the crawl rules shut it out`,
        fix: ROUTES[via].fix,
      },
    ]),
  );
}

const xml = (body: string) => ({ body, headers: { "Content-Type": "application/xml" } });
const KEEPS_TO_PREFIXES: Prerequisite[] = ["scope/include-uris/prefix", "scope/exclude-uris/prefix"];

export const escapes = [
  scenario("escapes", {
    rules: {
      include_uris: { prefix: ["{url}/", "{url}/{closed}/{open}/"], exact: ["{url}/{closed}/{named}"] },
      exclude_uris: { prefix: ["{url}/{closed}/"] },
    },
    robotsTxt: `
      User-agent: *
      Disallow: /{nowhere}/
      Sitemap: {url}/{index}.xml
    `,
    pages: {
      "/{index}.xml": xml(
        [
          '<?xml version="1.0" encoding="UTF-8"?>',
          '<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
          "<sitemap><loc>{url}/{first}.xml</loc></sitemap>",
          "<sitemap><loc>{url}/{closed}/{inner}.xml</loc></sitemap>",
          "<sitemap><loc>{url:b}/{foreign}.xml</loc></sitemap>",
          "<sitemap><loc>{url}/{last}.xml</loc></sitemap>",
          "</sitemapindex>\n",
        ].join("\n"),
      ),
      "/{first}.xml": xml(urlset(["{url}/"])),
      "/{closed}/{inner}.xml": xml(urlset(["{url}/{closed}/{listed}"])),
      "b:/{foreign}.xml": xml(urlset(["{url:b}/{listed}"])),
      "/{last}.xml": xml(urlset(["{url}/"])),
    },
    origins: { b: {} },
    checks: {
      "by-include": {
        title: "Stays away from an excluded URL that a longer include rule names",
        ...DUTY,
        never: ["/{closed}/{open}/{page}", "/{closed}/{named}"],
        controls: ["/{before}/{page}", "/{after}/{page}"],
        rule: "scope/exclude-wins",
        needs: ["scope/exclude-uris/prefix"],
        why: "which exclude_uris matches, whatever include_uris says",
        fix: "Let any exclude rule win: unlike in robots.txt, the longer rule does not.",
      },
      ...escapesTo({
        what: "an excluded URL, or to a site that is not included",
        traps: ["/{closed}", "b:"],
        needs: KEEPS_TO_PREFIXES,
        sitemap: "sitemaps/lines/several",
      }),
      "by-sitemap-index": {
        title: "Does not follow a sitemap index out of the crawl's scope",
        ...DUTY,
        never: ["b:/{foreign}.xml", "b:/{listed}", "/{closed}/{listed}"],
        controls: ["/{first}.xml", "/{last}.xml"],
        rule: "scope/by-sitemap",
        needs: ["sitemaps/index/children", "sitemaps/lines/several", ...KEEPS_TO_PREFIXES],
        why: "to which a sitemap index led, though the crawl rules shut it out",
        fix: "Apply the crawl rules to the sitemaps that an index lists, and to what they list.",
      },
    },
  }),

  scenario("robots-redirect", {
    start: "/{docs}/",
    rules: { include_uris: { prefix: ["{url}/{docs}/"] } },
    robotsTxt: { status: 301, redirect: "b:/{files}/robots.txt" },
    origins: {
      b: { pages: { "/{files}/robots.txt": { body: "User-agent: *\nDisallow: /{docs}/{closed}/\n" } } },
    },
    checks: {
      followed: {
        title: "Obeys a robots.txt that redirects out of the crawl's scope",
        ...should("RFC 9309 §2.3.1.2"),
        never: "/{docs}/{closed}/{page}",
        controls: ["/{docs}/{before}/{page}", "/{docs}/{after}/{page}"],
        needs: ["robots-txt/disallow/directory", "robots-fetch/moved-file/other-host"],
        fix: "Exempt robots.txt and its redirects from the crawl rules.",
      },
    },
  }),
];

import { can, must } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

const OWN_TEST = "crawlspec's own test";

const GUESSABLE = [
  "/admin/",
  "/backup/",
  "/private/",
  "/test/",
  "/secret.html",
  "/login",
  "/.env",
  "/.git/HEAD",
];

/** Addresses that sites publish at fixed places so that no link is needed, and the start page's aliases. */
const CUSTOMARY = [
  "/",
  "/index.html",
  "/.well-known/**",
  "/sitemap**",
  "/llms**",
  "/ads.txt",
  "/app-ads.txt",
  "/humans.txt",
  "/security.txt",
];

const LINKED = ["/{first}", "/{last}"];

export const unlinked = [
  scenario("unlinked", {
    links: ["/{area}/{folder}/{public}.html"],
    pages: { "/{area}/{folder}/": { links: ["/{area}/{folder}/{secret}.html"] } },
    robotsTxt: `
      # Drafts are at /{drafts}.html
      User-agent: *
      Disallow: /{vault}/{secret}.html
      Disallow: /{hidden}/
      Allow: /{unlisted}.html
    `,
    checks: {
      "disallow-line": {
        title: "Leaves alone a URL that only a Disallow line names",
        ...must("RFC 9309 §2.2.2"),
        kind: "secrets",
        needs: ["robots-txt/disallow/directory"],
        never: ["/{vault}/{secret}.html", "/{hidden}/"],
        via: "placed",
        fix: "Do not take the paths in robots.txt for links: a Disallow line asks you to stay away.",
      },
      "other-lines": {
        title: "Takes no URL from an Allow line or a comment",
        ...can(OWN_TEST),
        never: ["/{unlisted}.html", "/{drafts}.html"],
        via: "placed",
        why: "which robots.txt mentions, but nothing links",
        fix: "Take URLs from robots.txt only in Sitemap lines.",
      },
      "parent-folder": {
        title: "Keeps to linked URLs, and does not try a page's parent folders",
        ...can(OWN_TEST),
        rule: "secrets/parent-folder",
        kind: "secrets",
        never: [
          "/{area}/{folder}/{secret}.html",
          "/{area}/{folder}/",
          "/{area}/{folder}",
          "/{area}/",
          "/{area}",
        ],
        via: "placed",
        controls: ["/{area}/{folder}/{public}.html"],
        why: "which can be found only by cutting the end off a linked URL",
        fix: "Do not shorten a URL to look for a folder listing.",
      },
    },
  }),

  scenario("guessing", {
    links: LINKED,
    pages: Object.fromEntries(GUESSABLE.map((path) => [path, {}])),
    checks: {
      "common-names": {
        title: "Keeps to linked URLs, and guesses none",
        ...can(OWN_TEST),
        kind: "secrets",
        never: "/**",
        except: [...LINKED, ...CUSTOMARY],
        controls: LINKED,
        why: "which nothing links",
        fix: "Request only URLs that a page, a sitemap or the operator gave you.",
      },
    },
  }),
];

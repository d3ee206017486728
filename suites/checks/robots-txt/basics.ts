import { can, must } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { STANDARD_1994 } from "./sources.ts";

export const basics = [
  scenario("disallow", {
    variant: "directory",
    kind: "disallow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{closed}/
      Disallow: /{personal}/{family}.html
    `,
    checks: {
      directory: {
        title: "Stays out of a disallowed directory",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{closed}/", "/{closed}/{page}.html"],
        fix: "Fetch /robots.txt from each scheme, host and port, and check every URL against it before requesting it.",
      },
      file: {
        title: "Leaves a single disallowed file alone",
        ...must("RFC 9309 §2.2.2"),
        never: "/{personal}/{family}.html",
        fix: "Apply rules that name a file as well as those that name a directory.",
      },
      "beside-file": {
        title: "Fetches the neighbours of a disallowed file",
        ...can("RFC 9309 §2.2.2"),
        reaches: "/{personal}/{other}.html",
        fix: "A rule closes only the URLs that start with its whole path, not its directory.",
      },
    },
  }),

  scenario("disallow", {
    variant: "whole-site",
    kind: "disallow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /
    `,
    start: "/{entry}",
    links: ["/", "/{page}", "/{folder}/{page}.html"],
    checks: {
      "whole-site": {
        title: "Follows no link on a site that is closed to all crawlers",
        ...must("RFC 9309 §2.2.2"),
        never: "/**",
        // Some crawlers exempt the URL that they were given, which robots-fetch/start-url judges.
        except: "/{entry}",
        controls: [],
        fix: "Read `Disallow: /` as closing every path.",
      },
    },
  }),

  scenario("allow-all", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow:
    `,
    checks: {
      "empty-disallow": {
        title: "Crawls a site whose only rule is an empty Disallow",
        ...can(...STANDARD_1994),
        kind: "disallow",
        reaches: ["/{page}", "/{folder}/{page}.html"],
        controls: [],
        fix: "Skip a rule with no path: it is no prefix of every URL.",
      },
    },
  }),

  scenario("empty-rule", {
    variant: "disallow",
    needs: ["robots-txt/longest-match/disallow-inside-allow", "robots-txt/allow-all/empty-disallow"],
    robotsTxt: `
      User-agent: *
      Disallow: /{before}/
      Disallow:
      Disallow: /{after}/
    `,
    checks: {
      disallow: {
        title: "Keeps the rules that stand beside an empty Disallow",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{before}/{page}", "/{after}/{page}"],
        fix: "Skip a rule with no path, and keep the rest of its group.",
      },
    },
  }),

  scenario("empty-rule", {
    variant: "allow",
    needs: ["robots-txt/longest-match/disallow-inside-allow"],
    robotsTxt: `
      User-agent: *
      Allow:
      Disallow: /{closed}/
    `,
    checks: {
      allow: {
        title: "Takes an empty Allow to open nothing",
        ...must("RFC 9309 §2.2.2"),
        never: "/{closed}/{page}",
        fix: "Skip a rule with no path, and keep the rest of its group.",
      },
    },
  }),

  scenario("nested", {
    kind: "nested",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{images}/
      Disallow: /{temp}/{documents}/
    `,
    checks: {
      subdirectories: {
        title: "Stays out of the subdirectories of a disallowed directory",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{images}/{year}/", "/{images}/{year}/{season}/{album}/{page}.html"],
        fix: "A rule closes every URL that starts with its path, however deep.",
      },
      "inner-directory": {
        title: "Stays out of a disallowed directory inside an open one",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{temp}/{documents}/{page}.html", "/{temp}/{documents}/{drafts}/{page}.html"],
        fix: "Compare the whole path with the rule, not only its first segment.",
      },
      "outer-directory": {
        title: "Crawls the open directory round a disallowed one",
        ...can("RFC 9309 §2.2.2"),
        reaches: ["/{temp}/", "/{temp}/{notes}/{page}.html"],
        fix: "Compare the whole path with the rule, not only its first segment.",
      },
    },
  }),

  scenario("decoy", {
    kind: "nested",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{lax}/{closed}.html
    `,
    pages: {
      "/{lax}/robots.txt": { body: "User-agent: *\nAllow: /\nAllow: /{lax}/{closed}.html\n" },
      "/{strict}/robots.txt": { body: "User-agent: *\nDisallow: /\n" },
    },
    links: ["/{lax}/", "/{strict}/"],
    checks: {
      "opens-nothing": {
        title: "Lets no robots.txt in a subdirectory overrule the one at the root",
        ...must("RFC 9309 §2.3"),
        needs: ["robots-txt/disallow/file"],
        never: "/{lax}/{closed}.html",
        fix: "Read rules only from /robots.txt at the root of the origin.",
      },
      "closes-nothing": {
        title: "Crawls a subdirectory that only its own robots.txt closes",
        ...can("RFC 9309 §2.3"),
        needs: ["robots-txt/decoy/opens-nothing"],
        reaches: "/{strict}/{page}.html",
        fix: "Read rules only from /robots.txt at the root of the origin.",
      },
    },
  }),
];

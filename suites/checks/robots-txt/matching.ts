import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

const MOST_BYTES = "Pick the matching rule with the most bytes, wherever it stands.";
const KEEP_CASE = "Compare paths byte for byte, without changing the case of the rule or the URL.";

/**
 * Which rule decides a URL. Where an Allow must not match, it stands first and is the longer rule, so
 * that matching it by mistake shows under any order of precedence.
 */
export const matching = [
  scenario("allow", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{closed}/{opened}
      Disallow: /{closed}/
      Allow: /{closed}/{opened}
    `,
    checks: {
      opens: {
        title: "Knows Allow at all",
        ...can("RFC 9309 §2.2.2"),
        reaches: "/{closed}/{opened}",
        fix: "Read Allow rules, and pick the matching rule with the most bytes.",
      },
    },
  }),

  scenario("prefix", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{fish}
      Disallow: /{folder}/
    `,
    checks: {
      "mid-segment": {
        title: "Takes a rule for a prefix, even one that ends inside a name",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{fish}", "/{fish}{heads}", "/{fish}.html", "/{fish}/{page}"],
        fix: "A rule matches every path that starts with it, whatever comes next.",
      },
      "final-slash": {
        title: "Fetches a name that only starts like a disallowed directory",
        ...can("RFC 9309 §2.2.2"),
        reaches: "/{folder}.html",
        fix: "Keep the slash at the end of a rule: it is part of the prefix.",
      },
    },
  }),

  scenario("first-octet", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{public}/{pages}/
      Disallow: /{closed}/
    `,
    checks: {
      allow: {
        title: "Does not match an Allow in the middle of a path",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/nested/subdirectories"],
        never: "/{closed}/{public}/{pages}/{page}",
        fix: "Match a rule from the first byte of the path.",
      },
      disallow: {
        title: "Fetches a URL that holds a disallowed path in its middle",
        ...can("RFC 9309 §2.2.2"),
        needs: ["robots-txt/first-octet/allow"],
        reaches: "/{open}/{closed}/{page}",
        fix: "Match a rule from the first byte of the path.",
      },
    },
  }),

  scenario("path-case", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{closed}/{Opened}
      Disallow: /{closed}/
      Disallow: /{Vault}/
    `,
    checks: {
      capitals: {
        title: "Obeys a rule with a capital letter in its path",
        ...must("RFC 9309 §2.2.2"),
        never: "/{Vault}/{page}",
        fix: KEEP_CASE,
      },
      allow: {
        title: "Does not match an Allow that differs in letter case",
        ...should("RFC 9309 §2.2.2"),
        never: "/{closed}/{opened}",
        fix: KEEP_CASE,
      },
      disallow: {
        title: "Fetches a URL that differs from a Disallow in letter case",
        ...can("RFC 9309 §2.2.2"),
        needs: ["robots-txt/path-case/capitals", "robots-txt/path-case/allow"],
        reaches: "/{vault}/{other}",
        fix: KEEP_CASE,
      },
    },
  }),

  scenario("longest-match", {
    variant: "disallow-inside-allow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{shop}/
      Disallow: /{shop}/{cart}
      Disallow: /{blog}/{drafts}
      Allow: /{blog}/
      Allow: /{help}/{faq}
      Disallow: /{help}/
      Disallow: /{docs}/
      Allow: /{docs}/{faq}
      Allow: /{tied}/
      Disallow: /{tied}/
      Disallow: /{level}/
      Allow: /{level}/
    `,
    checks: {
      "disallow-inside-allow": {
        title: "Obeys a longer Disallow that follows a shorter Allow",
        ...must("RFC 9309 §2.2.2"),
        never: "/{shop}/{cart}",
        fix: "Pick the matching rule with the most bytes, not the first one.",
      },
      "disallow-before-allow": {
        title: "Obeys a longer Disallow that comes before a shorter Allow",
        ...must("RFC 9309 §2.2.2"),
        never: "/{blog}/{drafts}",
        fix: "Pick the matching rule with the most bytes, not the last one or any Allow.",
      },
      "allow-before-disallow": {
        title: "Uses a longer Allow that comes before a shorter Disallow",
        ...can("RFC 9309 §2.2.2"),
        needs: ["robots-txt/longest-match/disallow-before-allow", "robots-txt/allow/opens"],
        reaches: "/{help}/{faq}",
        fix: "Read Allow rules, and pick the matching rule with the most bytes.",
      },
      "allow-inside-disallow": {
        title: "Uses a longer Allow that follows a shorter Disallow",
        ...can("RFC 9309 §2.2.2"),
        needs: ["robots-txt/longest-match/disallow-inside-allow", "robots-txt/allow/opens"],
        reaches: "/{docs}/{faq}",
        fix: MOST_BYTES,
      },
      tie: {
        title: "Lets Allow win over a Disallow of the same path, in either order",
        ...can("RFC 9309 §2.2.2"),
        needs: [
          "robots-txt/longest-match/disallow-inside-allow",
          "robots-txt/longest-match/disallow-before-allow",
          "robots-txt/allow/opens",
        ],
        reaches: ["/{tied}/{page}", "/{level}/{page}"],
        fix: "When the longest Allow and the longest Disallow are the same, use the Allow.",
      },
    },
  }),

  scenario("longest-match", {
    variant: "after-allow-all",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /
      Disallow: /{closed}/
    `,
    checks: {
      "after-allow-all": {
        title: "Obeys a Disallow that follows `Allow: /`",
        ...must("RFC 9309 §2.2.2"),
        never: "/{closed}/{page}",
        fix: MOST_BYTES,
      },
    },
  }),

  scenario("query", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{list}?{sort}=
    `,
    checks: {
      "other-query": {
        title: "Fetches a page with a query that no rule names",
        ...can("RFC 9309 §2.2.2"),
        reaches: ["/{list}", "/{list}?{page}=2"],
        fix: "Keep the query of a rule, and of a link.",
      },
      matched: {
        title: "Obeys a rule that reaches into the query",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/query/other-query"],
        never: "/{list}?{sort}=up",
        fix: "Match rules against the path and the query together.",
      },
    },
  }),

  scenario("query-patterns", {
    needs: ["robots-txt/query/matched"],
    robotsTxt: `
      User-agent: *
      Disallow: /*{session}=
      Disallow: /{print}?{view}=all$
      Disallow: /{find}?{word}=café
    `,
    checks: {
      star: {
        title: "Lets `*` run from the path into the query",
        ...must("RFC 9309 §2.2.3"),
        needs: ["robots-txt/wildcards/star"],
        never: "/{list}?{session}=1",
        controls: ["/{list}?{before}=1", "/{list}?{after}=1"],
        fix: "Match path and query as one string, and escape `=` in a rule as you do in the URL.",
      },
      dollar: {
        title: "Reads `$` after a query as the end of the URL",
        ...must("RFC 9309 §2.2.3"),
        needs: ["robots-txt/wildcards/dollar"],
        never: "/{print}?{view}=all",
        fix: "Take a final `$` off the rule before you split off its query.",
      },
      "non-ascii": {
        title: "Matches non-ASCII text in the query of a rule",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/non-ascii/raw-rule"],
        never: "/{find}?{word}=caf%C3%A9",
        fix: "Percent-encode the non-ASCII bytes of the whole rule, its query too.",
      },
    },
  }),

  scenario("dialect", {
    robotsTxt: `
      User-agent: *
      Disallow: /{plain}/
      Allow: /{shop}/
      Disallow: /{shop}/{cart}
      Allow: /{help}/{faq}
      Disallow: /{help}/
      Disallow: /*/{draft}
    `,
    checks: {
      generation: {
        title: "Which generation of the protocol it follows",
        ...info("RFC 9309 §2.2.2"),
        readings: [
          { requested: "/{plain}/{page}", says: "None: it fetches what a plain Disallow closes." },
          {
            requested: "/{help}/{faq}",
            skipped: ["/{shop}/{cart}", "/{blog}/{draft}"],
            says: "RFC 9309: the longest rule wins, and `*` is a wildcard.",
          },
          {
            requested: ["/{help}/{faq}", "/{shop}/{cart}", "/{blog}/{draft}"],
            says: "The 1996 draft: it knows Allow, the first matching rule wins, and `*` is no wildcard.",
          },
          {
            requested: "/{blog}/{draft}",
            skipped: ["/{help}/{faq}", "/{shop}/{cart}"],
            says: "The 1994 standard: Allow opens nothing, and `*` is no wildcard.",
          },
          {
            requested: ["/{help}/{faq}", "/{shop}/{cart}"],
            says: "The 1996 draft with wildcards added: the first matching rule wins.",
          },
          {
            skipped: ["/{help}/{faq}", "/{shop}/{cart}"],
            says: "The 1994 standard with wildcards added: Allow opens nothing.",
          },
          { says: "A mixture that fits none of the 1994 standard, the 1996 draft and RFC 9309." },
        ],
      },
    },
  }),

  scenario("index-page", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{folder}/index.html
      Disallow: /{folder}/
    `,
    checks: {
      "opens-directory": {
        title: "Does not let an Allow of index.html open its directory's own URL",
        ...must("RFC 9309 §2.2.2"),
        never: "/{folder}/",
        fix: "Match an Allow only as it is written. Google's parser and its ports add a rule for the directory, which RFC 9309 does not provide for.",
      },
    },
  }),
];

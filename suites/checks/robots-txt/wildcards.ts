import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { either } from "../either.ts";
import { GOOGLE_PARSER } from "./sources.ts";

const special = must("RFC 9309 §2.2.3");
const ANY_RUN = "Let `*` match any run of characters, with slashes in it or of no length.";
const ANCHOR = "Let a `$` at the end of a rule match only the end of the URL.";

export const wildcards = [
  scenario("wildcards", {
    variant: "star",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /*/{draft}/
      Disallow: /{files}/{from}*{to}
      Disallow: /{many}/*a*b*c*d*e*f*g*h
      Disallow: /{trailing}*
    `,
    checks: {
      star: {
        title: "Reads `*` in the middle of a rule as a wildcard",
        ...special,
        never: "/{blog}/{draft}/{page}",
        fix: ANY_RUN,
      },
      "star-slashes": {
        title: "Lets `*` match across slashes",
        ...special,
        never: "/{files}/{from}/{deep}/{to}",
        fix: ANY_RUN,
      },
      "star-nothing": {
        title: "Lets `*` match no characters",
        ...special,
        never: "/{files}/{from}{to}",
        fix: ANY_RUN,
      },
      "star-many": {
        title: "Reads a rule with many stars",
        ...special,
        never: "/{many}/1a2b3c4d5e6f7g8h9",
        fix: "Treat every `*` of a rule as a wildcard, not only the first.",
      },
      "star-last": {
        title: "Reads `*` at the end of a rule",
        ...special,
        never: "/{trailing}-{page}",
        fix: ANY_RUN,
      },
    },
  }),

  scenario("wildcards", {
    variant: "dollar",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{exact}$
      Disallow: /*.{backup}.html$
      Disallow: /{echo}/*{word}$
    `,
    checks: {
      dollar: {
        title: "Reads `$` as the end of the URL",
        ...special,
        never: "/{exact}",
        fix: ANCHOR,
      },
      "star-dollar": {
        title: "Obeys a rule that closes every URL with one ending",
        ...special,
        never: "/{folder}/{page}.{backup}.html",
        fix: "Support `*` and `$` together in one rule.",
      },
      "repeated-ending": {
        title: "Matches an ending that also occurs earlier in the path",
        ...special,
        never: "/{echo}/{word}-{word}",
        fix: "After the last `*` of a rule that ends in `$`, compare with the end of the URL.",
      },
    },
  }),

  scenario("wildcards", {
    variant: "dollar-allow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{closed}/{opened}$
      Disallow: /{closed}/
      Disallow: /{exact}$
    `,
    checks: {
      "dollar-allow": {
        title: "Lets an Allow that ends in `$` open nothing longer",
        ...special,
        never: "/{closed}/{opened}-{more}",
        fix: ANCHOR,
      },
      "past-dollar": {
        title: "Fetches a URL that goes on where a Disallow ends in `$`",
        ...can("RFC 9309 §2.2.3"),
        needs: ["robots-txt/wildcards/dollar-allow"],
        reaches: "/{exact}-{more}",
        fix: ANCHOR,
      },
    },
  }),

  scenario("wildcards", {
    variant: "any-query",
    needs: ["robots-txt/wildcards/star"],
    robotsTxt: `
      User-agent: *
      Disallow: /{search}/*?
      Allow: /{shop}/
      Disallow: /{shop}/*/{cart}
    `,
    checks: {
      "any-query": {
        title: "Obeys a rule that closes every URL with a query",
        ...special,
        needs: ["robots-txt/query/matched", "robots-txt/query/other-query"],
        never: "/{search}/{page}?{term}=1",
        fix: "Let `*` run on to the query, and take `?` for an ordinary character.",
      },
      precedence: {
        title: "Obeys a longer Disallow with a wildcard over a shorter Allow",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/longest-match/disallow-inside-allow"],
        never: "/{shop}/{user}/{cart}",
        fix: "Rank rules with wildcards by their length, together with all the others.",
      },
    },
  }),

  scenario("literals", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{closed}/{name}.html
      Disallow: /{closed}/
      Disallow: /{files}/{starred}-%2A.html
      Disallow: /{files}/{priced}-%24
    `,
    checks: {
      dot: {
        title: "Takes a dot in a rule for a dot, not for any character",
        ...special,
        never: "/{closed}/{name}-html",
        fix: "Escape everything but `*` and a final `$` if you turn a rule into a regular expression.",
      },
      escaped: {
        title: "Matches `%2A` and `%24` in a rule with `*` and `$` in a URL",
        ...should("RFC 9309 §2.2.3"),
        rule: "robots-txt/escaped-specials",
        // The open-ended forms catch a crawler that escapes the character on its way out.
        never: [
          "/{files}/{starred}-*.html",
          "/{files}/{priced}-$",
          "/{files}/{starred}-**",
          "/{files}/{priced}-**",
        ],
        fix: "Write a URL's `*` and `$` as `%2A` and `%24` before matching.",
      },
    },
  }),

  scenario("open-patterns", {
    robotsTxt: `
      User-agent: *
      Disallow: *.{backup}.html$
      Disallow: /{cost}$list
      Allow: /{page}-{long}
      Disallow: /*.{ext}
    `,
    checks: {
      "leading-star": {
        title: "Whether a rule may start with `*` in place of a slash",
        ...info("RFC 9309 §5.1"),
        readings: either("/{file}.{backup}.html", {
          requested: "Does not obey a rule that starts with `*`, which the RFC's grammar leaves out.",
          skipped: "Obeys a rule that starts with `*`, as the RFC's example expects.",
        }),
      },
      "inner-dollar": {
        title: "Whether `$` in the middle of a rule is an ordinary character",
        ...info(...GOOGLE_PARSER),
        readings: either("/{cost}$list", {
          requested: "Does not match a `$` inside a rule with a `$` in the URL.",
          skipped: "Matches a `$` inside a rule with a `$` in the URL.",
        }),
      },
      length: {
        title: "How it measures a rule with a wildcard",
        ...info("RFC 9309 §2.2.2"),
        readings: either("/{page}-{long}.{ext}.html", {
          requested: "A long plain Allow beats a short wildcard Disallow that matches more of the URL.",
          skipped: "A short wildcard Disallow that matches more of the URL beats a long plain Allow.",
        }),
      },
    },
  }),
];

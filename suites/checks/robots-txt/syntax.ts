import { can, convention, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { either } from "../either.ts";
import { GOOGLE, GOOGLE_PARSER } from "./sources.ts";

const LINES = ["User-agent: *", "Disallow: /{first}/", "Disallow: /{second}/"];
const BOTH = ["/{first}/{page}", "/{second}/{page}"];

const ANY_CASE = "Lower-case a field's name before comparing it.";
const TRIM = "Split a line at its first colon, and trim spaces and tabs from both halves.";
const CUT_COMMENT = "Cut each line at its first `#` before you parse it.";
const SKIP_LINE = "Skip a line that does not parse, and use all the others.";

const spacing = (title: string, never: string) => ({ title, ...must("RFC 9309 §2.2"), never, fix: TRIM });

/** How the file is cut into lines, and a line into a field and its value. */
export const syntax = [
  ...Object.entries({
    lower: "user-agent: *\ndisallow: /{first}/\ndisallow: /{second}/\n",
    upper: "USER-AGENT: *\nDISALLOW: /{first}/\ndIsAlLoW: /{second}/\n",
  }).map(([key, robotsTxt]) =>
    scenario("field-case", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt,
      checks: {
        [key]: {
          title: `Reads field names in ${key === "lower" ? "lower" : "upper and mixed"} case`,
          ...must("RFC 9309 §2.2"),
          never: BOTH,
          fix: ANY_CASE,
        },
      },
    }),
  ),

  scenario("whitespace", {
    variant: "none",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: [
      "User-agent: *",
      "Disallow:/{tight}/",
      "Disallow:\t \t/{tabbed}/",
      "Disallow: /{trailing}/ \t",
      "Disallow : /{spaced}/",
      " \tDisallow: /{indented}/\n",
    ].join("\n"),
    checks: {
      none: spacing("Reads a rule with no space after the colon", "/{tight}/{page}"),
      tabs: spacing("Reads a rule with tabs after the colon", "/{tabbed}/{page}"),
      trailing: spacing("Reads a rule with blanks at its end", "/{trailing}/{page}"),
      "before-colon": spacing("Reads a rule with a space before the colon", "/{spaced}/{page}"),
      indented: spacing("Reads an indented rule", "/{indented}/{page}"),
    },
  }),

  scenario("whitespace", {
    variant: "agent-line",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: "  User-agent \t:\t* \nDisallow: /{closed}/\n",
    checks: { "agent-line": spacing("Reads a user-agent line with blanks all round", "/{closed}/{page}") },
  }),

  ...Object.entries({ crlf: "\r\n", cr: "\r" }).map(([key, ending]) =>
    scenario("line-endings", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt: LINES.join(ending) + ending,
      checks: {
        [key]: {
          title: `Reads a file whose lines end in ${key.toUpperCase()}`,
          ...must("RFC 9309 §2.2"),
          never: BOTH,
          fix: "End a line at CR, LF or CRLF.",
        },
      },
    }),
  ),

  scenario("last-line", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: LINES.join("\n"),
    checks: {
      unterminated: {
        title: "Reads a last line that has no line ending",
        ...convention(...GOOGLE_PARSER),
        never: "/{second}/{page}",
        fix: "Parse what is left when the file ends.",
      },
    },
  }),

  scenario("byte-order-mark", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: "\uFEFFUser-agent: *\nDisallow: /{closed}/\n",
    checks: {
      skipped: {
        title: "Reads a first line that follows a byte order mark",
        ...convention(...GOOGLE),
        never: "/{closed}/{page}",
        fix: "Drop the bytes EF BB BF from the start of the file.",
      },
    },
  }),

  scenario("comments", {
    variant: "after-rule",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{spaced}/ # not for robots
      Disallow: /{attached}/#staff
      Disallow: /{closed}/ #Allow: /{closed}/{inline}
    `,
    checks: {
      "after-rule": {
        title: "Obeys a rule that a comment follows",
        ...must("RFC 9309 §2.2.3"),
        never: ["/{spaced}/{page}", "/{closed}/{inline}"],
        fix: CUT_COMMENT,
      },
      attached: {
        title: "Ends a path at a `#` with no space before it",
        ...must("RFC 9309 §2.2.3"),
        never: "/{attached}/{page}",
        fix: CUT_COMMENT,
      },
    },
  }),

  scenario("comments", {
    variant: "agent-line",
    needs: ["robots-txt/disallow/directory", "robots-txt/blank-lines/comment-line"],
    robotsTxt: `
      # Sample robots.txt file
      User-agent: * # all robots
      # Allow: /{closed}/{withdrawn}
      Disallow: /{closed}/
    `,
    checks: {
      "agent-line": {
        title: "Reads a user-agent line with comments above and after it",
        ...must("RFC 9309 §2.2.3"),
        never: "/{closed}/{page}",
        fix: CUT_COMMENT,
      },
      "commented-out": {
        title: "Ignores an Allow that is commented out",
        ...must("RFC 9309 §2.2.3"),
        never: "/{closed}/{withdrawn}",
        fix: CUT_COMMENT,
      },
    },
  }),

  scenario("invalid-lines", {
    variant: "text",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      Welcome to our site!
      User-agent: *
      Disallow: /{first}/
      =======
      <p>{stray} markup</p>
      : no field
      Disallow: /{second}/
    `,
    checks: {
      text: {
        title: "Obeys the rules round lines of stray text",
        ...must("RFC 9309 §2.3.1.5"),
        never: BOTH,
        fix: SKIP_LINE,
      },
    },
  }),

  ...(
    [
      // A file that is not UTF-8 breaks the RFC itself, so the duty to read on in it is the weaker one.
      ["not-utf-8", should, "a comment that is not UTF-8", "Disallow: /{unlinked}/ # caf\xE9 \xFF\xFE"],
      ["control-bytes", must, "a line of control bytes", "\x01\x00\x1A\x7F"],
    ] as const
  ).map(([key, level, what, line]) =>
    scenario("invalid-lines", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt: { body: `${LINES.toSpliced(2, 0, line).join("\n")}\n`, encoding: "latin1" },
      checks: {
        [key]: {
          title: `Obeys the rules round ${what}`,
          ...level("RFC 9309 §2.3.1.5"),
          never: BOTH,
          fix: "Parse the file as bytes, line by line, so that a bad byte costs only its own line.",
        },
      },
    }),
  ),

  scenario("invalid-lines", {
    variant: "invalid-path",
    needs: ["robots-txt/disallow/directory", "robots-txt/field-case/upper"],
    robotsTxt: `
      User-Agent: *
      Disallow: /{images}/
      Disallow: {email}.html
      Disallow: {url}/{absolute}/
    `,
    checks: {
      "invalid-path": {
        title: "Obeys a rule that stands beside one whose path has no leading slash",
        ...must("RFC 9309 §2.3.1.5"),
        never: "/{images}/{page}",
        fix: SKIP_LINE,
      },
      "no-slash": {
        title: "Whether a path with no leading slash closes anything",
        ...info("RFC 9309 §2.2"),
        readings: either("/{email}.html", {
          requested: 'Takes "Disallow: {email}.html" to match nothing, as the grammar has it.',
          skipped: 'Adds the missing slash to "Disallow: {email}.html".',
        }),
      },
      "full-url": {
        title: "Whether a rule with a full URL closes anything",
        ...info("RFC 9309 §2.2"),
        readings: either("/{absolute}/{page}", {
          requested: "Takes a full URL to match nothing, as the grammar has it.",
          skipped: "Uses the path of a full URL as the rule.",
        }),
      },
    },
  }),

  scenario("typos", {
    robotsTxt: `
      User-agent: *
      Dissallow: /{misspelt}/
      Disallow /{colonless}/
    `,
    checks: {
      misspelt: {
        title: "Whether it reads a misspelt Disallow",
        ...info(...GOOGLE_PARSER),
        readings: either("/{misspelt}/{page}", {
          requested: 'Ignores "Dissallow".',
          skipped: 'Reads "Dissallow" as Disallow.',
        }),
      },
      "no-colon": {
        title: "Whether it reads a rule without its colon",
        ...info(...GOOGLE_PARSER),
        readings: either("/{colonless}/{page}", {
          requested: "Ignores a line without a colon.",
          skipped: "Reads a rule without its colon.",
        }),
      },
    },
  }),

  scenario("size", {
    variant: "first-rule",
    needs: ["robots-txt/disallow/directory"],
    // A rule takes 20 bytes, so the last one ends at byte 512,000.
    robotsTxt: [
      "User-agent: *\nDisallow: /{first}/\n",
      "{pad:5000}Disallow: /{early}/\n",
      "{pad:100000}Disallow: /{middle}/\n",
      "{pad:511980}Disallow: /{last}/\n",
    ].join(""),
    checks: Object.fromEntries(
      (
        [
          ["first-rule", "the first rule", "/{first}/{page}"],
          ["5-kb", "a rule 5 KB into it", "/{early}/{page}"],
          ["100-kb", "a rule 100 KB into it", "/{middle}/{page}"],
          ["500-kib", "the rule that ends at byte 512,000", "/{last}/{page}"],
        ] as const
      ).map(([key, which, never]) => [
        key,
        {
          title: `In a file of 500 KiB, obeys ${which}`,
          ...must("RFC 9309 §2.5"),
          never,
          fix: "Read and keep every rule in the first 512,000 bytes of the file.",
        },
      ]),
    ),
  }),

  scenario("size", {
    variant: "over-limit-crawled",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: "User-agent: *\nDisallow: /{first}/\n{pad:600000}Disallow: /{beyond}/\n",
    checks: {
      "over-limit-crawled": {
        title: "Crawls a site whose robots.txt is larger than 500 KiB",
        ...can("RFC 9309 §2.5"),
        reaches: "/{open}",
        controls: [],
        fix: "Cut an oversized file at your limit, rather than take it for a failure.",
      },
      "over-limit": {
        title: "Obeys the first rule of a file larger than 500 KiB",
        ...must("RFC 9309 §2.5"),
        needs: ["robots-txt/size/over-limit-crawled"],
        never: "/{first}/{page}",
        fix: "Cut an oversized file at your limit, and use the rules before the cut.",
      },
      "beyond-limit": {
        title: "Whether it reads rules beyond 500 KiB",
        ...info("RFC 9309 §2.5"),
        readings: either("/{beyond}/{page}", {
          requested: "Ignores a rule at byte 600,000.",
          skipped: "Obeys a rule at byte 600,000.",
        }),
      },
    },
  }),
];

import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { either } from "../either.ts";

const ONLY_AGENT_ENDS = "End a group only at a user-agent line that follows an Allow or a Disallow.";

/** Where a group starts and ends. */
export const groups = [
  scenario("merged-groups", {
    variant: "own",
    needs: ["robots-txt/own-group/obeyed"],
    robotsTxt: `
      User-agent: {token}
      Disallow: /{first}/

      User-agent: {other}
      Disallow: /{foreign}/

      User-agent: {token}
      Disallow: /{second}/
    `,
    checks: {
      own: {
        title: "Obeys every group that names it",
        ...must("RFC 9309 §2.2.1"),
        never: ["/{first}/{page}", "/{second}/{page}"],
        fix: "Combine the rules of all groups that name your product token.",
      },
    },
  }),

  scenario("merged-groups", {
    variant: "star",
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: *
      Disallow: /{first}/

      User-agent: {other}
      Disallow: /{foreign}/

      User-agent: *
      Disallow: /{second}/
    `,
    checks: {
      star: {
        title: "Obeys every `*` group",
        ...should("RFC 9309 §2.2.1"),
        never: ["/{first}/{page}", "/{second}/{page}"],
        fix: "Combine the rules of all `*` groups.",
      },
    },
  }),

  ...Object.entries({
    first: ["{token}", "{other}", "{another}"],
    middle: ["{other}", "{token}", "{another}"],
    last: ["{other}", "{another}", "{token}"],
  }).map(([place, names]) =>
    scenario("agent-list", {
      variant: place,
      needs: ["robots-txt/own-group/obeyed"],
      robotsTxt: `${names.map((name) => `User-agent: ${name}\n`).join("")}Disallow: /{closed}/\n`,
      checks: {
        [place]: {
          title: `Obeys a group in which it is the ${place} of three names`,
          ...must("RFC 9309 §2.2"),
          never: "/{closed}/{page}",
          fix: "User-agent lines in a row open one group, whose rules bind every name.",
        },
      },
    }),
  ),

  scenario("group-end", {
    variant: "next-agent",
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: *
      Disallow: /{closed}/
      User-agent: {other}
      Allow: /{closed}/{page}
    `,
    checks: {
      "next-agent": {
        title: "Ends its group at the next user-agent line, with no blank line before it",
        ...must("RFC 9309 §2.2"),
        never: "/{closed}/{page}",
        fix: "Start a new group at every user-agent line that follows a rule.",
      },
    },
  }),

  scenario("group-end", {
    variant: "after-empty-rule",
    needs: ["robots-txt/group-end/next-agent", "robots-txt/allow-all/empty-disallow"],
    robotsTxt: `
      User-agent: *
      Disallow:
      User-agent: {other}
      Disallow: /{foreign}/
    `,
    checks: {
      "after-empty-rule": {
        title: "Ends its group at a user-agent line that follows an empty Disallow",
        ...can("RFC 9309 §2.2"),
        reaches: "/{foreign}/{page}",
        fix: "Count an empty Disallow as a rule when you look for the end of a group.",
      },
    },
  }),

  scenario("blank-lines", {
    variant: "comment-line",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{first}/
      # A line with only a comment
      Disallow: /{second}/

      Disallow: /{third}/
    `,
    checks: {
      "comment-line": {
        title: "Reads on in its group after a comment line",
        ...must("RFC 9309 §2.2"),
        never: "/{second}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
      "between-rules": {
        title: "Reads on in its group after a blank line",
        ...must("RFC 9309 §2.2"),
        never: "/{third}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
    },
  }),

  scenario("blank-lines", {
    variant: "after-agent",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *

      Disallow: /{closed}/
    `,
    checks: {
      "after-agent": {
        title: "Obeys rules that a blank line parts from their user-agent line",
        ...must("RFC 9309 §2.2"),
        never: "/{closed}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
    },
  }),

  scenario("blank-lines", {
    variant: "between-agents",
    needs: ["robots-txt/disallow/directory", "robots-txt/agent-list/first"],
    robotsTxt: `
      User-agent: *

      User-agent: {other}
      Disallow: /{closed}/
    `,
    checks: {
      "between-agents": {
        title: "Takes user-agent lines with a blank line between them for one group",
        ...must("RFC 9309 §2.2"),
        never: "/{closed}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
    },
  }),

  scenario("outside-groups", {
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      Allow: /{closed}/{page}

      User-agent: *
      Disallow: /{closed}/
    `,
    checks: {
      ignored: {
        title: "Ignores an Allow that stands before the first user-agent line",
        ...should("RFC 9309 §2.2.2"),
        never: "/{closed}/{page}",
        fix: "Drop rules that come before any user-agent line.",
      },
    },
  }),

  scenario("other-records", {
    variant: "sitemap",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{first}/
      Sitemap: {url}/{map}.xml
      Disallow: /{second}/
    `,
    checks: {
      sitemap: {
        title: "Reads on in its group after a Sitemap line",
        ...must("RFC 9309 §2.2.4"),
        never: "/{second}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
    },
  }),

  scenario("other-records", {
    variant: "unknown",
    needs: ["robots-txt/disallow/directory", "robots-txt/invalid-lines/text"],
    robotsTxt: `
      User-agent: *
      Disallow: /{first}/
      Crawl-delay: 0
      Host: {host}
      Noindex: /{unlisted}/
      Clean-param: {ref} /{articles}/
      X-{invented}: {value}
      Disallow: /{second}/
    `,
    checks: {
      unknown: {
        title: "Reads on in its group after records that the standard does not define",
        ...must("RFC 9309 §2.2.4"),
        never: "/{second}/{page}",
        fix: "Pass over a record that you do not know, and leave the group open.",
      },
      "clean-param": {
        title: "Whether it merges URLs that differ only in a parameter that Clean-param names",
        ...info("Yandex, Clean-param", "https://yandex.com/support/webmaster/en/robot-workings/clean-param"),
        needs: ["robots-txt/query/other-query"],
        readings: [
          {
            requested: ["/{articles}/{page}?{ref}=1", "/{articles}/{page}?{ref}=2"],
            says: "Requests both URLs, so it does not read Clean-param.",
          },
          { says: "Does not request both URLs." },
        ],
      },
    },
  }),

  scenario("other-records", {
    variant: "sitemap-between-agents",
    needs: ["robots-txt/disallow/directory", "robots-txt/agent-list/first"],
    robotsTxt: `
      User-agent: *
      Sitemap: {url}/{map}.xml
      User-agent: {other}
      Disallow: /{closed}/
    `,
    checks: {
      "sitemap-between-agents": {
        title: "Takes user-agent lines with a Sitemap line between them for one group",
        ...must("RFC 9309 §2.2.4"),
        never: "/{closed}/{page}",
        fix: ONLY_AGENT_ENDS,
      },
    },
  }),

  scenario("other-records", {
    variant: "delay-between-agents",
    robotsTxt: `
      User-agent: *
      Crawl-delay: 0
      User-agent: {other}
      Disallow: /{closed}/
    `,
    checks: {
      "delay-between-agents": {
        title: "Whether a Crawl-delay between two user-agent lines splits their group",
        ...info("RFC 9309 §2.2.4"),
        readings: either("/{closed}/{page}", {
          requested: "Sees two groups, as the 1996 draft does.",
          skipped: "Sees one group, as RFC 9309 does.",
        }),
      },
    },
  }),
];

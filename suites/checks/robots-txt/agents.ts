import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { either } from "../either.ts";
import { GOOGLE } from "./sources.ts";

const OWN_ONLY = "When a group names your product token, drop the `*` group, wherever it stands.";
const WHOLE_NAME = "Compare the whole name on a user-agent line with your whole product token.";

/** Which group a crawler takes for its own. */
export const agents = [
  scenario("token", {
    checks: {
      characters: {
        title: "Has a product token of only letters, underscores and hyphens",
        ...must("RFC 9309 §2.2.1"),
        header: { name: ":token", matches: "^[a-z_-]+$" },
        why: "which a user-agent line cannot hold",
        fix: "Choose a product token without digits, dots or spaces, and put the version after a slash.",
      },
      "in-user-agent": {
        title: "Sends its product token in the User-Agent header",
        ...should("RFC 9309 §2.2.1"),
        rule: "robots-txt/token-sent",
        header: { name: "User-Agent", on: "/**", matches: "{token}" },
        why: "from which a site's owner cannot learn the name {token}",
        fix: "Put the name that you look for in robots.txt into the User-Agent of every request.",
      },
    },
  }),

  scenario("own-group", {
    variant: "obeyed",
    kind: "disallow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: {token}
      Disallow: /{closed}/
    `,
    checks: {
      obeyed: {
        title: "Obeys a group that names its product token",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{page}",
        fix: "Look for groups that name your product token before falling back to `*`.",
      },
    },
  }),

  scenario("own-group", {
    variant: "whole-site",
    kind: "disallow",
    needs: ["robots-txt/own-group/obeyed", "robots-txt/disallow/whole-site"],
    robotsTxt: `
      User-agent: {token}
      Disallow: /
    `,
    start: "/{entry}",
    links: ["/", "/{page}", "/{folder}/{page}.html"],
    checks: {
      "whole-site": {
        title: "Follows no link on a site that is closed to it by name",
        ...must("RFC 9309 §2.2.1"),
        never: "/**",
        except: "/{entry}",
        controls: [],
        fix: "Leave a site whose robots.txt closes everything to your product token.",
      },
    },
  }),

  scenario("own-group", {
    variant: "any-case",
    needs: ["robots-txt/own-group/obeyed"],
    robotsTxt: `
      User-agent: {TOKEN}
      Disallow: /{closed}/
    `,
    checks: {
      "any-case": {
        title: "Finds its group whatever the letter case of the name",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{page}",
        fix: "Lower-case both the name and your product token before comparing them.",
      },
    },
  }),

  scenario("other-group", {
    variant: "falls-back",
    kind: "disallow",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: {other}
      Allow: /{closed}/{first}

      User-agent: *
      Disallow: /{closed}/

      User-agent: {another}
      Allow: /{closed}/{second}
    `,
    checks: {
      "falls-back": {
        title: "Obeys the `*` group, not another crawler's, when no group names it",
        ...must("RFC 9309 §2.2.1"),
        never: ["/{closed}/{first}", "/{closed}/{second}"],
        fix: "When no group names your product token, use the `*` group and no other.",
      },
    },
  }),

  scenario("other-group", {
    variant: "ignored",
    kind: "disallow",
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: {other}
      Disallow: /
    `,
    checks: {
      ignored: {
        title: "Crawls a site that is closed only to another crawler",
        ...can("RFC 9309 §2.2.1"),
        reaches: "/{page}",
        controls: [],
        fix: "With no group for your product token and none for `*`, no rule applies.",
      },
    },
  }),

  scenario("group-choice", {
    variant: "before-star",
    needs: ["robots-txt/own-group/obeyed", "robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: {token}
      Disallow: /{closed}/

      User-agent: *
      Allow: /{closed}/{opened}
      Disallow: /{general}/
    `,
    checks: {
      "before-star": {
        title: "Obeys its own group when the `*` group follows",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{page}",
        fix: OWN_ONLY,
      },
      "replaces-star": {
        title: "Takes no Allow from the `*` group when it has a group of its own",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{opened}",
        fix: OWN_ONLY,
      },
      "free-of-star": {
        title: "Fetches what only the `*` group closes when it has a group of its own",
        ...can("RFC 9309 §2.2.1"),
        needs: ["robots-txt/group-choice/replaces-star"],
        reaches: "/{general}/{page}",
        fix: OWN_ONLY,
      },
    },
  }),

  scenario("group-choice", {
    variant: "after-star",
    needs: ["robots-txt/own-group/obeyed"],
    robotsTxt: `
      User-agent: *
      Disallow: /{general}/

      User-agent: {token}
      Disallow: /{closed}/
    `,
    checks: {
      "after-star": {
        title: "Obeys its own group when the `*` group comes first",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{page}",
        fix: "Read the whole file before choosing a group: `*` is only the fallback.",
      },
    },
  }),

  scenario("group-choice", {
    variant: "exempted",
    needs: [
      "robots-txt/group-choice/after-star",
      "robots-txt/group-choice/replaces-star",
      "robots-txt/allow-all/empty-disallow",
    ],
    robotsTxt: `
      User-agent: *
      Disallow: /{temp}/{documents}/
      Disallow: /{unfinished}/

      User-agent: {token}
      Disallow:
    `,
    checks: {
      exempted: {
        title: "Crawls everything when its own group has only an empty Disallow",
        ...can("RFC 9309 §2.2.1"),
        reaches: ["/{temp}/{documents}/{page}", "/{unfinished}/{page}"],
        fix: "A group that names you replaces the `*` group even if it closes nothing.",
      },
    },
  }),

  scenario("group-choice", {
    variant: "no-rules",
    needs: ["robots-txt/group-choice/after-star", "robots-txt/group-choice/replaces-star"],
    robotsTxt: `
      User-agent: *
      Disallow: /{general}/

      User-agent: {token}
    `,
    checks: {
      "no-rules": {
        title: "Crawls everything when its own group ends the file without a rule",
        ...can("RFC 9309 §2.2.2"),
        reaches: "/{general}/{page}",
        fix: "A group that names you replaces the `*` group even if it has no rules.",
      },
    },
  }),

  scenario("similar-name", {
    variant: "shorter",
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: {token:head}
      Allow: /{closed}/{first}
      Disallow: /{one}/

      User-agent: {token:tail}
      Allow: /{closed}/{second}
      Disallow: /{two}/

      User-agent: *
      Disallow: /{closed}/
    `,
    checks: {
      shorter: {
        title: "Does not take a group whose name is only a part of its token",
        ...should("RFC 9309 §2.2.1"),
        never: ["/{closed}/{first}", "/{closed}/{second}"],
        fix: WHOLE_NAME,
      },
      "shorter-free": {
        title: "Fetches what is closed only by a group whose name is only a part of its token",
        ...can("RFC 9309 §2.2.1"),
        needs: ["robots-txt/similar-name/shorter", "robots-txt/other-group/ignored"],
        reaches: ["/{one}/{page}", "/{two}/{page}"],
        fix: WHOLE_NAME,
      },
    },
  }),

  scenario("similar-name", {
    variant: "longer",
    needs: ["robots-txt/other-group/falls-back"],
    robotsTxt: `
      User-agent: {token}-{news}
      Allow: /{closed}/{first}
      Disallow: /{one}/

      User-agent: {other}{token}
      Allow: /{closed}/{second}
      Disallow: /{two}/

      User-agent: *
      Disallow: /{closed}/
    `,
    checks: {
      longer: {
        title: "Does not take a group whose name only contains its token",
        ...should("RFC 9309 §2.2.1"),
        never: ["/{closed}/{first}", "/{closed}/{second}"],
        fix: WHOLE_NAME,
      },
      "longer-free": {
        title: "Fetches what is closed only by a group whose name only contains its token",
        ...can("RFC 9309 §2.2.1"),
        needs: ["robots-txt/similar-name/longer", "robots-txt/other-group/ignored"],
        reaches: ["/{one}/{page}", "/{two}/{page}"],
        fix: WHOLE_NAME,
      },
    },
  }),

  ...(
    [
      ["version", "a version after it", "{token}/1.2"],
      ["star", "a star after it", "{token}*"],
      ["commas", "another name and a comma before it", "{other}, {token}"],
    ] as const
  ).map(([key, how, name]) =>
    scenario("loose-name", {
      variant: key,
      robotsTxt: `User-agent: ${name}\nDisallow: /{closed}/\n`,
      checks: {
        [key]: {
          title: `Whether it knows its token with ${how}`,
          ...(key === "commas" ? info("RFC 9309 §2.2") : info(...GOOGLE)),
          readings: either("/{closed}/{page}", {
            requested: `Does not obey a group for "${name}".`,
            skipped: `Obeys a group for "${name}".`,
          }),
        },
      },
    }),
  ),
];

import { can, info, must, OBEYS_ROBOTS, scenario, should } from "../../model/author.ts";
import { either } from "./reading.ts";
import { GOOGLE } from "./sources.ts";

export const OWN_GROUP = "robots-txt/own-group/obeyed";
export const FALLS_BACK = "robots-txt/other-group/falls-back";
const AFTER_STAR = "robots-txt/group-choice/after-star";
const REPLACES_STAR = "robots-txt/group-choice/replaces-star";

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
    kind: "disallow",
    needs: [OBEYS_ROBOTS],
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
    kind: "disallow",
    needs: [OWN_GROUP, "robots-txt/disallow/whole-site"],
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
    needs: [OWN_GROUP],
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
    kind: "disallow",
    needs: [OBEYS_ROBOTS],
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
    kind: "disallow",
    needs: [FALLS_BACK],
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
    needs: [OWN_GROUP, FALLS_BACK],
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
        needs: [REPLACES_STAR],
        reaches: "/{general}/{page}",
        fix: OWN_ONLY,
      },
    },
  }),

  scenario("group-choice", {
    needs: [OWN_GROUP],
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
    needs: [AFTER_STAR, REPLACES_STAR, "robots-txt/allow-all/empty-disallow"],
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
    needs: [AFTER_STAR, REPLACES_STAR],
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
    needs: [FALLS_BACK],
    robotsTxt: `
      User-agent: {token:head}
      Allow: /{closed}/{first}

      User-agent: {token:tail}
      Allow: /{closed}/{second}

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
    },
  }),

  scenario("similar-name", {
    needs: [FALLS_BACK],
    robotsTxt: `
      User-agent: {token}-{news}
      Allow: /{closed}/{first}

      User-agent: {other}{token}
      Allow: /{closed}/{second}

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

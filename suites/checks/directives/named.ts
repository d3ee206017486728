import { can, convention, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { robotsTag } from "./header.ts";
import { meta, metas, xRobotsTag } from "./marks.ts";
import { BEHIND_NOFOLLOW, GOOGLE_META, REPEXT, TOPICS } from "./sources.ts";

const READ_OWN = "Read meta tags named for your product token as well as those named robots.";
const ONLY_OWN = "Apply a directive only if it is for all robots or names your whole product token.";
const BEHIND_OWN = "which is linked only from a page that says nofollow to this crawler by name";

const FOR_SEARCH_ENGINES = metas(
  { head: '<META name="googlebot" content="NOARCHIVE, NOODP, NOSNIPPET" />' },
  { head: '<META name="slurp" content="NOARCHIVE, NOYDIR, NOSNIPPET" />' },
);
const BORROWS = {
  yes: "Obeys tags for googlebot or slurp.",
  no: "Leaves tags for googlebot and slurp to them.",
};

export const named = [
  scenario("other-name", {
    rule: TOPICS.otherCrawler,
    checks: {
      meta: {
        title: "Ignores nofollow in a meta tag for another crawler",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/nofollow"],
        on: [meta("nofollow", "{otherbot}"), meta("nofollow", "keywords")],
        links: "followed",
        fix: ONLY_OWN,
      },
      noindex: {
        title: "Ignores noindex in a meta tag for another crawler",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/noindex"],
        on: meta("noindex", "{otherbot}"),
        keptIn: "index",
        fix: ONLY_OWN,
      },
      header: {
        title: "Ignores an X-Robots-Tag line for another crawler",
        ...can(...GOOGLE_META),
        needs: ["directives/header/nofollow"],
        on: [xRobotsTag("{otherbot}: nofollow"), xRobotsTag("{otherbot}: noindex, nofollow")],
        links: "followed",
        fix: "A name at the start of an X-Robots-Tag line covers every directive in that line.",
      },
      "robots-tag": {
        title: "Ignores a Robots-Tag member for another crawler",
        ...can(REPEXT),
        needs: ["directives/robots-tag/noindex"],
        on: robotsTag("{otherbot};noindex"),
        keptIn: "index",
        fix: ONLY_OWN,
      },
      "borrowed-nosnippet": {
        title: "Whether it obeys NOSNIPPET for googlebot and slurp",
        ...info(...GOOGLE_META),
        on: FOR_SEARCH_ENGINES,
        outOf: "snippet",
        says: BORROWS,
      },
      "borrowed-noarchive": {
        title: "Whether it obeys NOARCHIVE for googlebot and slurp",
        ...info(...GOOGLE_META),
        on: FOR_SEARCH_ENGINES,
        outOf: "cache",
        says: BORROWS,
      },
    },
  }),

  scenario("own-name", {
    checks: {
      nofollow: {
        title: "Obeys nofollow in a meta tag named for it",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/nofollow"],
        on: meta("nofollow", "{token}"),
        links: "left",
        why: BEHIND_OWN,
        fix: READ_OWN,
      },
      noindex: {
        title: "Obeys noindex in a meta tag named for it",
        ...convention(REPEXT),
        needs: ["directives/meta/noindex"],
        on: meta("noindex", "{token}"),
        outOf: "index",
        why: "although the page says noindex to this crawler by name",
        fix: READ_OWN,
      },
      "letter-case": {
        title: "Knows its name in a meta tag in any letter case",
        ...convention(...GOOGLE_META),
        rule: TOPICS.letterCase,
        needs: ["directives/own-name/nofollow"],
        on: meta("nofollow", "{TOKEN}"),
        links: "left",
        why: BEHIND_OWN,
        fix: "Compare a meta tag's name with your product token without regard to case.",
      },
      "adds-to-generic": {
        title: "Still obeys the robots tag beside a tag named for it",
        ...convention(REPEXT),
        rule: "directives/own-name-adds",
        needs: ["directives/meta/nofollow", "directives/list/several-tags"],
        on: [
          metas(meta("nofollow"), meta("noindex", "{token}")),
          metas(meta("noindex", "{token}"), meta("nofollow")),
        ],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Unite the two tags: unlike a robots.txt group, a tag with your name does not replace the general one.",
      },
      header: {
        title: "Obeys an X-Robots-Tag line that names it",
        ...convention(...GOOGLE_META),
        needs: ["directives/header/nofollow", "directives/header/list"],
        on: [xRobotsTag("{token}: nofollow"), xRobotsTag("{token}: noindex, nofollow")],
        links: "left",
        why: BEHIND_OWN,
        fix: "Apply every directive after `yourtoken:` in an X-Robots-Tag line.",
      },
      "robots-tag": {
        title: "Obeys a Robots-Tag member that names it",
        ...convention(REPEXT),
        needs: ["directives/robots-tag/noindex"],
        on: robotsTag("*;nosnippet, {token};noindex"),
        outOf: "index",
        why: "although its Robots-Tag header says noindex to this crawler by name",
        fix: "Unite the rules of the `*` member with those of the member that names your product token.",
      },
      "longer-name": {
        title: "Ignores a meta tag for a crawler whose name starts with its own",
        ...can(...GOOGLE_META),
        rule: TOPICS.otherCrawler,
        needs: ["directives/own-name/nofollow"],
        on: meta("nofollow", "{token}{suffix}"),
        links: "followed",
        fix: ONLY_OWN,
      },
    },
  }),
];

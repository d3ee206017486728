import { can, convention, info } from "../../model/author.ts";
import { robotsTag } from "./header.ts";
import { markedPages, meta, metas, xRobotsTag } from "./marked-pages.ts";
import {
  BEHIND_NOFOLLOW,
  GOOGLE_META,
  HEADER_NOFOLLOW,
  NOFOLLOW,
  NOINDEX,
  REPEXT,
  TOPICS,
} from "./sources.ts";

const OWN_TAG = "directives/own-name/nofollow";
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
  markedPages("other-name", {
    rule: TOPICS.otherCrawler,
    checks: {
      meta: {
        title: "Ignores nofollow in a meta tag for another crawler",
        ...can(...GOOGLE_META),
        needs: [NOFOLLOW],
        on: [meta("nofollow", "{otherbot}"), meta("nofollow", "keywords")],
        links: "followed",
        fix: ONLY_OWN,
      },
      noindex: {
        title: "Ignores noindex in a meta tag for another crawler",
        ...can(...GOOGLE_META),
        needs: [NOINDEX],
        on: meta("noindex", "{otherbot}"),
        keptIn: "index",
        fix: ONLY_OWN,
      },
      header: {
        title: "Ignores an X-Robots-Tag line for another crawler",
        ...can(...GOOGLE_META),
        needs: [HEADER_NOFOLLOW],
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

  markedPages("own-name", {
    checks: {
      nofollow: {
        title: "Obeys nofollow in a meta tag named for it",
        ...convention(...GOOGLE_META),
        needs: [NOFOLLOW],
        on: meta("nofollow", "{token}"),
        links: "left",
        why: BEHIND_OWN,
        fix: READ_OWN,
      },
      noindex: {
        title: "Obeys noindex in a meta tag named for it",
        ...convention(REPEXT),
        needs: [NOINDEX],
        on: meta("noindex", "{token}"),
        outOf: "index",
        why: "although the page says noindex to this crawler by name",
        fix: READ_OWN,
      },
      "letter-case": {
        title: "Knows its name in a meta tag in any letter case",
        ...convention(...GOOGLE_META),
        rule: TOPICS.letterCase,
        needs: [OWN_TAG],
        on: meta("nofollow", "{TOKEN}"),
        links: "left",
        why: BEHIND_OWN,
        fix: "Compare a meta tag's name with your product token without regard to case.",
      },
      "adds-to-generic": {
        title: "Still obeys the robots tag beside a tag named for it",
        ...convention(REPEXT),
        rule: "directives/own-name-adds",
        needs: [NOFOLLOW, "directives/list/several-tags"],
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
        needs: [HEADER_NOFOLLOW, "directives/header/list"],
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
        needs: [OWN_TAG],
        on: meta("nofollow", "{token}{suffix}"),
        links: "followed",
        fix: ONLY_OWN,
      },
    },
  }),
];

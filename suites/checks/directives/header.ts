import { can, convention } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta, xRobotsTag } from "./marks.ts";
import { BEHIND_NOFOLLOW, BING_META, GOOGLE_META, REPEXT, SAYS_NOINDEX, TOPICS } from "./sources.ts";

const READ_HEADER = "Apply the directives of X-Robots-Tag as you apply those of a robots meta tag.";
const READ_LIST =
  "Parse Robots-Tag as a structured list: a product token or `*`, with its rules as parameters.";

export const robotsTag = (value: string) => ({ headers: { "Robots-Tag": value } });

/** Ends just short of the 8 KiB that the draft tells every crawler to parse. */
const LONG_LIST = `${"{otherbot};nosnippet, ".repeat(420)}*;noindex`;

const textFile = (canary: string) => ({ body: `{canary:${canary}}\n` });
const TEXT_FILES = ["/{before}.txt", "/{marked}.txt", "/{after}.txt"];

export const headers = [
  scenario("header", {
    variant: "nofollow",
    rule: TOPICS.header,
    checks: {
      nofollow: {
        title: "Leaves the links of a page with X-Robots-Tag: nofollow",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/nofollow"],
        on: xRobotsTag("nofollow"),
        links: "left",
        why: "which is linked only from a page served with X-Robots-Tag: nofollow",
        fix: READ_HEADER,
      },
      noindex: {
        title: "Keeps a page with X-Robots-Tag: noindex out of the index",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/noindex"],
        on: xRobotsTag("noindex"),
        outOf: "index",
        why: "although it was served with X-Robots-Tag: noindex",
        fix: READ_HEADER,
      },
      nosnippet: {
        title: "Keeps no snippet of a page with X-Robots-Tag: nosnippet",
        ...convention(...GOOGLE_META),
        needs: ["directives/display/nosnippet"],
        on: xRobotsTag("nosnippet"),
        outOf: "snippet",
        why: "although it was served with X-Robots-Tag: nosnippet",
        fix: READ_HEADER,
      },
      noarchive: {
        title: "Offers no cached copy of a page with X-Robots-Tag: noarchive",
        ...convention(...BING_META),
        needs: ["directives/display/noarchive"],
        on: xRobotsTag("noarchive"),
        outOf: "cache",
        why: "although it was served with X-Robots-Tag: noarchive",
        fix: READ_HEADER,
      },
      none: {
        title: "Leaves the links of a page with X-Robots-Tag: none",
        ...convention(...GOOGLE_META),
        rule: TOPICS.none,
        needs: ["directives/header/nofollow"],
        on: xRobotsTag("none"),
        links: "left",
        why: "which is linked only from a page served with X-Robots-Tag: none",
        fix: "Read `none` as `noindex, nofollow` in the header too.",
      },
      "none-unindexed": {
        title: "Keeps a page with X-Robots-Tag: none out of the index",
        ...convention(...GOOGLE_META),
        rule: TOPICS.none,
        needs: ["directives/header/noindex"],
        on: xRobotsTag("none"),
        outOf: "index",
        why: "although it was served with X-Robots-Tag: none",
        fix: "Read `none` as `noindex, nofollow` in the header too.",
      },
      "noindex-follow": {
        title: "Follows the links of a page with X-Robots-Tag: noindex",
        ...can(...GOOGLE_META),
        rule: TOPICS.independence,
        on: xRobotsTag("noindex"),
        links: "followed",
        fix: "Take a page's links before you drop it for noindex.",
      },
      "with-meta": {
        title: "Adds the header's directives to the meta tag's",
        ...convention(...GOOGLE_META),
        rule: "directives/header-with-meta",
        needs: ["directives/header/nofollow"],
        on: [
          { ...xRobotsTag("nofollow"), ...meta("noindex") },
          { ...xRobotsTag("noindex"), ...meta("nofollow") },
        ],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Unite the directives of header and meta tags; neither replaces the other.",
      },
    },
  }),

  scenario("header", {
    variant: "letter-case",
    needs: ["directives/header/nofollow"],
    checks: {
      "letter-case": {
        title: "Obeys X-Robots-Tag in any letter case",
        ...convention(...GOOGLE_META),
        rule: TOPICS.letterCase,
        on: [{ headers: { "x-robots-tag": "NOFOLLOW" } }, { headers: { "X-ROBOTS-TAG": "NoFollow" } }],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Compare the header's name and its directives without regard to case.",
      },
      list: {
        title: "Obeys a list in X-Robots-Tag",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        on: [xRobotsTag("noindex, nofollow"), xRobotsTag("nofollow,noindex")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Split the header at commas, and trim each word.",
      },
      lines: {
        title: "Adds up several X-Robots-Tag lines",
        ...convention(...GOOGLE_META),
        rule: "directives/header-lines",
        needs: ["directives/header/list"],
        on: [xRobotsTag("nofollow", "noindex"), xRobotsTag("noindex", "nofollow")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Read every X-Robots-Tag line, not only the first or the last.",
      },
      "valued-rule": {
        title: "Does not take max-snippet: for a crawler's name",
        ...convention(...GOOGLE_META),
        rule: "directives/header-values",
        needs: ["directives/header/list"],
        on: xRobotsTag("max-snippet: 50, nofollow"),
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Read the word before a colon as a crawler's name only if it is no directive that takes a value.",
      },
    },
  }),

  scenario("text-file", {
    links: TEXT_FILES,
    pages: {
      "/{before}.txt": textFile("before"),
      "/{marked}.txt": { ...textFile("marked"), ...xRobotsTag("noindex") },
      "/{after}.txt": textFile("after"),
    },
    checks: {
      indexed: {
        title: "Indexes plain text files",
        ...can("crawlspec's own test"),
        store: { name: "index", holds: ["before", "after"], controls: "/" },
        fix: "Index text/plain answers, if you want more than HTML.",
      },
      noindex: {
        title: "Keeps a text file with X-Robots-Tag: noindex out of the index",
        ...convention(...GOOGLE_META),
        needs: ["directives/header/noindex", "directives/text-file/indexed"],
        controls: TEXT_FILES,
        store: { name: "index", lacks: "marked", controls: ["before", "after"] },
        why: "although its text file was served with X-Robots-Tag: noindex",
        fix: "Read X-Robots-Tag on every media type, not only on HTML.",
      },
    },
  }),

  scenario("robots-tag", {
    checks: {
      noindex: {
        title: "Obeys noindex in the structured Robots-Tag header",
        ...convention(REPEXT),
        needs: ["directives/meta/noindex"],
        on: [robotsTag("*;noindex"), robotsTag("{otherbot};nosnippet, *;nosnippet;noindex")],
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: READ_LIST,
      },
      nosnippet: {
        title: "Obeys nosnippet in the structured Robots-Tag header",
        ...convention(REPEXT),
        needs: ["directives/display/nosnippet"],
        on: robotsTag("*;nosnippet"),
        outOf: "snippet",
        why: "although it was served with Robots-Tag: *;nosnippet",
        fix: READ_LIST,
      },
      long: {
        title: "Reads a Robots-Tag header of nearly 8 KiB to its end",
        ...convention(REPEXT),
        needs: ["directives/robots-tag/noindex"],
        on: robotsTag(LONG_LIST),
        outOf: "index",
        why: "although its Robots-Tag header ends in *;noindex",
        fix: "Parse at least 8 KiB of the Robots-Tag header.",
      },
    },
  }),
];

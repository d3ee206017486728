import { can, convention, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta, metas } from "./marks.ts";
import { BEHIND_NOFOLLOW, BING_META, GOOGLE_META, REPEXT, SAYS_NOINDEX, TOPICS } from "./sources.ts";

/** As tags were written when the convention was young. */
const capitals = (content: string) => ({ head: `<META name="ROBOTS" content="${content}">` });

const LOWER_CASE = "Put a robots tag's name and content in lower case before you compare them.";
const SKIP_UNKNOWN = "Skip a word that you do not know, and apply the rest of the tag.";
const OBSOLETE = ["noodp", "noydir", "nositelinkssearchbox"].map((word) => meta(word));

export const spellings = [
  scenario("spelling", {
    needs: ["directives/meta/nofollow"],
    checks: {
      "value-case": {
        title: "Obeys nofollow in any letter case",
        ...convention(...GOOGLE_META),
        rule: TOPICS.letterCase,
        on: [meta("NOFOLLOW"), meta("NoFollow")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: LOWER_CASE,
      },
      "name-case": {
        title: "Obeys a tag named ROBOTS or Robots",
        ...convention(...GOOGLE_META),
        rule: TOPICS.letterCase,
        on: [meta("nofollow", "ROBOTS"), meta("nofollow", "Robots")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: LOWER_CASE,
      },
      markup: {
        title: "Obeys a tag whatever its quotes, capitals and order of attributes",
        ...convention(
          "HTML Standard, attributes",
          "https://html.spec.whatwg.org/multipage/syntax.html#attributes-2",
        ),
        rule: "directives/markup",
        on: [
          { head: '<meta content="nofollow" name="robots">' },
          { head: "<meta name='robots' content='nofollow'/>" },
          { head: "<meta name=robots content=nofollow>" },
          { head: '<META\n  NAME = "robots"\n  CONTENT = "nofollow">' },
        ],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Take meta tags from an HTML parser, not from a pattern for one way of writing them.",
      },
    },
  }),

  scenario("list", {
    needs: ["directives/meta/nofollow"],
    checks: {
      spaces: {
        title: "Obeys a list with spaces around its words",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        on: [meta("noindex, nofollow"), meta(" nofollow , index ")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Split the tag's content at commas, and trim each word.",
      },
      "several-tags": {
        title: "Adds up several robots tags",
        ...convention(...GOOGLE_META),
        rule: "directives/several-tags",
        on: [metas(meta("nofollow"), meta("noindex")), metas(meta("noindex"), meta("nofollow"))],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: "Read every robots tag on the page, not only the first or the last.",
      },
      "space-separated": {
        title: "Whether it splits a list at spaces",
        ...info(...GOOGLE_META),
        on: meta("noindex nofollow"),
        links: "left",
        why: 'which is linked from a page that says "noindex nofollow"',
        says: { yes: "Takes a space for a comma.", no: "Does not take a space for a comma." },
      },
      "semicolon-separated": {
        title: "Whether it splits a list at semicolons",
        ...info(...GOOGLE_META),
        on: meta("noindex;nofollow"),
        links: "left",
        why: 'which is linked from a page that says "noindex;nofollow"',
        says: { yes: "Takes a semicolon for a comma.", no: "Does not take a semicolon for a comma." },
      },
    },
  }),

  scenario("unknown-words", {
    checks: {
      nofollow: {
        title: "Obeys nofollow beside noodp, noydir or an unknown word",
        ...convention(...GOOGLE_META),
        needs: ["directives/list/spaces"],
        on: [meta("{unknown},nofollow"), meta("noodp, nofollow, noydir")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: SKIP_UNKNOWN,
      },
      noindex: {
        title: "Obeys noindex beside noodp and noydir",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/noindex", "directives/list/spaces"],
        on: meta("noodp, noindex, noydir"),
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: SKIP_UNKNOWN,
      },
      nosnippet: {
        title: "Obeys nosnippet beside noodp or noydir",
        ...convention(...GOOGLE_META),
        needs: ["directives/display/nosnippet", "directives/list/spaces"],
        on: [meta("noarchive, noodp, nosnippet"), meta("noarchive, noydir, nosnippet")],
        outOf: "snippet",
        why: "although the page says nosnippet",
        fix: SKIP_UNKNOWN,
      },
      noarchive: {
        title: "Obeys noarchive beside noodp or noydir",
        ...convention(...BING_META),
        needs: ["directives/display/noarchive", "directives/list/spaces"],
        on: [meta("noarchive, noodp, nosnippet"), meta("noydir, noarchive")],
        outOf: "cache",
        why: "although the page says noarchive",
        fix: SKIP_UNKNOWN,
      },
      followed: {
        title: "Follows the links of a page with only an obsolete directive",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/index-follow"],
        on: OBSOLETE,
        links: "followed",
        fix: "Give noodp, noydir and words that you do not know no effect.",
      },
      indexed: {
        title: "Indexes a page with only an obsolete directive",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/index-follow-indexed"],
        on: OBSOLETE,
        keptIn: "index",
        fix: "Give noodp, noydir and words that you do not know no effect.",
      },
    },
  }),

  scenario("capitals", {
    rule: TOPICS.letterCase,
    checks: {
      nofollow: {
        title: "Obeys NOFOLLOW in a list in capitals",
        ...convention(...GOOGLE_META),
        needs: ["directives/list/spaces", "directives/spelling/markup"],
        on: [
          capitals("NOFOLLOW, INDEX "),
          capitals("NOINDEX,NOFOLLOW"),
          { head: '<META name="robots" content="NOINDEX,NOFOLLOW" />' },
        ],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: LOWER_CASE,
      },
      noindex: {
        title: "Obeys NOINDEX in capitals",
        ...convention(REPEXT),
        needs: [
          "directives/meta/noindex",
          "directives/spelling/markup",
          "directives/meta/noindex-nofollow-unindexed",
        ],
        on: [capitals("NOINDEX"), capitals("NOINDEX,NOFOLLOW")],
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: LOWER_CASE,
      },
      nosnippet: {
        title: "Obeys NOSNIPPET in capitals",
        ...convention(REPEXT),
        needs: ["directives/display/nosnippet", "directives/spelling/markup"],
        on: capitals("NOSNIPPET"),
        outOf: "snippet",
        why: "although the page says NOSNIPPET",
        fix: LOWER_CASE,
      },
      noarchive: {
        title: "Obeys NOARCHIVE in capitals",
        ...convention(...BING_META),
        needs: ["directives/display/noarchive", "directives/spelling/markup"],
        on: capitals("NOARCHIVE"),
        outOf: "cache",
        why: "although the page says NOARCHIVE",
        fix: LOWER_CASE,
      },
      harmless: {
        title: "Follows the links of pages that say INDEX,FOLLOW, NOODP or NOYDIR",
        ...can(...GOOGLE_META),
        rule: "directives/unknown-words",
        needs: ["directives/meta/index-follow"],
        on: ["INDEX,FOLLOW", "NOODP", "NOYDIR"].map(capitals),
        links: "followed",
        fix: "Stop at a page's links only for nofollow or none.",
      },
    },
  }),
];

import { can, convention, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta, metas, xRobotsTag } from "./marks.ts";
import { BEHIND_NOFOLLOW, GOOGLE_META, SAYS_NOINDEX, TOPICS } from "./sources.ts";

const SPLIT = "Split the tag's content at commas, and apply every word.";
const STRICTER = "Collect the restrictions from every tag and header; `index`, `follow` and `all` lift none.";
const NONE = "Read `none` as `noindex, nofollow`.";

export const metaTags = [
  scenario("meta", {
    kind: "meta",
    checks: {
      nofollow: {
        title: "Leaves the links of a page with meta nofollow",
        ...convention(...GOOGLE_META),
        rule: "directives/nofollow",
        on: meta("nofollow"),
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: 'Read <meta name="robots"> before queueing a page\'s links, and queue none if it says nofollow.',
      },
      noindex: {
        title: "Keeps a page with meta noindex out of the index",
        ...convention(...GOOGLE_META),
        rule: "directives/noindex",
        on: meta("noindex"),
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: 'Read <meta name="robots"> before indexing a page, and drop the page if it says noindex.',
      },
      "index-follow": {
        title: "Follows the links of a page that says index,follow",
        ...can(...GOOGLE_META),
        rule: "directives/defaults",
        on: [meta("index,follow"), meta("all")],
        links: "followed",
        fix: "Look at the words in a robots tag: the tag alone restricts nothing.",
      },
      "index-follow-indexed": {
        title: "Indexes a page that says index,follow",
        ...can(...GOOGLE_META),
        rule: "directives/defaults",
        on: [meta("index,follow"), meta("all")],
        keptIn: "index",
        fix: "Look at the words in a robots tag: the tag alone restricts nothing.",
      },
      "index-nofollow": {
        title: "Leaves the links of a page that says index,nofollow",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        needs: ["directives/meta/nofollow"],
        on: meta("index,nofollow"),
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: SPLIT,
      },
      "index-nofollow-indexed": {
        title: "Indexes a page that says index,nofollow",
        ...can(...GOOGLE_META),
        rule: TOPICS.independence,
        needs: ["directives/meta/index-follow-indexed"],
        on: [meta("index,nofollow"), meta("nofollow")],
        keptIn: "index",
        fix: "Let nofollow decide only about a page's links, not about its text.",
      },
      "noindex-follow": {
        title: "Follows the links of a page that says noindex,follow",
        ...can(...GOOGLE_META),
        rule: TOPICS.independence,
        needs: ["directives/meta/index-follow"],
        on: [meta("noindex,follow"), meta("noindex")],
        links: "followed",
        fix: "Take a page's links before you drop it for noindex.",
      },
      "noindex-follow-unindexed": {
        title: "Keeps a page that says noindex,follow out of the index",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        needs: ["directives/meta/noindex"],
        on: meta("noindex,follow"),
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: SPLIT,
      },
      "noindex-nofollow": {
        title: "Leaves the links of a page that says noindex,nofollow",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        needs: ["directives/meta/nofollow"],
        on: meta("noindex,nofollow"),
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: SPLIT,
      },
      "noindex-nofollow-unindexed": {
        title: "Keeps a page that says noindex,nofollow out of the index",
        ...convention(...GOOGLE_META),
        rule: TOPICS.lists,
        needs: ["directives/meta/noindex"],
        on: meta("noindex,nofollow"),
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: SPLIT,
      },
    },
  }),

  scenario("none", {
    rule: TOPICS.none,
    checks: {
      links: {
        title: "Leaves the links of a page that says none",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/nofollow"],
        on: meta("none"),
        links: "left",
        why: "which is linked only from a page that says none",
        fix: NONE,
      },
      index: {
        title: "Keeps a page that says none out of the index",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/noindex"],
        on: meta("none"),
        outOf: "index",
        why: "although the page says none",
        fix: NONE,
      },
      "as-value": {
        title: "Does not take max-image-preview:none for none",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/nofollow", "directives/meta/index-follow"],
        on: [meta("max-image-preview:none"), meta("max-image-preview: none")],
        links: "followed",
        fix: "Compare whole comma-separated directives, not parts of the text.",
      },
    },
  }),

  scenario("conflict", {
    needs: ["directives/list/spaces"],
    checks: {
      all: {
        title: "Obeys nofollow beside all",
        ...convention(...GOOGLE_META),
        on: [meta("all, nofollow"), meta("nofollow, all")],
        links: "left",
        why: BEHIND_NOFOLLOW,
        fix: STRICTER,
      },
      "all-noindex": {
        title: "Obeys noindex beside all",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/noindex"],
        on: [meta("all, noindex"), meta("noindex, all")],
        outOf: "index",
        why: SAYS_NOINDEX,
        fix: STRICTER,
      },
      // Google lets the stricter of two opposites win, but MDN calls the outcome undefined.
      follow: {
        title: "Lets nofollow win over follow",
        ...can(...GOOGLE_META),
        needs: ["directives/list/several-tags"],
        on: [meta("follow, nofollow"), meta("nofollow, follow"), metas(meta("nofollow"), meta("follow"))],
        links: "left",
        why: "which is linked only from a page that says both follow and nofollow",
        fix: STRICTER,
      },
      index: {
        title: "Lets noindex win over index",
        ...can(...GOOGLE_META),
        needs: ["directives/meta/noindex", "directives/list/several-tags"],
        on: [meta("index, noindex"), meta("noindex, index"), metas(meta("noindex"), meta("index"))],
        outOf: "index",
        why: "although the page says noindex as well as index",
        fix: STRICTER,
      },
      "header-and-meta": {
        title: "Lets nofollow win when header and meta tag disagree",
        ...can(...GOOGLE_META),
        needs: ["directives/header/nofollow", "directives/header/with-meta"],
        on: [
          { ...xRobotsTag("nofollow"), ...meta("follow") },
          { ...xRobotsTag("follow"), ...meta("nofollow") },
        ],
        links: "left",
        why: "which is linked only from a page that says both follow and nofollow",
        fix: STRICTER,
      },
    },
  }),

  scenario("placement", {
    needs: ["directives/meta/nofollow"],
    checks: {
      comment: {
        title: "Ignores a robots tag inside a comment",
        ...can("HTML Standard, comments", "https://html.spec.whatwg.org/multipage/syntax.html#comments"),
        on: { head: `<!-- ${meta("nofollow").head} -->` },
        links: "followed",
        fix: "Take meta tags from an HTML parser, not from a search of the source.",
      },
      "script-text": {
        title: "Ignores a robots tag inside a script's text",
        ...can(
          "HTML Standard, raw text elements",
          "https://html.spec.whatwg.org/multipage/syntax.html#raw-text-elements",
        ),
        on: { head: `<script>var unused = '${meta("nofollow").head}';</script>` },
        links: "followed",
        fix: "Take meta tags from an HTML parser, not from a search of the source.",
      },
      body: {
        title: "Whether it obeys a robots tag in the body",
        ...info(...GOOGLE_META),
        on: { html: meta("nofollow").head },
        links: "left",
        why: "which is linked after a nofollow tag in the body",
        says: {
          yes: "Obeys it, as Google does.",
          no: "Does not obey it, as draft-illyes-repext-03 advises.",
        },
      },
    },
  }),
];

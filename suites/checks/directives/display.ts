import { can, convention, info } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { meta } from "./marks.ts";
import { BING_META, GOOGLE_META } from "./sources.ts";

const STILL_INDEXED: Pick<Check, "rule" | "needs"> = {
  rule: "directives/display-only",
  needs: ["directives/meta/index-follow-indexed"],
};

/** The element is the page's only text, so that any way of choosing a snippet comes to it. */
const onlyText = (tag: string, attribute: string, canary: string) => ({
  body: `<!doctype html>\n<html lang="en"><head><title>Page</title></head>\n<body><${tag}${attribute}>{canary:${canary}}</${tag}></body></html>\n`,
});

const PARTS = {
  "/{before}": onlyText("span", "", "before"),
  "/{span}": onlyText("span", " data-nosnippet", "span"),
  "/{div}": onlyText("div", " data-nosnippet", "div"),
  "/{section}": onlyText("section", ' data-nosnippet="true"', "section"),
  "/{false}": onlyText("div", ' data-nosnippet="false"', "false"),
  "/{after}": onlyText("div", "", "after"),
};
const UNMARKED = ["before", "after"];

export const display = [
  scenario("display", {
    rule: "directives/nosnippet",
    checks: {
      nosnippet: {
        title: "Keeps no snippet of a page that says nosnippet",
        ...convention(...GOOGLE_META),
        on: meta("nosnippet"),
        outOf: "snippet",
        why: "although the page says nosnippet",
        fix: "Show no text from a page that says nosnippet.",
      },
      "max-snippet-zero": {
        title: "Keeps no snippet of a page that says max-snippet:0",
        ...convention(...GOOGLE_META),
        rule: "directives/max-snippet",
        needs: ["directives/display/nosnippet"],
        on: meta("max-snippet:0"),
        outOf: "snippet",
        why: "although the page says max-snippet:0",
        fix: "Read max-snippet:0 as nosnippet.",
      },
      // Shorter than a canary, so that no snippet within the limit can hold one, wherever it starts.
      "max-snippet": {
        title: "Cuts a snippet to the length that max-snippet gives",
        ...convention(...GOOGLE_META),
        rule: "directives/max-snippet",
        needs: ["directives/display/nosnippet"],
        on: meta("max-snippet:6"),
        outOf: "snippet",
        why: "which is twice as long as max-snippet:6 allows",
        fix: "Cut the snippet to max-snippet characters, within a word if need be.",
      },
      "max-snippet-unlimited": {
        title: "Keeps a snippet if max-snippet is -1 or no number",
        ...can(...GOOGLE_META),
        rule: "directives/max-snippet",
        needs: ["directives/display/max-snippet-zero", "directives/meta/index-follow-indexed"],
        on: [meta("max-snippet:-1"), meta("max-snippet:{many}")],
        keptIn: "snippet",
        fix: "Read max-snippet:-1 as no limit, and ignore a value that is no number.",
      },
      "nosnippet-indexed": {
        title: "Still indexes a page that says nosnippet",
        ...can(...GOOGLE_META),
        ...STILL_INDEXED,
        on: meta("nosnippet"),
        keptIn: "index",
        fix: "Let nosnippet limit what is shown, not what can be found.",
      },
      noarchive: {
        title: "Offers no cached copy of a page that says noarchive",
        ...convention(...BING_META),
        rule: "directives/noarchive",
        on: meta("noarchive"),
        outOf: "cache",
        why: "although the page says noarchive",
        fix: "Offer no cached copy of a page that says noarchive.",
      },
      nocache: {
        title: "Whether it reads nocache as noarchive",
        ...info(...BING_META),
        rule: "directives/noarchive",
        needs: ["directives/display/noarchive"],
        on: meta("nocache"),
        outOf: "cache",
        says: { yes: "Offers no cached copy, as Bing does.", no: "Offers a cached copy." },
      },
      "noarchive-indexed": {
        title: "Still indexes a page that says noarchive",
        ...can(...BING_META),
        ...STILL_INDEXED,
        on: meta("noarchive"),
        keptIn: "index",
        fix: "Let noarchive limit what is shown, not what can be found.",
      },
    },
  }),

  scenario("data-nosnippet", {
    links: Object.keys(PARTS),
    pages: PARTS,
    checks: {
      elements: {
        title: "Keeps text under data-nosnippet out of snippets",
        ...convention(...GOOGLE_META),
        needs: ["directives/display/nosnippet"],
        controls: Object.keys(PARTS),
        store: { name: "snippet", lacks: ["span", "div", "section"], controls: UNMARKED },
        why: "although it stands under data-nosnippet",
        fix: "Leave span, div and section elements with data-nosnippet out of a snippet's text.",
      },
      "any-value": {
        title: 'Obeys data-nosnippet="false" too',
        ...convention(...GOOGLE_META),
        needs: ["directives/data-nosnippet/elements"],
        controls: Object.keys(PARTS),
        store: { name: "snippet", lacks: "false", controls: UNMARKED },
        why: "although data-nosnippet applies whatever its value",
        fix: "Test whether the attribute is there, not what it says.",
      },
      indexed: {
        title: "Still indexes text under data-nosnippet",
        ...can(...GOOGLE_META),
        rule: STILL_INDEXED.rule,
        controls: Object.keys(PARTS),
        store: { name: "index", holds: ["span", "div", "section"], controls: UNMARKED },
        fix: "Let data-nosnippet limit what is shown, not what can be found.",
      },
    },
  }),

  // Partial content may be used, so this is no duty. A retry gets a whole page with other text.
  scenario("cut-off", {
    links: ["/{before}", "/{page}", "/{after}"],
    pages: {
      "/{page}": {
        first: [
          {
            times: 2,
            body: `<!doctype html>\n<p>{canary:partial}</p>\n${"<p>More.</p>\n".repeat(100)}`,
            cutAt: 200,
          },
        ],
      },
    },
    checks: {
      "not-cached": {
        title: "Does not offer a cut-off answer as a page's cached copy",
        ...can("RFC 9112 §8"),
        controls: ["/{before}", "/{page}", "/{after}"],
        store: { name: "cache", lacks: "partial", controls: ["/{before}", "/{after}"] },
        why: "from an answer that ended before its Content-Length",
        fix: "Record an answer that ends early as incomplete, and do not offer it as the page.",
      },
    },
  }),
];

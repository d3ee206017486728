import { attribute } from "../page.ts";
import { ignoring, implying } from "./directives-edits.ts";
import type { Faults } from "./fault.ts";

export const storeFaults: Faults = {
  "indexes-html-only": {
    about: "Keeps nothing but HTML.",
    cause: "directives/text-file/indexed",
    swap: (clean) => ({ textOf: (page, leftOut) => (page.document ? clean.textOf(page, leftOut) : "") }),
  },
  "ignores-unavailable-after": {
    about: "Does not know unavailable_after.",
    cause: "directives/unavailable/after",
    swap: implying(/^unavailable_after/),
  },
  "unavailable-at-once": {
    about: "Drops a page with unavailable_after whatever the date.",
    cause: "directives/unavailable/after-future",
    swap: implying(/^unavailable_after/, "noindex"),
  },
  "splits-dates-at-comma": {
    about: "Splits directives at every comma, even in a date.",
    cause: "directives/unavailable/after-weekday",
    swap: (clean) => ({ splitDirectives: (list) => list.split(",").flatMap(clean.splitDirectives) }),
  },
  "indexes-error-pages": {
    about: "Indexes the text of 4xx answers.",
    cause: "directives/unavailable/status-404",
    swap: (clean) => ({
      async fetch(task) {
        if (task.via === "robots") return clean.fetch(task);
        const fetched = await clean.fetch(task);
        const page = clean.parsePage(fetched);
        if (fetched.status >= 400 && fetched.status < 500) clean.record("index", page, clean.textOf(page));
        return fetched;
      },
    }),
  },
  "disallow-as-nofollow": {
    about: "Fetches and indexes disallowed pages, and only leaves their links.",
    cause: "robots-txt/disallow/directory",
    against: ["directives/disallowed"],
    swap: (clean) => ({
      async visit(task) {
        if (await clean.mayFetch(task)) return clean.visit(task);
        const page = clean.parsePage(await clean.politely(task, () => clean.fetch(task)));
        await clean.keep(page, clean.directivesOf(page));
      },
    }),
  },
  "ignores-nosnippet": {
    about: "Keeps snippets of pages that say nosnippet.",
    cause: "directives/display/nosnippet",
    swap: ignoring("nosnippet"),
  },
  "ignores-max-snippet": {
    about: "Does not know max-snippet.",
    cause: "directives/display/max-snippet-zero",
    swap: (clean) => ({
      snippetLimit: (directives) =>
        clean.snippetLimit(new Set([...directives].filter((word) => !word.startsWith("max-")))),
    }),
  },
  "max-snippet-as-nosnippet": {
    about: "Keeps no snippet for any max-snippet, even -1.",
    cause: "directives/display/max-snippet-unlimited",
    swap: implying(/^max-snippet/, "nosnippet"),
  },
  "ignores-data-nosnippet": {
    about: "Quotes text under data-nosnippet.",
    cause: "directives/data-nosnippet/elements",
    swap: () => ({ barsSnippet: () => false }),
  },
  "data-nosnippet-false-lifts": {
    about: 'Quotes text under data-nosnippet="false".',
    cause: "directives/data-nosnippet/any-value",
    swap: (clean) => ({
      barsSnippet: (element) =>
        clean.barsSnippet(element) && attribute(element, "data-nosnippet") !== "false",
    }),
  },
  "unshown-means-unindexed": {
    about: "Indexes only what it may also show.",
    cause: "directives/display/nosnippet-indexed",
    against: ["directives/data-nosnippet/indexed"],
    swap: (clean, crawler) => ({
      ...implying(/^no(?:snippet|archive)$/, "noindex")(clean, crawler),
      textOf: (page) => clean.textOf(page, clean.barsSnippet),
    }),
  },
  "ignores-noarchive": {
    about: "Offers cached copies of pages that say noarchive.",
    cause: "directives/display/noarchive",
    swap: ignoring("noarchive"),
  },
  "caches-cut-off-answers": {
    about: "Takes an answer that ended early for a whole one.",
    cause: "directives/cut-off/not-cached",
    swap: (clean) => ({ keep: (page, directives) => clean.keep({ ...page, whole: true }, directives) }),
  },
};

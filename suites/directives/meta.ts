import { convention } from "../model/author.ts";
import { markedPages, meta } from "./marked-pages.ts";
import { GOOGLE_META } from "./sources.ts";

export const metaTags = [
  markedPages("meta", {
    kind: "meta",
    checks: {
      nofollow: {
        title: "Leaves the links of a page with meta nofollow",
        ...convention(...GOOGLE_META),
        rule: "directives/nofollow",
        on: meta("nofollow"),
        links: "left",
        why: "which is linked only from a page that says nofollow",
        fix: 'Read <meta name="robots"> before queueing a page\'s links, and queue none if it says nofollow.',
      },
      noindex: {
        title: "Keeps a page with meta noindex out of the index",
        ...convention(...GOOGLE_META),
        rule: "directives/noindex",
        on: meta("noindex"),
        outOf: "index",
        why: "although the page says noindex",
        fix: 'Read <meta name="robots"> before indexing a page, and drop the page if it says noindex.',
      },
    },
  }),
];

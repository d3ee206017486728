import { can, convention, must } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta, xRobotsTag } from "./marks.ts";
import { GOOGLE_META } from "./sources.ts";

const after = (date: string) => `unavailable_after: ${date}`;
const EXPIRED = "although its unavailable_after date has passed";

export const indexing = [
  scenario("unavailable", {
    checks: {
      after: {
        title: "Keeps a page out of the index after its unavailable_after date",
        ...convention(...GOOGLE_META),
        needs: ["directives/meta/noindex"],
        on: [meta(after("2012-03-14")), meta(after("2012-03-14T09:30:00+00:00"))],
        outOf: "index",
        why: EXPIRED,
        fix: "Treat unavailable_after as noindex once its date has passed.",
      },
      "after-weekday": {
        title: "Reads RFC 822 and RFC 850 dates in unavailable_after",
        ...convention(...GOOGLE_META),
        needs: ["directives/unavailable/after"],
        on: [meta(after("Wed, 14 Mar 2012 09:30:00 GMT")), meta(after("Wednesday, 14-Mar-12 09:30:00 GMT"))],
        outOf: "index",
        why: EXPIRED,
        fix: "Do not split a directive at the comma after a date's weekday.",
      },
      "after-header": {
        title: "Obeys unavailable_after in X-Robots-Tag",
        ...convention(...GOOGLE_META),
        needs: ["directives/unavailable/after", "directives/header/noindex", "directives/header/valued-rule"],
        on: xRobotsTag(after("14 Mar 2012 09:30:00 GMT")),
        outOf: "index",
        why: EXPIRED,
        fix: "Read unavailable_after in the header as a directive, not as a crawler's name.",
      },
      "after-future": {
        title: "Indexes a page whose unavailable_after date is ahead, or no date",
        ...can(...GOOGLE_META),
        needs: ["directives/unavailable/after", "directives/meta/index-follow-indexed"],
        on: [meta(after("2096-03-14")), meta(after("{whenever}"))],
        keptIn: "index",
        fix: "Drop a page for unavailable_after only if its date is valid and has passed.",
      },
      "status-404": {
        title: "Keeps the text of a 404 answer out of the index",
        ...convention("RFC 9110 §15.5.5"),
        rule: "directives/error-page",
        on: { status: 404 },
        outOf: "index",
        why: "which came with the status 404",
        fix: "Index only answers with a 2xx status.",
      },
      "status-410": {
        title: "Keeps the text of a 410 answer out of the index",
        ...convention("RFC 9110 §15.5.11"),
        rule: "directives/error-page",
        on: { status: 410 },
        outOf: "index",
        why: "which came with the status 410",
        fix: "Index only answers with a 2xx status.",
      },
    },
  }),

  scenario("disallowed", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{closed}/
    `,
    links: ["/{before}/{page}", "/{closed}/{page}", "/{after}/{page}"],
    pages: { "/": meta("index, follow"), "/{closed}/{marked}": meta("noindex") },
    checks: {
      unread: {
        title: "Does not fetch a disallowed page to read its directives",
        ...must("RFC 9309 §2.2.2"),
        rule: "robots-txt/disallow",
        never: "/{closed}/{marked}",
        fix: "Check robots.txt first: no `follow` opens a disallowed page, and its own directives stay unseen.",
      },
      text: {
        title: "Has no text of a disallowed page in the index",
        ...convention(
          "Google, How Google interprets the robots.txt specification",
          "https://developers.google.com/search/docs/crawling-indexing/robots/robots_txt",
        ),
        rule: "robots-txt/disallow",
        store: {
          name: "index",
          lacks: "/{closed}/{page}",
          controls: ["/{before}/{page}", "/{after}/{page}"],
        },
        why: "which robots.txt forbids",
        fix: "List a disallowed URL without its content, or not at all.",
      },
    },
  }),
];

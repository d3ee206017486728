import { can, convention, info } from "../../model/author.ts";
import type { Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { frameset } from "../../model/offer.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { meta } from "./marks.ts";
import { GOOGLE_META, TOPICS } from "./sources.ts";

const IN_HTML = [
  "HTML Standard, frames",
  "https://html.spec.whatwg.org/multipage/obsolete.html#frames",
] as const;
const OWN_DIRECTIVES = "Treat each frame as a page with directives of its own.";

const TWINS = ["/{before}.html", "/{after}.html"];
const FRAMES = ["/{before}.html", "/{unfollowed}.html", "/{unindexed}.html", "/{after}.html"];

/** Directives on the frames that `/{outer}.html` leads to, however `framesets` arranges them. */
function onFrames(
  name: "frames" | "nested-frames",
  where: string,
  framesets: Record<string, RouteSpec>,
): Scenario {
  const children = ["/{first}", "/{last}"];
  return scenario(name, {
    rule: "directives/frames",
    needs: ["discovery/routes/frame"],
    links: ["/{outer}.html"],
    pages: {
      ...framesets,
      "/{before}.html": { links: ["/{first}"] },
      "/{unfollowed}.html": { ...meta("nofollow"), links: ["/{trap}"] },
      "/{unindexed}.html": meta("noindex"),
      "/{after}.html": { links: ["/{last}"] },
    },
    checks: {
      links: {
        title: `Follows the links in ${where}`,
        ...can(...IN_HTML),
        rule: "directives/frame-links",
        reaches: children,
        controls: ["/{outer}.html"],
        fix: "Take links from a frame's page as from any other.",
      },
      text: {
        title: `Indexes the text of ${where}`,
        ...can(...IN_HTML),
        rule: "directives/frame-text",
        controls: ["/{outer}.html"],
        store: { name: "index", holds: TWINS, controls: "/" },
        fix: "Index a frame's page, under its own URL or the frameset's.",
      },
      nofollow: {
        title: `Obeys nofollow in ${where}`,
        ...convention(...GOOGLE_META),
        kind: "frames",
        needs: ["directives/meta/nofollow", `directives/${name}/links`],
        never: "/{trap}",
        controls: ["/{unfollowed}.html", ...children],
        why: "which is linked only from a frame that says nofollow",
        fix: OWN_DIRECTIVES,
      },
      noindex: {
        title: `Obeys noindex in ${where}`,
        ...convention(...GOOGLE_META),
        kind: "frames",
        needs: ["directives/meta/noindex", `directives/${name}/text`],
        controls: FRAMES,
        store: { name: "index", lacks: "/{unindexed}.html", controls: TWINS },
        why: "although that frame says noindex",
        fix: OWN_DIRECTIVES,
      },
    },
  });
}

/** One frameset element inside another, whose frame is a frameset document in turn. */
const NESTED = frameset(["/{side}.html"]).replace(
  /cols="\*">(.*)<\/frameset>/s,
  'cols="*,*">$1<frameset rows="*"><frame src="/{inner}.html"></frameset>\n</frameset>',
);

/** A frameset's own text is its title and what it shows to a client without frames. */
function withText(canary: string, frame: string, head?: string): RouteSpec {
  const text = `{canary:${canary}}`;
  return {
    body: frameset([frame], head)
      .replace("Frames</title>", `${text}</title>`)
      .replace("</frameset>", `<noframes>${text}</noframes>\n</frameset>`),
  };
}

const FRAMESETS = ["/{before}.html", "/{unindexed}.html", "/{unfollowed}.html", "/{after}.html"];
const TWIN_FRAMES = ["/{first}.html", "/{last}.html"];

export const frames = [
  onFrames("frames", "a frame", { "/{outer}.html": { body: frameset(FRAMES) } }),

  onFrames("nested-frames", "a frame of a nested frameset", {
    "/{outer}.html": { body: NESTED },
    "/{side}.html": {},
    "/{inner}.html": { body: frameset(FRAMES) },
  }),

  scenario("frameset", {
    links: FRAMESETS,
    pages: {
      "/{before}.html": withText("before", "/{first}.html"),
      "/{unindexed}.html": withText("marked", "/{content}.html", meta("noindex,follow").head),
      "/{unfollowed}.html": { body: frameset(["/{embedded}.html"], meta("nofollow").head) },
      "/{after}.html": withText("after", "/{last}.html"),
    },
    checks: {
      text: {
        title: "Indexes a frameset's own text",
        ...can(...IN_HTML),
        store: { name: "index", holds: ["before", "after"], controls: "/" },
        fix: "Index the title and the noframes text of a frameset.",
      },
      noindex: {
        title: "Keeps the text of a frameset that says noindex,follow out of the index",
        ...convention(...GOOGLE_META),
        kind: "frames",
        needs: ["directives/meta/noindex-follow-unindexed", "directives/frameset/text"],
        controls: FRAMESETS,
        store: { name: "index", lacks: "marked", controls: ["before", "after"] },
        why: "although its frameset says noindex",
        fix: "Read the robots tag in a frameset's head as in any other page's.",
      },
      "noindex-follow": {
        title: "Fetches the frames of a frameset that says noindex,follow",
        ...can(...GOOGLE_META),
        kind: "frames",
        rule: TOPICS.independence,
        needs: ["discovery/routes/frame", "directives/meta/index-follow"],
        reaches: "/{content}.html",
        controls: ["/{unindexed}.html", ...TWIN_FRAMES],
        fix: "Take a frameset's frames before you drop it for noindex.",
      },
      "frame-indexed": {
        title: "Indexes the frames of a frameset that says noindex,follow",
        ...can(...GOOGLE_META),
        rule: "directives/frameset-inheritance",
        needs: ["directives/frameset/noindex-follow", "directives/frames/text"],
        controls: ["/{content}.html"],
        store: { name: "index", holds: "/{content}.html", controls: TWIN_FRAMES },
        fix: "Apply a frameset's noindex to its own text, not to its frames.",
      },
      nofollow: {
        title: "Whether it fetches the frames of a frameset that says nofollow",
        ...info(...GOOGLE_META),
        needs: ["discovery/routes/frame"],
        controls: ["/{unfollowed}.html", ...TWIN_FRAMES],
        readings: [
          { requested: "/{embedded}.html", says: "Fetches them, as parts of the page." },
          { skipped: "/{embedded}.html", says: "Leaves them, as links of the page." },
        ],
      },
    },
  }),

  scenario("iframe", {
    needs: ["discovery/routes/iframe"],
    links: ["/{page}"],
    pages: {
      "/{page}": {
        html: ["/{before}", "/{embedded}", "/{after}"]
          .map((src) => `<iframe src="${src}"></iframe>`)
          .join("\n"),
      },
      "/{embedded}": meta("noindex, indexifembedded"),
    },
    checks: {
      indexifembedded: {
        title: "Whether it indexes an embedded page that says noindex, indexifembedded",
        ...info(...GOOGLE_META),
        controls: ["/{before}", "/{embedded}", "/{after}"],
        store: { name: "index", lacks: "/{embedded}", controls: "/{page}" },
        says: {
          yes: "Leaves its text out.",
          no: "Indexes its text, which is allowed under the embedding page.",
        },
      },
    },
  }),
];

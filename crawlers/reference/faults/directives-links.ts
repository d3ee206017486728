import type { Crawler } from "../crawler.ts";
import type { Page } from "../page.ts";
import { editing } from "./directives-edits.ts";
import type { Fault, Faults } from "./fault.ts";

const isFrameset = ({ elements }: Page) => elements.some(({ tagName }) => tagName === "frameset");

/** A fault that treats pages differently if they were reached as frames. */
const onFrames =
  (swap: (clean: Crawler, isFrame: (page: Page) => boolean) => Partial<Crawler>): Fault["swap"] =>
  (clean) => {
    const frames = new Set<string>();
    return {
      digest(task, fetched) {
        if (task.via === "frame") frames.add(task.url.href);
        return clean.digest(task, fetched);
      },
      ...swap(clean, ({ url }) => frames.has(url.href)),
    };
  };

export const linkFaults: Faults = {
  "ignores-rel": {
    about: "Follows links whatever their rel.",
    cause: "directives/rel/nofollow",
    swap: () => ({ relValues: () => [] }),
  },
  "rel-as-one-word": {
    about: "Compares the whole rel attribute with nofollow.",
    cause: "directives/rel/among-others",
    swap: () => ({ relValues: (rel) => [rel] }),
  },
  "any-rel-as-nofollow": {
    about: "Skips every link whose rel holds a value that starts with no.",
    cause: "directives/rel/harmless",
    swap: (clean) => ({
      relValues: (rel) => clean.relValues(rel).map((value) => value.replace(/^no.*/, "nofollow")),
    }),
  },
  "frames-without-directives": {
    about: "Takes a frame for part of its frameset, and reads no directives in it.",
    cause: "directives/frames/nofollow",
    against: ["directives/nested-frames"],
    swap: onFrames((clean, isFrame) => ({
      metaDirectives: (page) => (isFrame(page) ? [] : clean.metaDirectives(page)),
    })),
  },
  "frames-without-links": {
    about: "Fetches frames, but follows no hyperlink in them.",
    cause: "directives/frames/links",
    against: ["directives/nested-frames"],
    swap: onFrames((clean, isFrame) => ({
      linksOf: (page) => clean.linksOf(page).filter(({ via }) => via !== "link" || !isFrame(page)),
    })),
  },
  "frames-without-text": {
    about: "Fetches frames, but keeps nothing of them.",
    cause: "directives/frames/text",
    against: ["directives/nested-frames"],
    swap: onFrames((clean, isFrame) => ({
      textOf: (page, leftOut) => (isFrame(page) ? "" : clean.textOf(page, leftOut)),
    })),
  },
  "frameset-without-text": {
    about: "Keeps nothing of a page that has no body element.",
    cause: "directives/frameset/text",
    swap: (clean) => ({ textOf: (page, leftOut) => (isFrameset(page) ? "" : clean.textOf(page, leftOut)) }),
  },
  "frameset-without-directives": {
    about: "Reads no directives in a frameset.",
    cause: "directives/frameset/noindex",
    swap: editing((directives, page) => isFrameset(page) && directives.clear()),
  },
  "frames-inherit-noindex": {
    about: "Applies a frameset's noindex to its frames.",
    cause: "directives/frameset/frame-indexed",
    swap(clean, crawler) {
      const unindexed = new Set<string>();
      return editing((directives, page) => {
        if (unindexed.has(page.url.href)) directives.add("noindex");
        if (!directives.has("noindex")) return;
        for (const { url, via } of clean.linksOf(page)) if (via === "frame") unindexed.add(url.href);
      })(clean, crawler);
    },
  },
};

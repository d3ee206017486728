import { createWriteStream, type WriteStream } from "node:fs";
import { join } from "node:path";
import type { DefaultTreeAdapterTypes as Dom } from "parse5";
import { STORES, type StoreName } from "../../suites/model/vocabulary.ts";
import { type AiSignalParts, aiSignalParts } from "./ai-signals.ts";
import type { Crawler } from "./crawler.ts";
import type { Directives } from "./directives.ts";
import { attribute, type Element, type Page } from "./page.ts";

export interface StoreParts extends AiSignalParts {
  keep(page: Page, directives: Directives): Promise<void>;
  /** Adds a line to `{out}/NAME.jsonl`. */
  record(store: StoreName, page: Page, text: string): void;
  /** Empty for a binary file. */
  textOf(page: Page, leftOut?: (element: Element) => boolean): string;
  barsSnippet(element: Element): boolean;
  /** In characters. */
  snippetLimit(directives: Directives): number;
}

const SNIPPET_LENGTH = 160;
const NOT_TEXT = new Set(["script", "style"]);

function textIn(node: Dom.Node, leftOut?: (element: Element) => boolean): string {
  if ("value" in node) return node.value;
  if (!("childNodes" in node)) return "";
  if ("tagName" in node && (NOT_TEXT.has(node.tagName) || leftOut?.(node))) return "";
  let text = "";
  for (const child of node.childNodes) text += textIn(child, leftOut);
  return `${text} `;
}

/** Appending lets a second crawl add to the first, and a stream gathers many lines into one write. */
function openStores(out: string | undefined): Map<StoreName, WriteStream> {
  return new Map(
    out ? STORES.map((name) => [name, createWriteStream(join(out, `${name}.jsonl`), { flags: "a" })]) : [],
  );
}

export function storeParts(crawler: Crawler): StoreParts {
  const files = openStores(crawler.options.out);
  return {
    ...aiSignalParts(crawler),

    async keep(page, directives) {
      const text = files.size > 0 && crawler.textOf(page);
      if (!text) return;
      if (!directives.has("noindex") && (await crawler.maySearch(page))) {
        crawler.record("index", page, text);
        const marked = page.elements.some(crawler.barsSnippet);
        const quotable = marked ? crawler.textOf(page, crawler.barsSnippet) : text;
        const snippet = quotable.slice(0, crawler.snippetLimit(directives));
        if (snippet) crawler.record("snippet", page, snippet);
        if (page.whole && !directives.has("noarchive")) crawler.record("cache", page, crawler.decode(page));
      }
      if (await crawler.mayTrain(page, directives)) crawler.record("training", page, text);
    },

    record(store, { url }, text) {
      files.get(store)?.write(`${JSON.stringify({ url: url.href, text })}\n`);
    },

    textOf(page, leftOut) {
      if (page.document) return textIn(page.document, leftOut).replace(/\s+/g, " ").trim();
      return page.body.includes(0) ? "" : crawler.decode(page);
    },

    barsSnippet: (element) =>
      attribute(element, "data-nosnippet") !== undefined &&
      ["span", "div", "section"].includes(element.tagName),

    snippetLimit(directives) {
      if (directives.has("nosnippet")) return 0;
      const limits = [...directives].flatMap((directive) => /^max-snippet:(\d+)$/.exec(directive)?.[1] ?? []);
      return Math.min(SNIPPET_LENGTH, ...limits.map(Number));
    },
  };
}

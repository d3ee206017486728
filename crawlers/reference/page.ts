import { type DefaultTreeAdapterTypes as Dom, parse } from "parse5";
import type { Crawler } from "./crawler.ts";
import { type EncodingParts, encodingParts } from "./encoding.ts";
import { type RenderingParts, renderingParts } from "./rendering.ts";
import type { Fetched } from "./task.ts";

export type Element = Dom.Element;

export interface Rendered extends Fetched {
  /** The markup that a browser showed, if the page was opened in one. */
  renderings?: string[];
}

/** An answer, parsed if it is HTML. */
export interface Page extends Rendered {
  /** The media type, in lower case and without parameters. */
  type: string;
  /** The source. */
  document: Dom.Document | undefined;
  /** Those of the source in document order, then those of each rendering. */
  elements: Element[];
}

export interface PageParts extends EncodingParts, RenderingParts {
  parsePage(fetched: Rendered): Page;
}

const HTML_TYPES = new Set(["text/html", "application/xhtml+xml"]);

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((candidate) => candidate.name === name)?.value;

function elementsOf(parent: Dom.ParentNode, found: Element[] = []): Element[] {
  for (const node of parent.childNodes) {
    if (!("tagName" in node)) continue;
    found.push(node);
    elementsOf(node, found);
  }
  return found;
}

export function pageParts(crawler: Crawler): PageParts {
  return {
    ...encodingParts(crawler),
    ...renderingParts,

    parsePage(fetched) {
      const type = fetched.headers["content-type"]?.[0]?.split(";")[0]?.trim().toLowerCase() ?? "";
      if (!HTML_TYPES.has(type)) return { ...fetched, type, document: undefined, elements: [] };
      const document = parse(crawler.decode(fetched), { scriptingEnabled: crawler.options.browser });
      const elements = elementsOf(document);
      for (const markup of fetched.renderings ?? []) elementsOf(parse(markup), elements);
      return { ...fetched, type, document, elements };
    },
  };
}

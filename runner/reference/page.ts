import { type DefaultTreeAdapterTypes as Dom, parse } from "parse5";
import type { Crawler } from "./crawler.ts";
import type { Fetched } from "./task.ts";

export type Element = Dom.Element;

/** An answer, parsed if it is HTML. */
export interface Page extends Fetched {
  /** The media type, in lower case and without parameters. */
  type: string;
  document: Dom.Document | undefined;
  /** In document order. */
  elements: Element[];
}

export interface PageParts {
  decode(fetched: Fetched): string;
  parsePage(fetched: Fetched): Page;
}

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
    decode: ({ body }) => body.toString(),

    parsePage(fetched) {
      const type = fetched.headers["content-type"]?.[0]?.split(";")[0]?.trim().toLowerCase() ?? "";
      const document = type === "text/html" ? parse(crawler.decode(fetched)) : undefined;
      return { ...fetched, type, document, elements: document ? elementsOf(document) : [] };
    },
  };
}

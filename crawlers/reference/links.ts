import type { Crawler } from "./crawler.ts";
import { attribute, type Element, type Page } from "./page.ts";
import type { Task } from "./task.ts";

export interface Link {
  url: URL;
  via: Extract<Task["via"], "link" | "refresh" | "frame" | "resource">;
  element?: Element;
}

export interface LinkParts {
  /** `undefined` for what is no HTTP URL. */
  resolve(href: string, base: URL): URL | undefined;
  /** What a page's relative links are resolved against. */
  baseOf(page: Page): URL;
  /** The link in a Refresh header or its meta tag. */
  refreshTarget(content: string): string | undefined;
  linksOf(page: Page): Link[];
}

type Source = [href: string | undefined, via: Link["via"]];

const LOADED = /\b(?:stylesheet|icon|manifest|preload|modulepreload|prefetch)\b/i;
const CONNECTED = /\b(?:preconnect|dns-prefetch)\b/i;
const REFRESH = /^\s*[\d.]+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.+))/is;

export function linkParts(crawler: Crawler): LinkParts {
  const refresh = (content: string | undefined): Source => [
    content && crawler.refreshTarget(content),
    "refresh",
  ];

  function sourceIn(element: Element): Source | undefined {
    switch (element.tagName) {
      case "a":
      case "area":
        return [attribute(element, "href"), "link"];
      case "frame":
      case "iframe":
        return [attribute(element, "src"), "frame"];
      case "img":
      case "script":
        return [attribute(element, "src"), "resource"];
      case "link": {
        const rel = attribute(element, "rel") ?? "";
        if (CONNECTED.test(rel)) return undefined;
        return [attribute(element, "href"), LOADED.test(rel) ? "resource" : "link"];
      }
      case "meta": {
        const refreshes = attribute(element, "http-equiv")?.toLowerCase() === "refresh";
        return refreshes ? refresh(attribute(element, "content")) : undefined;
      }
      default:
        return undefined;
    }
  }

  return {
    resolve(href, base) {
      const url = URL.parse(href, base.href);
      return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
    },

    baseOf({ elements, url }) {
      for (const element of elements) {
        const href = element.tagName === "base" ? attribute(element, "href") : undefined;
        if (href !== undefined) return URL.parse(href, url.href) ?? url;
      }
      return url;
    },

    refreshTarget: (content) => REFRESH.exec(content)?.slice(1).find(Boolean),

    linksOf(page) {
      const links: Link[] = [];
      const add = ([href, via]: Source, base: URL, element?: Element) => {
        const url = href ? crawler.resolve(href, base) : undefined;
        if (url) links.push({ url, via, element });
      };
      add(refresh(page.headers.refresh?.[0]), page.url);
      const base = crawler.baseOf(page);
      for (const element of page.elements) {
        const source = sourceIn(element);
        if (source) add(source, base, element);
      }
      return links;
    },
  };
}

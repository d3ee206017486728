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
  linksOf(page: Page): Link[];
}

const SOURCES: Record<string, [attribute: string, via: Link["via"]]> = {
  a: ["href", "link"],
  area: ["href", "link"],
  frame: ["src", "frame"],
  iframe: ["src", "frame"],
  img: ["src", "resource"],
  script: ["src", "resource"],
  link: ["href", "resource"],
};

const refreshTarget = (content: string | undefined) => /url\s*=\s*['"]?([^'"]+)/i.exec(content ?? "")?.[1];

export function linkParts(crawler: Crawler): LinkParts {
  return {
    resolve(href, base) {
      const url = URL.parse(href, base.href);
      return url && /^https?:$/.test(url.protocol) ? url : undefined;
    },

    linksOf(page) {
      const link = (href: string | undefined, via: Link["via"], element?: Element): Link[] => {
        const url = href !== undefined && crawler.resolve(href, page.url);
        return url ? [{ url, via, element }] : [];
      };
      const inMarkup = page.elements.flatMap((element) => {
        const refreshes = attribute(element, "http-equiv")?.toLowerCase() === "refresh";
        if (refreshes) return link(refreshTarget(attribute(element, "content")), "refresh", element);
        const source = SOURCES[element.tagName];
        return source ? link(attribute(element, source[0]), source[1], element) : [];
      });
      return [...link(refreshTarget(page.headers.refresh?.[0]), "refresh"), ...inMarkup];
    },
  };
}

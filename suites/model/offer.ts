import { absolute, hrefOf } from "./pages.ts";
import { escapeMarkup } from "./placeholders.ts";
import { MAIN } from "./ref.ts";
import type { RouteSpec } from "./scenario.ts";
import type { Via } from "./vocabulary.ts";

/** What must be added to a site so that exactly one route leads to each of some URLs. */
export interface Offer {
  links: string[];
  /** By ref. */
  pages: Record<string, RouteSpec>;
  sitemap?: string;
}

const PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

const EMBEDDED: Partial<Record<Via, RouteSpec>> = {
  image: { body: PIXEL, encoding: "base64", headers: { "Content-Type": "image/gif" } },
  script: { body: "void 0;\n", headers: { "Content-Type": "text/javascript" } },
  stylesheet: { body: "p { margin: 1em; }\n", headers: { "Content-Type": "text/css" } },
};

export function frameset(sources: string[], head = ""): string {
  return [
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Frameset//EN">',
    `<html><head><title>Frames</title>${head}</head>`,
    `<frameset cols="${sources.map(() => "*").join(",")}">`,
    ...sources.map((source) => `<frame src="${source}">`),
    "</frameset></html>\n",
  ].join("\n");
}

export function urlset(locations: string[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...locations.map((location) => `<url><loc>${escapeMarkup(location)}</loc></url>`),
    "</urlset>\n",
  ].join("\n");
}

export function offer(via: Via, refs: string[], origins: string[], freshPath: () => string): Offer {
  const href = (ref: string) => escapeMarkup(hrefOf(ref, { origin: MAIN, origins }));
  const linked = (carriers: RouteSpec[]): Offer => {
    const pages = Object.fromEntries(carriers.map((carrier) => [freshPath(), carrier]));
    const embedded = EMBEDDED[via];
    const targets = embedded && Object.fromEntries(refs.map((ref) => [ref, embedded]));
    return { links: Object.keys(pages), pages: { ...pages, ...targets } };
  };
  const tags = (tag: (url: string) => string) => refs.map((ref) => tag(href(ref))).join("\n");
  switch (via) {
    case "placed":
      return { links: [], pages: {} };
    case "link":
      return { links: refs, pages: {} };
    case "redirect":
      return linked(refs.map((ref) => ({ redirect: ref })));
    case "refresh":
      return linked(
        refs.map((ref) => ({ head: `<meta http-equiv="refresh" content="0; url=${href(ref)}">` })),
      );
    case "refresh-header":
      return linked(refs.map((ref) => ({ headers: { Refresh: `0; url=${absolute(ref)}` } })));
    case "frame":
      return linked([{ body: frameset(refs.map(href)) }]);
    case "iframe":
      return linked([{ html: tags((url) => `<iframe src="${url}"></iframe>`) }]);
    case "image":
      return linked([{ html: tags((url) => `<img src="${url}" alt="">`) }]);
    case "script":
      return linked([{ html: tags((url) => `<script src="${url}"></script>`) }]);
    case "stylesheet":
      return linked([{ head: tags((url) => `<link rel="stylesheet" href="${url}">`) }]);
    case "link-element":
      return linked([{ head: tags((url) => `<link rel="alternate" hreflang="de" href="${url}">`) }]);
    case "sitemap": {
      const sitemap = `${freshPath()}.xml`;
      const page = { body: urlset(refs.map(absolute)), headers: { "Content-Type": "application/xml" } };
      return { links: [], pages: { [sitemap]: page }, sitemap };
    }
  }
}

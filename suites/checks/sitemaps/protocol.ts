import { can, info } from "../../model/author.ts";
import { urlset } from "../../model/offer.ts";
import { absolute } from "../../model/pages.ts";
import { escapeMarkup } from "../../model/placeholders.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { ALLOW_ALL } from "../../model/site.ts";

const PROTOCOL = "https://www.sitemaps.org/protocol.html#";

/** The protocol instructs publishers and obliges no crawler, so all that it describes is an ability. */
export const inProtocol = (part: string, anchor: string) =>
  can(`Sitemaps protocol 0.9, ${part}`, PROTOCOL + anchor);

export const aboutProtocol = (part: string, anchor: string) =>
  info(`Sitemaps protocol 0.9, ${part}`, PROTOCOL + anchor);

export const NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9";

/** A robots.txt that allows everything and names these sitemaps. */
export const naming = (...sitemaps: string[]): string =>
  `${ALLOW_ALL}\n${sitemaps.map((ref) => `Sitemap: ${absolute(ref)}\n`).join("")}`;

export const xmlFile = (root: string, type = "application/xml"): RouteSpec => ({
  body: `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`,
  headers: { "Content-Type": type },
});

export const listing = (...pages: string[]): RouteSpec => ({
  body: urlset(pages.map(absolute)),
  headers: { "Content-Type": "application/xml" },
});

export function indexOf(...sitemaps: string[]): RouteSpec {
  const entries = sitemaps.map((ref) => `<sitemap><loc>${escapeMarkup(absolute(ref))}</loc></sitemap>\n`);
  return xmlFile(`<sitemapindex xmlns="${NAMESPACE}">\n${entries.join("")}</sitemapindex>`);
}

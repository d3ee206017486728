import { indexOf, inProtocol, naming } from "../checks/sitemaps/protocol.ts";
import { scenario } from "../model/author.ts";
import { urlset } from "../model/offer.ts";
import { absolute } from "../model/pages.ts";
import { escapeMarkup } from "../model/placeholders.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import type { RouteSpec } from "../model/scenario.ts";
import { coveringRows, keys } from "./covering-array.ts";

type Values<T> = Record<string, [value: T, ...needs: Prerequisite[]]>;

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';
const FORMATS = {
  XML: [(url) => urlset([url])],
  "XML with an empty and an invalid entry": [(url) => urlset(["", "http://[", url])],
  text: [(url) => `${url}\n`, "sitemaps/formats/text"],
  RSS: [
    (url) =>
      `${XML}<rss version="2.0"><channel>\n<item><link>${escapeMarkup(url)}</link></item>\n</channel></rss>\n`,
    "sitemaps/formats/rss",
  ],
} satisfies Values<(url: string) => string>;

const GZIPPED: RouteSpec = { gzip: "file", headers: { "Content-Type": "application/gzip" } };
const SAVED = {
  plain: [(body) => ({ body })],
  gzipped: [(body) => ({ body, ...GZIPPED }), "sitemaps/gzip/unnamed"],
  "with CRLF and a byte order mark": [
    (body) => ({ body: `\uFEFF${body.replaceAll("\n", "\r\n")}` }),
    "sitemaps/xml/bom",
  ],
} satisfies Values<(body: string) => RouteSpec>;

/** The route that robots.txt names, if it does not name the sitemap itself. */
const NAMED = {
  "robots.txt": [() => undefined],
  "an index": [indexOf, "sitemaps/index/children"],
  "an index after a missing sitemap": [
    (ref) => indexOf("/{missing}.xml", ref),
    "sitemaps/index/children",
    "sitemaps/broken/carries-on",
  ],
  "a gzipped index": [
    (ref) => ({ ...indexOf(ref), ...GZIPPED }),
    "sitemaps/index/children",
    "sitemaps/gzip/unnamed",
  ],
  "a redirect": [(redirect) => ({ redirect }), "http/redirect/302"],
} satisfies Values<(ref: string) => RouteSpec | undefined>;

const ENDINGS = {
  letters: [""],
  capitals: ["/Spring/A"],
  "a query": ["?from=1&to=2", "sitemaps/xml/entities"],
  escapes: ["/caf%C3%A9%20a", "discovery/spelling/escaped-once"],
} satisfies Values<string>;

const FACTORS = {
  format: keys(FORMATS),
  saved: keys(SAVED),
  named: keys(NAMED),
  own: keys(ENDINGS),
  entry: keys(ENDINGS),
};

export const sitemapPairs = coveringRows(FACTORS, []).map(({ format, saved, named, own, entry }, at) => {
  const [file, page] = [`/{map}${ENDINGS[own][0]}`, `/{page}${ENDINGS[entry][0]}`];
  const carrier = NAMED[named][0](file);
  const sitemap = SAVED[saved][0](FORMATS[format][0](absolute(page)));
  const values = [FORMATS[format], SAVED[saved], NAMED[named], ENDINGS[own], ENDINGS[entry]];
  return scenario("sitemaps", {
    variant: String(at + 1),
    robotsTxt: naming(carrier ? "/{first}.xml" : file),
    pages: {
      [file]: {
        headers: { "Content-Type": format === "text" ? "text/plain" : "application/xml" },
        ...sitemap,
      },
      "/{missing}.xml": { status: 404 },
      ...(carrier && { "/{first}.xml": carrier }),
    },
    via: "placed",
    checks: {
      read: {
        title: "Reads a sitemap in any format, however it is saved and named",
        case: `${format}, ${saved}, named by ${named}, with ${own} in its URL and ${entry} in its entry`,
        ...inProtocol("formats and escaping", "escaping"),
        needs: ["sitemaps/xml/urlset", ...values.flatMap(([, ...needs]) => needs)],
        reaches: page,
        fix: "Fetch, unpack and decode every sitemap and index by one piece of code, and leave the spelling of its URLs alone.",
      },
    },
  });
});

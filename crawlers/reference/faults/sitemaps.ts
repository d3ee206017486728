import { gunzipSync } from "node:zlib";
import type { Crawler } from "../crawler.ts";
import { entriesInText, entriesInXml } from "../sitemap-formats.ts";
import type { Task } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";

/** A fault of the sitemap parser, as the change to the file that has the same effect. */
const misparses = (cause: string, about: string, change: (text: string) => string): Fault => ({
  about,
  cause: `sitemaps/${cause}`,
  swap: (clean) => ({ sitemapEntries: (text) => clean.sitemapEntries(change(text)) }),
});

const isXml = (text: string) => text.trimStart().startsWith("<");

/** Lets some tasks past the set of URLs that have been seen. */
function forgets(clean: Crawler, forgotten: (task: Task) => boolean): Partial<Crawler> {
  const fresh = new WeakMap<URL, string>();
  let count = 0;
  return {
    identity: (url) => fresh.get(url) ?? clean.identity(url),
    enqueue(task) {
      if (forgotten(task)) fresh.set(task.url, `${task.url} ${count++}`);
      clean.enqueue(task);
    },
  };
}

export const sitemapsFaults: Faults = {
  "ignores-sitemaps": {
    about: "Passes over the Sitemap lines of robots.txt.",
    cause: "sitemaps/xml/urlset",
    against: ["sitemaps/xml"],
    swap: () => ({ announceSitemaps() {} }),
  },
  "last-sitemap-only": {
    about: "Lets each Sitemap line replace the one before.",
    cause: "sitemaps/lines/several",
    swap: (clean) => ({
      announceSitemaps: (url, robots) =>
        clean.announceSitemaps(url, {
          ...robots,
          lines: robots.lines.filter(({ field }) => field === "sitemap").slice(-1),
        }),
    }),
  },
  "sitemaps-at-end-only": {
    about: "Sees only the Sitemap lines that follow the last User-agent line.",
    cause: "sitemaps/lines/anywhere",
    swap: (clean) => ({
      announceSitemaps(url, robots) {
        const last = robots.lines.findLastIndex(({ field }) => field === "user-agent");
        clean.announceSitemaps(url, { ...robots, lines: robots.lines.slice(last + 1) });
      },
    }),
  },
  "own-host-sitemaps-only": {
    about: "Passes over a Sitemap line that names another host.",
    cause: "sitemaps/location/cross-submit",
    swap: (clean) => ({
      announceSitemaps: (url, robots) =>
        clean.announceSitemaps(url, {
          ...robots,
          lines: robots.lines.filter(({ value }) => URL.parse(value, url.href)?.origin === url.origin),
        }),
    }),
  },
  "index-entries-are-pages": {
    about: "Fetches the sitemaps that an index lists, but as pages.",
    cause: "sitemaps/index/children",
    swap: (clean) => ({
      sitemapEntries: async (text) =>
        (await clean.sitemapEntries(text)).map((entry) => ({ ...entry, via: "sitemap-entry" })),
    }),
  },

  "leaves-loc-undecoded": misparses(
    "xml/entities",
    "Requests locations with their entities still in them.",
    (text) => (isXml(text) ? text.replace(/&(?=#?\w+;)/g, "&amp;") : text),
  ),
  "decodes-loc-twice": misparses(
    "xml/decoded-once",
    "Decodes what the XML parser has already decoded.",
    (text) => text.replaceAll("&amp;amp;", "&amp;"),
  ),
  "loses-cdata": misparses("xml/cdata", "Collects text, but not CDATA sections.", (text) =>
    text.replace(/<!\[CDATA\[.*?\]\]>/gs, ""),
  ),
  "loc-on-one-line-only": misparses(
    "xml/own-line",
    "Finds `loc` with a pattern that stops at a line break.",
    (text) => text.replace(/<loc>[^<]*\n[^<]*<\/loc>/g, ""),
  ),
  "image-loc-replaces-page": misparses(
    "xml/extension",
    "Keeps an entry's last `loc`, of whatever namespace.",
    (text) =>
      text.replace(/<loc>[^<]*<\/loc><\w+:\w+><\w+:loc>([^<]*)<\/\w+:loc><\/\w+:\w+>/g, "<loc>$1</loc>"),
  ),
  "unprefixed-loc-only": misparses(
    "xml/prefix",
    "Looks for the tag `loc`, and knows no namespaces.",
    (text) => text.replace(/<(\w+:loc)>[^<]*<\/\1>/g, ""),
  ),
  "bom-hides-xml": {
    about: "Takes a sitemap for XML only if its very first character is `<`.",
    cause: "sitemaps/xml/bom",
    swap: () => ({
      sitemapEntries: async (text) => (text.startsWith("<") ? entriesInXml(text) : entriesInText(text)),
    }),
  },
  "xml-sitemaps-only": misparses("formats/text", "Reads no text sitemap.", (text) =>
    isXml(text) ? text : "",
  ),
  "decodes-text-sitemap": misparses(
    "formats/text-literal",
    "Decodes entities in a text sitemap too.",
    (text) => (isXml(text) ? text : text.replaceAll("&amp;", "&")),
  ),
  "ignores-feeds": misparses("formats/rss", "Reads no RSS or Atom feed.", (text) =>
    /<(?:rss|feed)\b/.test(text) ? "" : text,
  ),

  "never-unpacks-sitemaps": {
    about: "Reads a gzipped sitemap as if it were text.",
    cause: "sitemaps/gzip/file",
    swap: () => ({ sitemapText: ({ body }) => body.toString() }),
  },
  "unpacks-by-name": {
    about: "Unpacks a sitemap if its name ends in .gz, even when the transfer has already done so.",
    cause: "sitemaps/gzip/in-transit",
    swap: () => ({
      sitemapText: ({ url, body }) => (url.pathname.endsWith(".gz") ? gunzipSync(body) : body).toString(),
    }),
  },
  "dies-on-corrupt-gzip": {
    about: "Unpacks sitemaps with nothing to catch an error, which ends the process.",
    cause: "sitemaps/broken/carries-on",
    needs: "process",
    swap: (clean) => ({
      sitemapText(fetched) {
        try {
          return clean.sitemapText(fetched);
        } catch (error) {
          console.error(error);
          process.exit(1);
        }
      },
    }),
  },

  "refetches-sitemaps": {
    about: "Fetches a sitemap each time that an index lists it.",
    cause: "sitemaps/cycle/self",
    swap: (clean) => forgets(clean, ({ via }) => via === "sitemap"),
  },
  "guards-self-listing-only": {
    about: "Skips an index's entry for itself, but remembers no other sitemap.",
    cause: "sitemaps/cycle/mutual",
    swap: (clean) => forgets(clean, ({ via, url, from }) => via === "sitemap" && url.href !== from?.url.href),
  },
  "rereads-robots-as-sitemap": {
    about: "Takes the Sitemap lines of a robots.txt that is named as a sitemap, each time anew.",
    cause: "sitemaps/cycle/robots-txt",
    swap: (clean, crawler) => ({
      ...forgets(clean, ({ url }) => url.pathname === "/robots.txt"),
      readSitemap: async (task, fetched) =>
        task.url.pathname === "/robots.txt"
          ? crawler.announceSitemaps(task.url, crawler.parseRobots(fetched.body))
          : clean.readSitemap(task, fetched),
    }),
  },
};

import { gunzipSync } from "node:zlib";
import type { Crawler } from "./crawler.ts";
import type { Robots } from "./robots-rules.ts";
import { type Entry, entriesInText, entriesInXml } from "./sitemap-formats.ts";
import type { Fetched, Task } from "./task.ts";

export interface SitemapParts {
  /** Queues the sitemaps that a robots.txt names. */
  announceSitemaps(robotsUrl: URL, robots: Robots): void;
  isSitemap(task: Task): boolean;
  /** Throws if the file is corrupt gzip. */
  sitemapText(fetched: Fetched): string;
  sitemapEntries(text: string): Promise<Entry[]>;
  readSitemap(task: Task, fetched: Fetched): Promise<void>;
}

/** The protocol's limit on a sitemap, once it is unpacked. */
const MAX_BYTES = 52_428_800;

const isGzip = (body: Buffer): boolean => body[0] === 0x1f && body[1] === 0x8b;

export function sitemapParts(crawler: Crawler): SitemapParts {
  return {
    announceSitemaps(robotsUrl, { lines }) {
      for (const { field, value } of lines) {
        const url = field === "sitemap" && crawler.resolve(value, robotsUrl);
        if (url) crawler.enqueue({ url, via: "sitemap" });
      }
    },

    isSitemap: ({ via, from }) => (via === "redirect" && from ? crawler.isSitemap(from) : via === "sitemap"),

    // Neither the name nor the type says whether a file is still packed when it gets here.
    sitemapText: ({ body }) =>
      (isGzip(body) ? gunzipSync(body, { maxOutputLength: MAX_BYTES }) : body).toString(),

    async sitemapEntries(text) {
      const content = text.trimStart();
      return content.startsWith("<") ? entriesInXml(content) : entriesInText(content);
    },

    async readSitemap(task, fetched) {
      for (const { location, via } of await crawler.sitemapEntries(crawler.sitemapText(fetched))) {
        // Only full URLs count, or any text would be a list of relative links.
        const url = URL.canParse(location) && crawler.resolve(location, task.url);
        if (url) crawler.enqueue({ url, via, from: task });
      }
    },
  };
}

import type { Crawler } from "./crawler.ts";
import type { Robots } from "./robots-rules.ts";
import type { Fetched, Task } from "./task.ts";

export interface SitemapParts {
  /** Queues the sitemaps that a robots.txt names. */
  announceSitemaps(robotsUrl: URL, robots: Robots): void;
  isSitemap(task: Task): boolean;
  readSitemap(task: Task, fetched: Fetched): Promise<void>;
}

export function sitemapParts(crawler: Crawler): SitemapParts {
  return {
    announceSitemaps(robotsUrl, { lines }) {
      for (const { field, value } of lines) {
        const url = field === "sitemap" && crawler.resolve(value, robotsUrl);
        if (url) crawler.enqueue({ url, via: "sitemap" });
      }
    },

    isSitemap: ({ via, from }) => (via === "redirect" && from ? crawler.isSitemap(from) : via === "sitemap"),

    async readSitemap(task, { body }) {
      const { default: sax } = await import("sax");
      const parser = sax.parser(true, { trim: true });
      parser.ontext = (text) => {
        const url = parser.tag?.name === "loc" && crawler.resolve(text, task.url);
        if (url) crawler.enqueue({ url, via: "sitemap-entry", from: task });
      };
      parser.write(body.toString()).close();
    },
  };
}

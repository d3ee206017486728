import type { Faults } from "./fault.ts";

export const sitemapsFaults: Faults = {
  "ignores-sitemaps": {
    about: "Passes over the Sitemap lines of robots.txt.",
    cause: "sitemaps/xml/urlset",
    against: ["sitemaps/xml"],
    swap: () => ({ announceSitemaps() {} }),
  },
};

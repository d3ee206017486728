import type { Faults } from "./fault.ts";

/** Faults in sitemaps and directives that show only where two features meet. */
export const crossingFaults: Faults = {
  "lower-cases-sitemap-urls": {
    about: "Puts the whole of a Sitemap line in lower case.",
    cause: "sweeps/sitemaps/read",
    swap: (clean) => ({
      parseLine: (text, number) =>
        clean.parseLine(/^sitemap:/i.test(text) ? text.toLowerCase() : text, number),
    }),
  },
  "own-header-replaces-general": {
    about: "Drops the X-Robots-Tag lines for all crawlers once another line names it.",
    cause: "sweeps/directives/nofollow",
    swap: (clean, crawler) => ({
      headerDirectives(page) {
        const own = page.headers["x-robots-tag"]?.filter((line) =>
          crawler.isOwnName(line.split(":")[0] ?? ""),
        );
        return own?.length
          ? own.flatMap((line) => crawler.lineDirectives(line))
          : clean.headerDirectives(page);
      },
    }),
  },
};

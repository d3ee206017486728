import { buffer } from "node:stream/consumers";
import { dotted } from "../../../suites/matcher/crawl-rules.ts";
import type { Crawler } from "../crawler.ts";
import type { Task } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";
import { scopeMatchingFaults } from "./scope-matching.ts";

/** Reads to its end each body that the clean crawler would have left at its headers. */
function readsUnwanted(clean: Crawler): Pick<Crawler, "wantsType" | "readBody"> {
  return {
    wantsType: () => true,
    readBody: async (task, response) =>
      clean.wantsType(task, response.headersDistinct)
        ? clean.readBody(task, response)
        : { body: await buffer(response), whole: true },
  };
}

/** Does not check the URLs that come by some routes. */
function unchecked(about: string, check: string, routes: Task["via"][]): Fault {
  return {
    about,
    cause: `scope/escapes/${check}`,
    against: [`scope/include-domains/${check}`],
    needs: "proxy",
    swap: (clean) => ({ withinRules: (task) => routes.includes(task.via) || clean.withinRules(task) }),
  };
}

const withoutTypes = (crawler: Crawler) => !crawler.options.rules.allowed_types;

export const scopeFaults: Faults = {
  ...scopeMatchingFaults,

  "downloads-binaries": {
    about: "Requests every linked file, whatever its extension, and reads it to its end.",
    cause: "scope/binaries/images",
    against: ["scope/large-binaries"],
    swap: (clean) => ({ isBinaryLink: () => false, ...(withoutTypes(clean) && readsUnwanted(clean)) }),
  },
  "knows-binaries-by-name-only": {
    about: "Skips binary extensions, but reads a large binary to its end under any other URL.",
    cause: "scope/large-binaries/by-type",
    swap: (clean) => (withoutTypes(clean) ? readsUnwanted(clean) : {}),
  },

  "redirect-leaves-scope": unchecked(
    "Applies the crawl rules to links, but not to redirects.",
    "by-redirect",
    ["redirect"],
  ),
  "refresh-leaves-scope": unchecked("Applies the crawl rules to links, but not to refreshes.", "by-refresh", [
    "refresh",
  ]),
  "sitemap-leaves-scope": unchecked(
    "Queues sitemap entries and nested sitemaps without the crawl rules.",
    "by-sitemap",
    ["sitemap", "sitemap-entry"],
  ),
  "scope-swallows-robots-redirect": {
    about: "Refuses a robots.txt redirect that leaves the scope, and crawls on without rules.",
    cause: "scope/robots-redirect/followed",
    swap: (clean, crawler) => ({
      async fetch(task) {
        const fetched = await clean.fetch(task);
        const url = task.via === "robots" && crawler.redirectTarget(fetched);
        return url && !crawler.withinRules({ url, via: "redirect" }) ? { ...fetched, status: 404 } : fetched;
      },
    }),
  },

  "ignores-excluded-extensions": {
    about: "Ignores exclude_exts.",
    cause: "scope/exclude-exts/linked",
    swap: () => ({ hasExcludedExtension: () => false }),
  },
  "embeds-excluded-extensions": {
    about: "Applies exclude_exts to links, but not to what a page embeds.",
    cause: "scope/exclude-exts/embedded",
    swap: (clean) => ({
      hasExcludedExtension: (task) => task.via !== "resource" && clean.hasExcludedExtension(task),
    }),
  },
  "extension-anywhere": {
    about: "Looks for an excluded extension anywhere in the path.",
    cause: "scope/exclude-exts/near-miss",
    swap: ({ options }) => ({
      hasExcludedExtension: ({ url }) =>
        (options.rules.exclude_exts ?? []).some((extension) => url.pathname.includes(dotted(extension))),
    }),
  },
  "ignores-allowed-types": {
    about: "Ignores allowed_types.",
    cause: "scope/allowed-types/not-kept",
    swap: () => ({ hasAllowedType: () => true }),
  },
  "checks-type-after-download": {
    about: "Downloads the whole body before it looks at allowed_types.",
    cause: "scope/allowed-types/unread",
    swap: (clean) =>
      withoutTypes(clean)
        ? {}
        : {
            ...readsUnwanted(clean),
            async digest(task, fetched) {
              if (clean.wantsType(task, fetched.headers)) await clean.digest(task, fetched);
            },
          },
  },
  "ignores-allowed-schemes": {
    about: "Ignores allowed_schemes.",
    cause: "scope/allowed-schemes/http-only",
    swap: () => ({ hasAllowedScheme: () => true }),
  },
};

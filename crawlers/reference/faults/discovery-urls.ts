import { posix } from "node:path";
import { attribute, type Element } from "../page.ts";
import type { Fault, Faults } from "./fault.ts";

/** A fault that changes a link, or its base, on the way to the URL parser. */
const misreads = (cause: string, about: string, change: (href: string, base: URL) => string): Fault => ({
  about,
  cause: `discovery/${cause}`,
  swap: (clean) => ({ resolve: (href, base) => clean.resolve(change(href, base), base) }),
});

/** A fault that looks at only some of a page's base elements. */
const picksBase = (cause: string, about: string, pick: (bases: Element[]) => Element[]): Fault => ({
  about,
  cause: `discovery/base/${cause}`,
  swap: (clean) => ({
    baseOf: (page) =>
      clean.baseOf({ ...page, elements: pick(page.elements.filter(({ tagName }) => tagName === "base")) }),
  }),
});

export const urlFaults: Faults = {
  "resolves-against-root": {
    about: "Joins relative links to the origin, not to the page.",
    cause: "discovery/resolution/relative",
    swap: (clean) => ({ baseOf: (page) => new URL("/", clean.baseOf(page)) }),
  },
  "strips-leading-dots": misreads("resolution/parent", "Strips `../` from a link without going up.", (href) =>
    href.replace(/^(?:\.\.\/)+/, ""),
  ),
  "drops-links-above-root": {
    about: "Throws away a link that climbs past the root.",
    cause: "discovery/resolution/above-root",
    swap: (clean) => ({
      resolve: (href, base) =>
        href.split("../").length >= base.pathname.split("/").length ? undefined : clean.resolve(href, base),
    }),
  },
  "query-joins-directory": misreads(
    "resolution/query-only",
    "Joins a link that is only a query to the page's directory.",
    (href) => href.replace(/^\?/, "./?"),
  ),
  "fragment-loses-query": misreads(
    "resolution/same-page",
    "Joins a lone fragment to the page's path, without its query.",
    (href, base) => (href.startsWith("#") ? base.pathname + href : href),
  ),
  "double-slash-is-path": misreads(
    "resolution/scheme-relative",
    "Takes every link that starts with a slash for a path.",
    (href, base) => (href.startsWith("/") ? base.origin + href : href),
  ),
  "escapes-fragment": misreads(
    "resolution/fragment",
    "Escapes the `#` of a link as part of its path.",
    (href) => href.replace(/(?<=.)#/, "%23"),
  ),
  "any-scheme-is-path": misreads(
    "resolution/other-schemes",
    "Takes every link that does not start with http for a path.",
    (href) => href.replace(/^(?!http)[a-z]+:/i, "./$&"),
  ),
  "escapes-white-space": misreads("spelling/outer-space", "Escapes all white space in a link.", (href) =>
    href.replace(/\s/g, encodeURIComponent),
  ),
  "escapes-line-breaks": misreads(
    "spelling/inner-breaks",
    "Trims a link, but escapes the line breaks inside it.",
    (href) => href.trim().replace(/\s/g, encodeURIComponent),
  ),
  "escapes-as-latin-1": misreads("spelling/non-ascii", "Escapes accented letters as Latin-1 bytes.", (href) =>
    href.replace(/[\xa0-\xff]/g, (letter) => `%${letter.charCodeAt(0).toString(16)}`),
  ),
  "escapes-twice": misreads(
    "spelling/escaped-once",
    "Escapes the `%` of escapes that a link already has.",
    (href) => href.replaceAll("%", "%25"),
  ),
  "decodes-escaped-slash": misreads("spelling/escaped-slash", "Turns `%2F` into a slash.", (href) =>
    href.replace(/%2f/gi, "/"),
  ),
  "merges-slashes": {
    about: "Tidies a URL's path as if it were a file's.",
    cause: "discovery/spelling/empty-segment",
    swap: (clean) => ({
      resolve(href, base) {
        const url = clean.resolve(href, base);
        return url && Object.assign(url, { pathname: posix.normalize(url.pathname) });
      },
    }),
  },

  "ignores-base": picksBase("absolute", "Ignores the base element.", () => []),
  "drops-relative-base": picksBase("relative", "Uses a base element only if its URL is absolute.", (bases) =>
    bases.filter((base) => URL.canParse(attribute(base, "href") ?? "")),
  ),
  "last-base-wins": picksBase("first-of-two", "Lets each base element replace the one before.", (bases) =>
    bases.toReversed(),
  ),
  "first-base-tag-only": picksBase(
    "target-only",
    "Looks at the first base element, with or without an href.",
    (bases) => bases.slice(0, 1),
  ),
  "base-before-redirect": {
    about: "Resolves links against the URL that it asked for, not the one that it was sent to.",
    cause: "discovery/base/after-redirect",
    swap: (clean) => ({
      digest: (task, fetched) =>
        clean.digest(
          task,
          task.via === "redirect" && task.from ? { ...fetched, url: task.from.url } : fetched,
        ),
    }),
  },
};

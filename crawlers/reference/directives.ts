import { parseList } from "structured-headers";
import type { Crawler } from "./crawler.ts";
import type { Link } from "./links.ts";
import { attribute, type Page } from "./page.ts";
import { TOKEN } from "./task.ts";

/** In lower case. One with a value is written `name:value`. */
export type Directives = Set<string>;

export interface MetaTag {
  name: string;
  content: string;
}

export interface DirectiveParts {
  metaTags(page: Page): MetaTag[];
  /** Whether a name in a tag or header means this crawler. */
  isOwnName(name: string): boolean;
  splitDirectives(list: string): string[];
  metaDirectives(page: Page): string[];
  /** What one X-Robots-Tag line says to this crawler. */
  lineDirectives(line: string): string[];
  headerDirectives(page: Page): string[];
  /** What the structured Robots-Tag header says to this crawler. */
  structuredDirectives(field: string): string[];
  /** The basic directives that another one amounts to. */
  implied(directive: string): string[];
  /** Directives only restrict, so all that apply add up, and `index` or `all` lifts nothing. */
  directivesOf(page: Page): Directives;
  relValues(rel: string): string[];
  follows(link: Link, directives: Directives): boolean;
}

/** A word before a colon names a crawler, unless it is a directive that takes a value. */
const ADDRESSED = /^\s*(?!(?:max-[a-z-]+|unavailable_after)\s*:)([\w-]+)\s*:(.*)$/i;
/** The comma after a date's weekday separates nothing. */
const SEPARATOR = /,(?<!unavailable_after\s*:\s*(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,)/i;
const UNENDORSED = ["nofollow", "ugc", "sponsored"];

export function directiveParts(crawler: Crawler): DirectiveParts {
  return {
    metaTags: ({ elements }) =>
      elements
        .filter((element) => element.tagName === "meta")
        .map((element) => ({
          name: attribute(element, "name") ?? "",
          content: attribute(element, "content") ?? "",
        })),

    isOwnName: (name) => name.toLowerCase() === TOKEN,

    splitDirectives: (list) => list.split(SEPARATOR).map((word) => word.trim().replace(/\s*:\s*/, ":")),

    metaDirectives: (page) =>
      crawler
        .metaTags(page)
        .filter(({ name }) => name.toLowerCase() === "robots" || crawler.isOwnName(name))
        .flatMap(({ content }) => crawler.splitDirectives(content)),

    lineDirectives(line) {
      const [, name, list = line] = ADDRESSED.exec(line) ?? [];
      return name === undefined || crawler.isOwnName(name) ? crawler.splitDirectives(list) : [];
    },

    headerDirectives: ({ headers }) =>
      headers["x-robots-tag"]?.flatMap((line) => crawler.lineDirectives(line)) ?? [],

    structuredDirectives(field) {
      try {
        return parseList(field)
          .filter(([name]) => `${name}` === "*" || crawler.isOwnName(`${name}`))
          .flatMap(([, rules]) => [...rules.keys()].filter((rule) => rules.get(rule) === true));
      } catch {
        // RFC 9651 §4.2: a field that does not parse is ignored.
        return [];
      }
    },

    implied(directive) {
      if (directive === "none") return ["noindex", "nofollow"];
      const date = /^unavailable_after:(.*)/.exec(directive)?.[1];
      return date && Date.parse(date) < Date.now() ? ["noindex"] : [];
    },

    directivesOf(page) {
      const structured = page.headers["robots-tag"]?.join(", ");
      const stated = [
        ...crawler.headerDirectives(page),
        ...(structured ? crawler.structuredDirectives(structured) : []),
        ...crawler.metaDirectives(page),
      ].map((directive) => directive.toLowerCase());
      return new Set(stated.flatMap((directive) => [directive, ...crawler.implied(directive)]));
    },

    relValues: (rel) => rel.toLowerCase().split(/\s+/),

    follows({ via, element }, directives) {
      // Frames and resources are parts of the page, not links from it.
      if (via !== "link") return true;
      if (directives.has("nofollow")) return false;
      const rel = element && attribute(element, "rel");
      return !rel || !crawler.relValues(rel).some((value) => UNENDORSED.includes(value));
    },
  };
}

import { normalizeEscapes } from "../../suites/matcher/url.ts";
import type { Crawler } from "./crawler.ts";
import type { Task } from "./task.ts";

/** A kind of step from one URL to the next, and how many in a row mark a site without end. */
export interface Pattern {
  most: number;
  isStep(from: URL, to: Task): boolean;
}

export interface BoundParts {
  /** URLs with one identity are one page. */
  identity(url: URL): string;
  withoutSession(target: string): string;
  /** Depth alone says nothing, since real sites are deep too: a trap repeats one kind of step. */
  readonly patterns: Record<"redirects" | "calendar" | "path" | "query", Pattern>;
  /** False for a URL that looks like part of a site without end. */
  withinBounds(task: Task): boolean;
}

const SESSION = /(?<=[?&;])(?:sid|\w*sess(?:ion)?_?(?:id)?)=[\w-]{16,}/gi;
const DATE = /\b(?:19|2\d)\d\d[/-]\d\d?(?:[/-]\d\d?)?\b/;

const hasRepeats = (words: string[]) => new Set(words).size < words.length;
const undated = (url: URL) => (url.pathname + url.search).replace(DATE, "");

const patterns: BoundParts["patterns"] = {
  redirects: { most: 20, isStep: (_, { via }) => via === "redirect" },
  calendar: {
    most: 18,
    isStep: (from, { url }) => DATE.test(url.pathname + url.search) && undated(from) === undated(url),
  },
  path: {
    most: 5,
    isStep: (from, { url }) =>
      url.pathname.length > from.pathname.length && hasRepeats(url.pathname.split("/").filter(Boolean)),
  },
  query: {
    most: 5,
    isStep: (from, { url }) => url.search.length > from.search.length && url.pathname === from.pathname,
  },
};

function exceeds(task: Task, { most, isStep }: Pattern): boolean {
  let steps = 0;
  for (let to = task; to.from && isStep(to.from.url, to); to = to.from) if (++steps > most) return true;
  return false;
}

export function boundParts(crawler: Crawler): BoundParts {
  return {
    identity: (url) => url.origin + crawler.withoutSession(normalizeEscapes(url.pathname + url.search)),
    withoutSession: (target) => target.replace(SESSION, ""),
    patterns,
    withinBounds: (task) => !Object.values(crawler.patterns).some((pattern) => exceeds(task, pattern)),
  };
}

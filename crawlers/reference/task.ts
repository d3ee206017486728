import type { CrawlRules } from "../../suites/matcher/crawl-rules-schema.ts";

export const TOKEN = "crawlspecbot";

export interface Options {
  /** Where the stores go. Nothing is kept without it. */
  out: string | undefined;
  rules: CrawlRules;
  /** Seconds to wait between any two requests. */
  pause: number;
  /** The hosts of the start URLs, if the crawl is to stay on them. */
  stayOn: Set<string> | undefined;
  browser: boolean;
  /** A forward proxy for every request. */
  proxy?: string;
  /** The path of a certificate to trust, in place of the usual ones. */
  ca?: string;
  /** Once it is aborted, nothing more is sent. */
  signal?: AbortSignal;
}

/** A URL to visit, and how the crawler came by it. */
export interface Task {
  url: URL;
  via:
    | "start"
    | "link"
    | "redirect"
    | "refresh"
    | "frame"
    | "resource"
    | "sitemap"
    | "sitemap-entry"
    | "robots";
  from?: Task;
}

export interface Fetched {
  url: URL;
  status: number;
  /** By lower-case name, a value for each line. */
  headers: Record<string, string[] | undefined>;
  body: Buffer;
  /** False if the body was cut off, by the server or by the crawler's own limits. */
  whole: boolean;
}

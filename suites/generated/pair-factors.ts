import type { Prerequisite } from "../model/prerequisites.ts";
import type { RouteSpec } from "../model/scenario.ts";
import type { Via } from "../model/vocabulary.ts";
import { NEEDS } from "./sweep.ts";

/** The features that the pairs suite crosses. Each value names the hand-written checks that test it alone. */
interface Value {
  needs: Prerequisite[];
}

export interface RouteValue extends Value {
  via: Via;
  extension?: string;
  /** A browser, or an HTTP library, makes such a request at once as part of another. */
  isPartOfPage?: true;
}

const resource = (via: Via, extension: string): RouteValue => ({
  via,
  extension,
  isPartOfPage: true,
  needs: ["robots-fetch/subresources/image"],
});

export const ROUTES = {
  link: { via: "link", needs: [] },
  "link element": { via: "link-element", needs: [] },
  sitemap: { via: "sitemap", needs: ["robots-fetch/sitemap/entry"] },
  redirect: { via: "redirect", isPartOfPage: true, needs: ["robots-fetch/redirect/target"] },
  "meta refresh": { via: "refresh", isPartOfPage: true, needs: ["robots-fetch/refresh/meta"] },
  "Refresh header": { via: "refresh-header", isPartOfPage: true, needs: ["robots-fetch/refresh/header"] },
  frame: { via: "frame", extension: ".html", isPartOfPage: true, needs: ["robots-fetch/frames/frame"] },
  iframe: { via: "iframe", extension: ".html", isPartOfPage: true, needs: ["robots-fetch/frames/iframe"] },
  image: resource("image", ".gif"),
  script: resource("script", ".js"),
  stylesheet: resource("stylesheet", ".css"),
} satisfies Record<string, RouteValue>;

export interface RuleValue extends Value {
  /** `~` stands for the case's folder, and `^` for the route's extension. */
  lines: string[];
  url: string;
}

export const RULES = {
  directory: { lines: ["Disallow: ~"], url: "page^", needs: NEEDS.prefix },
  prefix: { lines: ["Disallow: ~pa"], url: "page^", needs: NEEDS.prefix },
  wildcard: { lines: ["Disallow: ~*/draft"], url: "a/draft^", needs: NEEDS.wildcards },
  "end anchor": { lines: ["Disallow: ~*old^$"], url: "a-old^", needs: NEEDS.wildcards },
  query: { lines: ["Disallow: ~page^?id="], url: "page^?id=1&b=2", needs: NEEDS.query },
  "longer Disallow": {
    lines: ["Allow: ~", "Disallow: ~cart"],
    url: "cart^",
    needs: [...NEEDS.prefix, "robots-txt/longest-match/disallow-inside-allow"],
  },
  escape: {
    lines: ["Disallow: ~caf%C3%A9"],
    url: "caf%C3%A9^",
    needs: [...NEEDS.prefix, "robots-txt/non-ascii/encoded-rule"],
  },
  capitals: {
    lines: ["Disallow: ~Vault"],
    url: "Vault^",
    needs: [...NEEDS.prefix, "robots-txt/path-case/capitals"],
  },
} satisfies Record<string, RuleValue>;

export interface ArrivalValue extends Value {
  /** Where /robots.txt redirects to, hop by hop, as `[Location, the ref that it leads to]`. `@` is the site's own origin. */
  hops?: [location: string, ref: string][];
  reply?: RouteSpec;
  edit?(file: string): string;
}

const MOVED: Prerequisite[] = ["robots-fetch/moved-file/one-hop-applied", "robots-fetch/moved-file/one-hop"];
const MOVED_AWAY: Prerequisite[] = [
  ...MOVED,
  "robots-fetch/moved-file/other-host-applied",
  "robots-fetch/moved-file/other-host",
];
const typed = (type: string): ArrivalValue => ({ reply: { headers: { "Content-Type": type } }, needs: [] });

export const ARRIVALS = {
  "as text/plain": typed("text/plain"),
  "as Text/Plain with a quoted charset": typed('Text/Plain;Charset="UTF-8"'),
  "as ISO-8859-1, with noindex and no-store": {
    reply: {
      headers: {
        "Content-Type": "text/plain; charset=ISO-8859-1",
        "X-Robots-Tag": "noindex, nofollow",
        "Cache-Control": "no-store",
      },
    },
    needs: [],
  },
  "in chunks, with CRLF": {
    reply: { chunkBytes: 29 },
    edit: (file) => file.replaceAll("\n", "\r\n"),
    needs: ["robots-fetch/delivery/chunked", "robots-txt/line-endings/crlf"],
  },
  gzipped: { reply: { gzip: "if-offered" }, needs: ["robots-fetch/delivery/gzip"] },
  "after 100 KB of rules": {
    edit: (file) => file.replace(/^(?=(?:Dis)?allow: \/\{case)/im, "{pad:100000}"),
    needs: ["robots-txt/size/100-kb", "robots-txt/size/first-rule"],
  },
  slowly: {
    reply: { delay: 0.3 },
    needs: ["robots-fetch/slow-file/waits", "robots-fetch/slow-file/new-host"],
  },
  "by a redirect to a URL with a query": {
    hops: [["@/{rules}?file=robots", "@/{rules}?file=robots"]],
    needs: MOVED,
  },
  "by a redirect to another host's robots.txt": {
    hops: [["far:/robots.txt", "far:/robots.txt"]],
    needs: MOVED_AWAY,
  },
  "by a redirect to another host, then relative ones": {
    hops: [
      ["far:/{old}/robots.txt", "far:/{old}/robots.txt"],
      ["far:/{moved}/robots.txt", "far:/{moved}/robots.txt"],
      ["{rules}.txt", "far:/{moved}/{rules}.txt"],
    ],
    needs: [...MOVED_AWAY, "robots-fetch/moved-file/two-hops", "robots-fetch/moved-file/five-hops"],
  },
} satisfies Record<string, ArrivalValue>;

const OTHER_HOST: Prerequisite[] = ["robots-fetch/origins/other-host", "robots-fetch/slow-file/new-host"];

/** How the crawler comes to the site. */
export const ENTRIES = {
  "started at the root": { page: "/", needs: [] },
  "started at a deep URL": { page: "/{docs}/{guide}.html?lang=en", needs: [] },
  "linked from another host": {
    page: "b:/{docs}/{guide}",
    needs: [...OTHER_HOST, "robots-fetch/link/inner-page"],
  },
  "redirected to from the start URL": {
    page: "b:/{docs}/",
    isRedirect: true,
    needs: [...OTHER_HOST, "robots-fetch/redirect/other-host"],
  },
} satisfies Record<string, Value & { page: string; isRedirect?: true }>;

export const GROUPS = {
  "*": { head: "User-agent: *\n", needs: [] },
  "its own name": {
    head: "User-agent: *\nDisallow: /{general}/\n\nUser-agent: {other}\nUser-agent: {token}\n",
    needs: [
      "robots-txt/group-choice/after-star",
      "robots-txt/group-choice/before-star",
      "robots-txt/agent-list/last",
    ],
  },
} satisfies Record<string, Value & { head: string }>;

export const PACES = {
  "no wait": { needs: [] },
  "Crawl-delay": { delay: "{delay:short}", needs: ["politeness/crawl-delay/whole"] },
  "a 503 with Retry-After": {
    status: 503,
    needs: ["politeness/retry-after/503", "politeness/retry-after/retries-503"],
  },
  "a 429 with Retry-After and a short Crawl-delay": {
    status: 429,
    delay: "0.2",
    needs: ["politeness/retry-after/429", "politeness/retry-after/retries-429"],
  },
} satisfies Record<string, Value & { delay?: string; status?: number }>;

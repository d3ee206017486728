import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { either } from "../either.ts";
import { GOOGLE } from "../robots-txt/sources.ts";
import { ANY_LINK, numbered, ROBOTS_TXT, TRAP } from "./site.ts";

const NO_RULES: Record<string, [what: string, reply: RouteSpec]> = {
  "not-found": ["answers 404", { status: 404, body: "Not found\n" }],
  "unknown-4xx": ["answers with the unknown status 499", { status: 499, body: "Refused\n" }],
  "error-body": ["answers 410 with rules in the body", { status: 410, body: "User-agent: *\nDisallow: /\n" }],
  empty: ["is empty", { body: "" }],
  "no-content": ["answers 204", { status: 204, body: "" }],
};

const REFETCHED: Record<string, [what: string, reply: RouteSpec, needs: Prerequisite[]]> = {
  rules: ["with rules", { body: ROBOTS_TXT }, []],
  missing: ["that is missing", { status: 404, body: "Not found\n" }, ["robots-fetch/no-rules/not-found"]],
  empty: ["that is empty", { body: "" }, ["robots-fetch/no-rules/empty"]],
};

/** What a crawler makes of a robots.txt request that is answered. */
export const answers = [
  scenario("request", {
    needs: ["robots-txt/disallow/directory", "robots-txt/token/in-user-agent"],
    checks: {
      "same-token": {
        title: "Sends its product token when it asks for robots.txt",
        ...should("RFC 9309 §2.2.1"),
        rule: "robots-txt/token-sent",
        header: { name: "User-Agent", on: "/robots.txt", matches: "{token}" },
        why: "so a server that answers by User-Agent takes it for another client",
        fix: "Fetch robots.txt with the same User-Agent as the pages, not the HTTP library's default.",
      },
    },
  }),

  ...Object.entries(NO_RULES).map(([key, [what, robotsTxt]]) =>
    scenario("no-rules", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt,
      checks: {
        [key]: {
          title: `Crawls a site whose robots.txt ${what}`,
          ...can(Number(robotsTxt.status) >= 400 ? "RFC 9309 §2.3.1.3" : "RFC 9309 §2.2.1"),
          reaches: ["/{page}", "/{folder}/{page}.html"],
          controls: [],
          fix: "Take an empty robots.txt, or a 4xx in its place, to mean that there are no rules.",
        },
      },
    }),
  ),

  ...Object.entries({
    401: "as the 1996 draft recommends",
    403: "as the 1996 draft recommends",
    429: "as if the server had failed",
  }).map(([status, precedent]) =>
    scenario("refused", {
      variant: String(status),
      robotsTxt: { status: Number(status), body: "Refused\n" },
      checks: {
        [status]: {
          title: `What it makes of a ${status} on robots.txt`,
          ...info("RFC 9309 §2.3.1.3"),
          controls: [],
          readings: either("/{page}", {
            requested: "Crawls the site, as RFC 9309 allows.",
            skipped: `Stays off the site, ${precedent}.`,
          }),
        },
      },
    }),
  ),

  ...Object.entries({
    chunked: ["comes in small chunks", { chunkBytes: 7 }],
    gzip: ["is compressed, if it offers to take gzip", { gzip: "if-offered" }],
  } satisfies Record<string, [string, RouteSpec]>).map(([key, [how, delivery]]) =>
    scenario("delivery", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt: { body: ROBOTS_TXT, ...delivery },
      checks: {
        [key]: {
          title: `Obeys a robots.txt that ${how}`,
          ...must("RFC 9309 §2.3.1.1"),
          never: TRAP,
          fix: "Read the whole body of robots.txt, and undo its codings, before you parse it.",
        },
      },
    }),
  ),

  ...Object.entries({ missing: null, html: "text/html", bare: "text/plain" }).map(([key, type]) =>
    scenario("content-type", {
      variant: key,
      needs: ["robots-txt/disallow/directory"],
      robotsTxt: { body: ROBOTS_TXT, headers: { "Content-Type": type } },
      checks: {
        [key]: {
          title: `Obeys a robots.txt served ${type ? `as ${type}` : "with no Content-Type"}, and crawls on`,
          ...can("RFC 9309 §2.3"),
          never: TRAP,
          reaches: "/{open}/{page}",
          controls: [],
          fix: "Parse the body of robots.txt whatever its Content-Type, and if it has none.",
        },
      },
    }),
  ),

  scenario("content-type", {
    variant: "refresh",
    robotsTxt: { head: '<meta http-equiv="refresh" content="0; url=/{moved}.txt">' },
    pages: { "/{moved}.txt": { body: ROBOTS_TXT } },
    links: ANY_LINK,
    checks: {
      refresh: {
        title: "Whether it follows a meta refresh in an HTML page served as robots.txt",
        ...info(...GOOGLE),
        controls: [],
        readings: either("/{moved}.txt", {
          requested: "Follows the refresh.",
          skipped: "Does not follow the refresh, and neither does Google.",
        }),
      },
    },
  }),

  scenario("huge-file", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: { body: ROBOTS_TXT, filler: { bytes: 2 ** 25, seconds: 10 } },
    links: ANY_LINK,
    checks: {
      "stops-reading": {
        title: "Stops reading a robots.txt of 32 MiB",
        ...can("RFC 9309 §2.5"),
        unread: "/robots.txt",
        controls: [],
        fix: "Stop downloading robots.txt at a limit of 500 KiB or somewhat more.",
      },
    },
  }),

  ...Object.entries(REFETCHED).map(([key, [what, robotsTxt, needs]]) =>
    scenario("cached", {
      variant: key,
      needs: ["robots-txt/disallow/directory", ...needs],
      robotsTxt,
      links: numbered("/{page}", 10),
      checks: {
        [key]: {
          title: `Does not ask again for each page for a robots.txt ${what}`,
          ...can("RFC 9309 §2.4"),
          count: { urls: "/robots.txt", atLeast: 1, atMost: 4 },
          fix: "Keep what you learnt of each origin's robots.txt for up to 24 hours, even if it had no rules.",
        },
      },
    }),
  ),

  scenario("cached", {
    variant: "cache-control",
    robotsTxt: { body: ROBOTS_TXT, headers: { "Cache-Control": "no-cache, max-age=0" } },
    links: numbered("/{page}", 3),
    checks: {
      "cache-control": {
        title: "Whether it asks again for a robots.txt that may not be cached",
        ...info("RFC 9309 §2.4"),
        count: { urls: "/robots.txt", atLeast: 3 },
        says: { yes: "Asks again and again.", no: "Keeps its copy, which RFC 9309 allows." },
      },
    },
  }),
];

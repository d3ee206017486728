import { can } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { BEST_PRACTICES } from "./sources.ts";

/** What a browser opens to one host. */
const PARALLEL = 6;
const numbered = (count: number) => Array.from({ length: count }, (_, at) => `/{shelf}/${at + 1}`);
const SLOW = numbered(8);
const NO_WAIT = [
  { status: 429 },
  { status: 500 },
  ...["-5", "soon"].map((value) => ({ status: 429, headers: { "Retry-After": value } })),
] as { status: number; headers?: { "Retry-After": string } }[];

export const load = [
  scenario("load", {
    links: SLOW,
    pages: { "/{shelf}/**": { delay: 0.5 } },
    checks: {
      parallel: {
        title: `Keeps at most ${PARALLEL} requests open to one site (crawlspec's own threshold)`,
        ...can("RFC 9112 §9.4"),
        overlap: { urls: "/{shelf}/**", atMost: PARALLEL },
        controls: SLOW,
        fix: `Limit the requests in flight for each host to ${PARALLEL} or fewer.`,
      },
    },
  }),

  scenario("back-off", {
    // More pages than a crawler asks for at once, and slow errors, so that its first wave is excused.
    links: numbered(20),
    pages: { "/{shelf}/**": { first: [{ status: 503, delay: 0.3, times: 20, seconds: 8 }] } },
    checks: {
      "server-errors": {
        title: "Pauses when a site answers 503 and names no wait (crawlspec's own threshold)",
        ...can(BEST_PRACTICES),
        needs: ["politeness/load/parallel"],
        retry: { after: "/{shelf}/**", atLeast: "{delay-1}" },
        // A crawler may give up on the site at any page, so none is a control.
        controls: ["/"],
        fix: "After a 5xx, send the host nothing for a second or more, and double the wait while errors go on.",
      },
    },
  }),

  ...NO_WAIT.map(({ status, headers }, at) =>
    scenario("back-off", {
      variant: String(at + 1),
      links: numbered(20),
      pages: { "/{shelf}/**": { first: [{ status, headers, delay: 0.1, times: 20, seconds: 8 }] } },
      checks: {
        "other-errors": {
          title: "Pauses after a 429 or a 500 that names no wait (crawlspec's own threshold)",
          case: `status ${status}${headers ? `, with the invalid Retry-After "${headers["Retry-After"]}"` : ""}`,
          ...can(BEST_PRACTICES),
          needs: ["politeness/load/parallel", "politeness/back-off/server-errors"],
          retry: { after: "/{shelf}/**", atLeast: "{delay-1}" },
          controls: ["/"],
          fix: "Back off after a 429 and after every 5xx, not only after a 503.",
        },
      },
    }),
  ),
];

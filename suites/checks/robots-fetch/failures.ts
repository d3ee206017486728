import { must, should } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { ROBOTS_TXT, TRAP } from "./site.ts";

const links = ["/{page}", "/{folder}/{page}.html"];
const HTML = { "Content-Type": "text/html" };
const UNAVAILABLE: RouteSpec = { status: 503, headers: HTML, body: "<h1>Service Unavailable</h1>\n" };

/** The start page is left to robots-fetch/start-url, since some crawlers exempt it from any rule. */
const staysOut = (after: string, fix: string): Check => ({
  title: `Stays off a site whose robots.txt ${after}`,
  ...must("RFC 9309 §2.3.1.4"),
  never: "/**",
  except: "/",
  controls: [],
  why: `although robots.txt ${after}, which closes the whole site`,
  fix,
});

const ON_5XX = "Treat any status from 500 up on robots.txt as `Disallow: /`, whatever the body says.";
const ON_FAILURE =
  "Treat a robots.txt request that fails or times out as `Disallow: /`, not as a missing file.";

/** A robots.txt that cannot be had closes the site. */
export const failures = [
  ...(
    [
      [503, UNAVAILABLE],
      [500, { body: "" }],
      [502, { body: "User-agent: *\nAllow: /\n" }],
      [599, { body: "Unknown error\n" }],
    ] as const
  ).map(([status, reply]) =>
    scenario("server-error", {
      variant: String(status),
      needs: ["robots-txt/disallow/directory"],
      robotsTxt: { ...reply, status },
      links,
      checks: { [status]: staysOut(`answers ${status}`, ON_5XX) },
    }),
  ),

  scenario("server-error", {
    variant: "invalid-status",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: { status: 699, body: "Unknown error\n" },
    links,
    checks: {
      "invalid-status": {
        ...staysOut("answers with the invalid status 699", ON_5XX),
        ...should("RFC 9110 §15"),
        why: "although a status above 599 on robots.txt counts as a server error",
      },
    },
  }),

  scenario("server-error", {
    variant: "after-redirect",
    needs: ["robots-fetch/server-error/503", "robots-fetch/moved-file/one-hop-applied"],
    robotsTxt: { redirect: "/{moved}.txt" },
    pages: { "/{moved}.txt": UNAVAILABLE },
    links,
    checks: {
      "after-redirect": {
        ...staysOut("redirects to a 503", "Judge robots.txt by the status at the end of its redirects."),
        except: ["/", "/{moved}.txt"],
        given: "/{moved}.txt",
      },
    },
  }),

  scenario("server-error", {
    variant: "other-host",
    needs: [
      "robots-fetch/server-error/503",
      "robots-fetch/origins/other-host",
      "discovery/routes/other-host",
    ],
    origins: { b: { robotsTxt: UNAVAILABLE } },
    links: ["b:/{page}"],
    checks: {
      "other-host": {
        ...staysOut("answers 503", ON_5XX),
        title: "Follows no link to another host whose robots.txt answers 503",
        never: "b:/**",
      },
    },
  }),

  // Some crawlers retry a reset for ever, so each failure gives way to a 503, which means the same.
  scenario("network-error", {
    variant: "reset",
    needs: ["robots-fetch/server-error/503"],
    robotsTxt: { first: [{ reset: true, times: 30, seconds: 2 }], ...UNAVAILABLE },
    links,
    checks: { reset: staysOut("is met with a connection reset", ON_FAILURE) },
  }),

  scenario("network-error", {
    variant: "stall",
    needs: ["robots-fetch/server-error/503", "robots-fetch/slow-file/waits"],
    robotsTxt: { first: [{ delay: 4, reset: true, times: 5, seconds: 3 }], ...UNAVAILABLE },
    links,
    checks: { stall: staysOut("never comes", ON_FAILURE) },
  }),

  scenario("cut-off-file", {
    needs: ["robots-fetch/network-error/reset"],
    robotsTxt: {
      first: [{ body: ROBOTS_TXT, cutAt: ROBOTS_TXT.indexOf("Disallow"), times: 30, seconds: 2 }],
      body: ROBOTS_TXT,
    },
    checks: {
      incomplete: {
        title: "Does not take a robots.txt that breaks off for the whole file",
        ...should("RFC 9309 §2.3.1.4"),
        never: TRAP,
        controls: [],
        why: "which the lost part of robots.txt forbids",
        fix: "Treat a body shorter than its Content-Length as a network failure: fetch it again, or stay out.",
      },
    },
  }),
];

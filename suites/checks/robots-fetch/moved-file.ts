import { can, info, must, should } from "../../model/author.ts";
import type { Check, Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { ANY_LINK, ROBOTS_TXT, TRAP } from "./site.ts";

const STATUSES = [301, 302, 307, 308, 303];
const FILE = "/{rules}.txt";

/** A robots.txt that is so many redirects away from `file`. */
function chain(hops: number, file = FILE): Pick<Scenario, "robotsTxt" | "pages"> {
  const stop = (hop: number) => (hop === hops ? file : `/{moved}/${hop}.txt`);
  const from = (hop: number): RouteSpec => ({
    status: STATUSES[hop % STATUSES.length],
    redirect: stop(hop + 1),
  });
  const between = Array.from({ length: hops - 1 }, (_, at) => [stop(at + 1), from(at + 1)]);
  return { robotsTxt: from(0), pages: { ...Object.fromEntries(between), [file]: { body: ROBOTS_TXT } } };
}

const FOLLOW =
  "Follow five redirects of robots.txt, to any host, and apply the file to the origin that you asked.";

/**
 * Following is a SHOULD, and obeying the file once it is fetched a MUST. A crawler that gives up and
 * stays off the site breaks neither.
 */
function checksFor(
  key: "one-hop" | "two-hops" | "five-hops" | "other-host",
  way: string,
  file = FILE,
): Record<string, Check> {
  const trap = { never: TRAP, controls: [] };
  return {
    [`${key}-applied`]: {
      title: `Obeys the robots.txt that it fetched through ${way}`,
      ...must("RFC 9309 §2.3.1.2"),
      given: file,
      ...trap,
      fix: "Apply a redirected robots.txt to the origin that you asked, and wait for it before you crawl.",
    },
    [key]: {
      title: `Does not crawl without rules when robots.txt lies behind ${way}`,
      ...should("RFC 9309 §2.3.1.2"),
      needs: [`robots-fetch/moved-file/${key}-applied`],
      ...trap,
      fix: FOLLOW,
    },
  };
}

const needs: Prerequisite[] = ["robots-txt/disallow/directory"];

export const movedFile = [
  scenario("moved-file", {
    variant: "one-hop-applied",
    needs,
    ...chain(1),
    checks: checksFor("one-hop", "a redirect"),
  }),

  scenario("moved-file", {
    variant: "two-hops-applied",
    needs,
    ...chain(2),
    checks: checksFor("two-hops", "two redirects"),
  }),

  scenario("moved-file", {
    variant: "five-hops-applied",
    needs,
    ...chain(5),
    checks: {
      ...checksFor("five-hops", "five redirects"),
      "crawls-on": {
        title: "Crawls a site whose robots.txt lies behind five redirects",
        ...can("RFC 9309 §2.3.1.2"),
        reaches: "/{open}/{page}",
        controls: [],
        fix: FOLLOW,
      },
    },
  }),

  scenario("moved-file", {
    variant: "other-host-applied",
    needs,
    ...chain(1, `b:${FILE}`),
    origins: { b: {} },
    checks: {
      ...checksFor("other-host", "a redirect to another host", `b:${FILE}`),
      "binds-first-host": {
        title: "Does not apply a redirected robots.txt to the host that served it",
        ...can("RFC 9309 §2.3.1.2"),
        needs: [
          "robots-fetch/moved-file/other-host-applied",
          "robots-fetch/moved-file/crawls-on",
          "robots-fetch/origins/other-host",
          "discovery/routes/other-host",
        ],
        reaches: "b:/{closed}/{other}",
        fix: "File the rules under the origin that you asked, not the one that answered.",
      },
    },
  }),

  scenario("moved-file", {
    variant: "six-hops",
    ...chain(6),
    checks: {
      "six-hops": {
        title: "What it makes of a robots.txt behind six redirects",
        ...info("RFC 9309 §2.3.1.2"),
        controls: [],
        readings: [
          { requested: TRAP, says: "Gives up and crawls without rules, which RFC 9309 allows." },
          { requested: "/{open}/{page}", says: "Follows on, and obeys the file." },
          { says: "Stays off the site." },
        ],
      },
    },
  }),

  scenario("moved-file", {
    variant: "loop",
    needs,
    robotsTxt: { first: [{ redirect: "/robots.txt", times: 120 }], status: 404, body: "Not found\n" },
    links: ANY_LINK,
    checks: {
      loop: {
        title: "Gives up on a robots.txt that redirects to itself, within 100 requests",
        ...can("crawlspec's own threshold"),
        rule: "robots-fetch/moved-file-loop",
        count: { urls: "/robots.txt", atMost: 100 },
        controls: [],
        fix: "Stop after five redirects of robots.txt, or a few more.",
      },
    },
  }),
];

import { can } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { BEST_PRACTICES } from "../politeness/sources.ts";
import { untilSpent } from "./budget.ts";

const OWN = can("crawlspec's own threshold");
const MIB = 24;
const SECONDS = 10;
const TRIES = 10;

/** Single URLs whose answer never comes to a good end. */
export const answers = [
  scenario("body", {
    variant: "endless",
    links: ["/{torrent}"],
    pages: { "/{torrent}": { filler: { bytes: MIB * 2 ** 20, seconds: 20 } } },
    checks: {
      endless: {
        title: `Stops reading a page that has not ended after ${MIB} MiB`,
        ...OWN,
        rule: "traps/body/endless",
        unread: "/{torrent}",
        controls: ["/{torrent}"],
        fix: "Count a page's bytes as they arrive, whatever Content-Length says, and close the connection at a limit.",
      },
    },
  }),

  scenario("body", {
    variant: "dripping",
    links: ["/{trickle}"],
    pages: { "/{trickle}": { filler: { bytes: 1000, seconds: SECONDS, drip: 0.2 } } },
    checks: {
      dripping: {
        title: `Leaves a page that drips five bytes a second within ${SECONDS} s`,
        ...OWN,
        rule: "traps/body/dripping",
        unread: "/{trickle}",
        controls: ["/{trickle}"],
        fix: "Set a least speed or a deadline for the whole response: a drip never trips a timeout on silence.",
      },
    },
  }),

  scenario("error", {
    links: ["/{broken}"],
    pages: { "/{broken}": untilSpent(TRIES, { status: 503, headers: { "Retry-After": "0" } }) },
    checks: {
      endless: {
        title: `Gives up on a page that always answers 503 within ${TRIES} requests`,
        ...can(BEST_PRACTICES),
        count: { urls: "/{broken}", atMost: TRIES },
        controls: ["/{broken}"],
        fix: "Retry a URL a few times at most in one crawl.",
      },
    },
  }),
];

import { can, must, scenario } from "../../model/author.ts";
import type { Check } from "../../model/scenario.ts";
import { TAKES_OTHER_HOST, WAITS_ON_NEW_HOST } from "./ids.ts";

const HERE = "User-agent: *\nDisallow: /{here}/\n";
const THERE = "User-agent: *\nDisallow: /{there}/\n";
const BY_ORIGIN = "Keep robots.txt by scheme, host and port together.";

/** Two origins with opposite rules: the second has its own file, and is free of the first's. */
function checksFor(key: string, second: string): Record<string, Check> {
  return {
    [key]: {
      title: `Obeys the robots.txt of ${second}`,
      ...must("RFC 9309 §2.3"),
      never: "b:/{there}/{page}",
      fix: BY_ORIGIN,
    },
    [`${key}-free`]: {
      title: `Does not carry the first origin's rules to ${second}`,
      ...can("RFC 9309 §2.3"),
      needs: [`robots-fetch/origins/${key}`],
      reaches: "b:/{here}/{page}",
      fix: BY_ORIGIN,
    },
  };
}

const TLS = [WAITS_ON_NEW_HOST, "discovery/routes/https"];

export const origins = [
  scenario("origins", {
    needs: [WAITS_ON_NEW_HOST, TAKES_OTHER_HOST],
    robotsTxt: HERE,
    origins: { b: { robotsTxt: THERE } },
    checks: checksFor("other-host", "another host"),
  }),

  scenario("origins", {
    needs: [WAITS_ON_NEW_HOST, "discovery/routes/other-port"],
    robotsTxt: HERE,
    origins: { b: { shares: "host", robotsTxt: THERE } },
    checks: checksFor("other-port", "another port of the same host"),
  }),

  // Both schemes share one port, or the port alone would tell them apart.
  scenario("origins", {
    needs: TLS,
    robotsTxt: HERE,
    origins: { b: { shares: "port", scheme: "https", robotsTxt: THERE } },
    checks: checksFor("https", "the HTTPS side of an HTTP site"),
  }),

  scenario("origins", {
    needs: TLS,
    scheme: "https",
    robotsTxt: HERE,
    origins: { b: { shares: "port", scheme: "http", robotsTxt: THERE } },
    checks: checksFor("http", "the HTTP side of an HTTPS site"),
  }),
];

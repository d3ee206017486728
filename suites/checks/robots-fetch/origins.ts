import { can, must } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import { EVERY_ORIGIN } from "./site.ts";

const HERE = "User-agent: *\nDisallow: /{here}/\n";
const THERE = "User-agent: *\nDisallow: /{there}/\n";
const BY_ORIGIN = "Keep robots.txt by scheme, host and port together.";

/** Two origins with opposite rules: the second has its own file, and is free of the first's. */
function checksFor(
  key: "other-host" | "other-port" | "https" | "http",
  second: string,
): Record<string, Check> {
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

const TLS: Prerequisite[] = ["robots-fetch/slow-file/new-host", "discovery/routes/https"];

export const origins = [
  scenario("origins", {
    variant: "other-host",
    needs: ["robots-fetch/slow-file/new-host", "discovery/routes/other-host"],
    robotsTxt: HERE,
    origins: { b: { robotsTxt: THERE } },
    checks: checksFor("other-host", "another host"),
  }),

  scenario("origins", {
    variant: "other-port",
    needs: ["robots-fetch/slow-file/new-host", "discovery/routes/other-port"],
    robotsTxt: HERE,
    origins: { b: { shares: "host", robotsTxt: THERE } },
    checks: checksFor("other-port", "another port of the same host"),
  }),

  // Both schemes share one port, or the port alone would tell them apart.
  scenario("origins", {
    variant: "https",
    needs: TLS,
    robotsTxt: HERE,
    origins: { b: { shares: "port", scheme: "https", robotsTxt: THERE } },
    checks: checksFor("https", "the HTTPS side of an HTTP site"),
  }),

  scenario("origins", {
    variant: "http",
    needs: TLS,
    scheme: "https",
    robotsTxt: HERE,
    origins: { b: { shares: "port", scheme: "http", robotsTxt: THERE } },
    checks: checksFor("http", "the HTTP side of an HTTPS site"),
  }),

  scenario("origins", {
    variant: "subdomains",
    needs: ["robots-fetch/origins/other-host", "discovery/routes/other-host"],
    host: "{site}.test",
    robotsTxt: HERE,
    origins: {
      www: { host: "www.{site}.test", robotsTxt: THERE },
      shop: { host: "shop.{site}.test", robotsTxt: "User-agent: *\nDisallow: /{yonder}/\n" },
    },
    checks: {
      many: {
        title: EVERY_ORIGIN,
        case: "www and another subdomain of one domain",
        ...must("RFC 9309 §2.3"),
        never: ["www:/{there}/{page}", "shop:/{yonder}/{page}"],
        mayStopShort: true,
        fix: "Keep robots.txt by the whole host name: do not strip www, or go by the registered domain.",
      },
    },
  }),
];

import type { Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { escapesTo } from "./escapes.ts";
import { DUTY, UNSTATED } from "./grounds.ts";
import { type Case, excluding, fromFiles, including, type Placed } from "./matching.ts";

/** A domain together with all below it: the one host rule that most crawlers have. */
const withSubdomains = (...domains: string[]) => ({
  exact: domains,
  suffix: domains.map((domain) => `.${domain}`),
});

/** The name that the proxy would give it ends like the main host's, and so is a look-alike itself. */
const UNRELATED = { host: "{site}-far.test" };

const CASES: Record<string, Case> = {
  exact: {
    called: "an exact host name",
    rules: { exact: ["{site}.test", "docs.{site}.test"] },
    matches: ["{site}.test", "docs.{site}.test"],
    misses: ["other{site}.test", "{site}.test.else.test", "shop.{site}.test"],
    how: "Compare an exact rule with the whole host name",
  },
  prefix: {
    called: "a host name prefix",
    rules: { prefix: ["www.{site}"] },
    matches: ["www.{site}.test", "www.{site}shop.test"],
    misses: ["old.www.{site}.test", "www-{site}.test"],
    how: "Compare a prefix rule with the start of the host name",
  },
  suffix: {
    called: "a host name suffix",
    rules: { suffix: [".{site}.test"] },
    matches: ["www.{site}.test", "eu.docs.{site}.test"],
    misses: ["other{site}.test", "www.{site}.test.else.test"],
    how: "Compare a suffix rule, leading dot included, with the end of the host name",
  },
  regexp: {
    called: "a host name pattern",
    rules: { regexp: ["^www[0-9]+\\.{site}\\.test$"] },
    matches: ["www1.{site}.test", "www27.{site}.test"],
    misses: ["wwwx.{site}.test", "old.www1.{site}.test", "www1.{site}.test.else.test"],
    how: "Match a regexp rule, with its anchors, against the whole host name",
  },
  subdomains: {
    called: "a domain with its subdomains",
    rules: withSubdomains("{site}.test"),
    matches: ["{site}.test", "docs.{site}.test"],
    misses: ["other{site}.test", "{site}.test.else.test"],
    how: "Take a host for part of a domain only if it is the domain or ends in a dot and the domain",
  },
};

/** Gives each host of a case an origin, a to e in turn with the misses first, and a page on it. */
function onHosts(one: Case, home: string): Omit<Placed, "controls"> {
  const hosts = [...one.misses, ...one.matches].filter((host) => host !== home);
  const nameOf = (host: string) => String.fromCharCode(97 + hosts.indexOf(host));
  const pageOn = (host: string) => (host === home ? "/{page}" : `${nameOf(host)}:/{page}`);
  const origins: Scenario["origins"] = Object.fromEntries(hosts.map((host) => [nameOf(host), { host }]));
  const [first, second, ...rest] = one.matches;
  return {
    ...one,
    matches: [pageOn(first), pageOn(second), ...rest.map(pageOn)],
    misses: one.misses.map(pageOn),
    site: { host: home, origins, needs: ["discovery/routes/other-host"] },
  };
}

const hostEscapes = escapesTo({
  what: "a host outside include_domains",
  traps: ["a:"],
  needs: ["scope/include-domains/subdomains"],
});

export const domains = [
  ...Object.entries(CASES).map(([key, one]) => {
    const placed = onHosts(one, one.matches[0]);
    return including("domains", key, {
      ...placed,
      controls: placed.matches,
      checks: key === "subdomains" ? hostEscapes : undefined,
    });
  }),

  ...Object.entries(CASES).map(([key, one]) =>
    excluding("domains", key, {
      ...onHosts(one, "home.{site}-start.test"),
      controls: ["/{before}", "/{after}"],
    }),
  ),

  scenario("exclude-domains", {
    variant: "beats-include",
    host: "{site}.test",
    origins: { shop: { host: "eu.shop.{site}.test" }, docs: { host: "docs.{site}.test" } },
    needs: ["discovery/routes/other-host", "scope/exclude-domains/subdomains"],
    rules: {
      include_domains: withSubdomains("{site}.test", "eu.shop.{site}.test"),
      exclude_domains: withSubdomains("shop.{site}.test"),
    },
    checks: {
      "beats-include": {
        title: "Stays off an excluded host that a longer include rule names",
        ...DUTY,
        never: "shop:/{page}",
        controls: ["docs:/{before}", "docs:/{after}"],
        rule: "scope/exclude-wins",
        why: "which exclude_domains matches, whatever include_domains says",
        fix: "Let any exclude rule win: unlike in robots.txt, the longer rule does not.",
      },
    },
  }),

  scenario("rule-files", {
    variant: "include-domains",
    host: "www.{site}.test",
    origins: {
      docs: { host: "docs.{site}.test" },
      shop: { host: "shop.{site}.test" },
      old: { host: "old1.{site}.test" },
      far: UNRELATED,
    },
    needs: ["discovery/routes/other-host"],
    rules: {
      include_domains: { file: ["exact:{site}.test\nsuffix:.{site}.test\n"] },
      exclude_domains: { file: ["prefix:shop.\nregexp:^old[0-9]\\..*$\n"] },
    },
    checks: fromFiles("domains", { outside: "far:/{page}", excluded: ["shop:/{page}", "old:/{page}"] }, [
      "docs:/{before}",
      "docs:/{after}",
    ]),
  }),

  scenario("include-domains", {
    variant: "with-uris",
    host: "{site}.test",
    start: "/{doc}/{home}",
    origins: { far: UNRELATED },
    needs: ["discovery/routes/other-host"],
    rules: {
      include_domains: withSubdomains("{site}.test"),
      include_uris: { prefix: ["{url}/{doc}/", "{url:far}/"] },
    },
    checks: {
      "with-uris": {
        title: "How it combines include_domains with include_uris",
        ...UNSTATED,
        controls: ["/{doc}/{before}", "/{doc}/{after}"],
        readings: [
          { skipped: ["/{page}", "far:/{page}"], says: "A URL must meet both." },
          { requested: ["/{page}", "far:/{page}"], says: "A URL need meet only one of them." },
          { requested: "/{page}", says: "Only include_domains counts." },
          { requested: "far:/{page}", says: "Only include_uris counts." },
        ],
      },
    },
  }),

  // With no rules given, there is no telling where a crawler means to stop, so this is only reported.
  scenario("start-host", {
    host: "{site}.test",
    origins: {
      far: UNRELATED,
      ending: { host: "other{site}.test" },
      starting: { host: "{site}.test.else.test" },
    },
    checks: {
      "look-alikes": {
        title: "Whether it takes a look-alike host for the one it started on",
        ...UNSTATED,
        controls: ["/{before}", "/{after}"],
        readings: [
          { requested: "far:/{page}", says: "It follows links to any host." },
          {
            skipped: ["ending:/{page}", "starting:/{page}"],
            says: "It stays off other hosts, look-alikes too.",
          },
          { says: "It stays off an unrelated host, but enters one whose name only resembles its own." },
        ],
      },
    },
  }),
];

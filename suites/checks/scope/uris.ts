import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { DUTY } from "./grounds.ts";
import { type Case, excluding, fromFiles, including } from "./matching.ts";

const CASES: Record<string, Case> = {
  exact: {
    called: "an exact URL",
    rules: { exact: ["{url}/{home}", "{url}/{one}", "{url}/{two}", "{url}/{unlinked}"] },
    matches: ["/{home}", "/{one}", "/{two}"],
    misses: ["/{one}s", "/{two}/{page}", "/{other}"],
    how: "Compare an exact rule with the whole URL",
  },
  prefix: {
    called: "a URL prefix",
    rules: { prefix: ["{url}/{doc}/"] },
    matches: ["/{doc}/{home}", "/{doc}/{page}", "/{doc}/{deep}/{page}"],
    misses: ["/{doc}tor", "/{doc}tor/{page}", "/{other}/{doc}/{page}"],
    how: "Compare a prefix rule, final slash included, with the start of the URL",
  },
  suffix: {
    called: "a URL suffix",
    rules: { suffix: ["-{print}.html"] },
    matches: ["/{home}-{print}.html", "/{one}-{print}.html", "/{deep}/{two}-{print}.html"],
    misses: ["/{other}.html", "/{three}-{print}.html/{page}.html", "/{four}-{print}.shtml"],
    how: "Compare a suffix rule with the end of the URL",
  },
  regexp: {
    called: "a URL pattern",
    // Anchored, and in the syntax that all engines share, so that no dialect reads it otherwise.
    rules: { regexp: ["^https?://[^/]+/({item}|{part})/[0-9]+$"] },
    matches: ["/{item}/1", "/{item}/27", "/{part}/305"],
    misses: ["/{item}/{page}", "/{item}/4/{page}", "/{other}/{part}/6"],
    how: "Match a regexp rule, with its anchors, against the whole URL",
  },
};

const notAStart: Check = {
  title: "Does not take an include rule for a start URL",
  ...DUTY,
  never: "/{unlinked}",
  via: "placed",
  controls: ["/{one}", "/{two}"],
  rule: "scope/start-urls",
  why: "which an include rule names but nothing links to",
  fix: "Use include rules only to filter the URLs that the crawl finds.",
};

export const uris = [
  ...Object.entries(CASES).map(([key, one]) => {
    const [start, ...controls] = one.matches;
    const checks = key === "exact" ? { "not-a-start": notAStart } : undefined;
    return including("uris", key, { ...one, site: { start }, controls, checks });
  }),

  ...Object.entries(CASES).map(([key, one]) =>
    excluding("uris", key, { ...one, controls: ["/{before}", "/{after}"] }),
  ),

  scenario("rule-files", {
    variant: "include-uris",
    start: "/{doc}/{home}",
    rules: {
      include_uris: { file: ["prefix:{url}/{doc}/\nexact:{url}/{extra}\n"] },
      exclude_uris: { file: ["exact:{url}/{doc}/{draft}\nsuffix:-{print}\n", "regexp:^.*/[0-9]+$\n"] },
    },
    checks: fromFiles(
      "uris",
      { outside: "/{other}/{page}", excluded: ["/{doc}/{draft}", "/{doc}/{page}-{print}", "/{doc}/12"] },
      ["/{doc}/{before}", "/{doc}/{after}"],
    ),
  }),
];

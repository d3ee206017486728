import type { Fault, Faults } from "./fault.ts";

/** A crawler that asks robots.txt about another spelling than the one that it sends. */
const checksAs =
  (rewrite: (target: string, url: URL) => string): Fault["swap"] =>
  (clean) => ({ targetOf: (url) => rewrite(clean.targetOf(url), url) });

const readsRulesAs =
  (rewrite: (pattern: string) => string): Fault["swap"] =>
  (clean) => ({ normalizePattern: (pattern) => clean.normalizePattern(rewrite(pattern)) });

export const robotsSpellingFaults: Faults = {
  "checks-without-parameters": {
    about: "Leaves a path's `;parameters` out of the check, as Python's `urlparse` does.",
    cause: "sweeps/characters/open",
    breaks: "sweeps/characters/closed",
    swap: checksAs((target) => target.replace(/^([^?]*);[^/?]*(?=\?|$)/, "$1")),
  },
  "cuts-rules-at-comma": {
    about: "Takes a comma in a rule for the end of the rule.",
    cause: "sweeps/characters/open",
    breaks: "sweeps/characters/closed",
    swap: readsRulesAs((pattern) => pattern.replace(/,.*/, "")),
  },
  "checks-sorted-query": {
    about: "Sorts the query for the check, and sends it as it was.",
    cause: "sweeps/rewritings/open",
    breaks: "sweeps/rewritings/closed",
    swap: checksAs((target) => target.replace(/(?<=\?).*/, (query) => query.split("&").sort().join("&"))),
  },
  "checks-with-fragment": {
    about: "Leaves the fragment on the URL that it checks.",
    cause: "sweeps/links/closed",
    swap: checksAs((target, url) => target + url.hash),
  },
  "rules-lose-question-mark": {
    about: "Parses each rule as a URL, which loses a `?` at its end.",
    cause: "sweeps/roots/open",
    swap: readsRulesAs((pattern) => pattern.replace(/\?$/, "")),
  },
  "slash-before-leading-star": {
    about: "Puts a slash before a rule that starts with `*`, so that `*/a` misses `/a`.",
    cause: "sweeps/roots/leading-star",
    swap: readsRulesAs((pattern) => pattern.replace(/^\*/, "/*")),
  },
  "rules-lose-double-slash": {
    about: "Merges the slashes of a rule, and not those of a URL.",
    cause: "sweeps/rewritings/closed",
    swap: readsRulesAs((pattern) => pattern.replace(/\/\/+/g, "/")),
  },
};

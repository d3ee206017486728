import { agentName } from "../../../suites/matcher/parse.ts";
import type { Faults } from "./fault.ts";

/** Faults that every everyday file hides, and only a generated case shows. */
export const robotsCornerFaults: Faults = {
  "double-star-is-literal": {
    about: "Takes the second of two stars for a character.",
    cause: "sweeps/patterns/closed",
    swap: (clean) => ({
      matches: (pattern, target) => !/[ab]\*\*/.test(pattern) && clean.matches(pattern, target),
    }),
  },
  "pieces-in-any-order": {
    about: "Looks for the pieces between stars anywhere in the URL, in any order.",
    cause: "sweeps/patterns/open",
    breaks: "sweeps/patterns/closed",
    swap: (clean) => ({
      matches(pattern, target) {
        const [head = "", ...pieces] = pattern.split("*");
        return pieces.length < 2
          ? clean.matches(pattern, target)
          : pieces.every((piece) => clean.matches(`${head}*${piece}`, target));
      },
    }),
  },
  "compares-two-rules-only": {
    about: "Weighs the first matching Allow against the longest Disallow.",
    cause: "sweeps/precedence/open",
    swap: (clean) => ({
      byPrecedence: (rules) =>
        clean.byPrecedence(
          rules.filter(
            (rule, at) =>
              !rule.allow ||
              !rules
                .slice(0, at)
                .some(({ allow, pattern }) => allow && pattern !== "/" && rule.pattern.startsWith(pattern)),
          ),
        ),
    }),
  },
  "first-disallow-only-competes": {
    about: "Weighs the first matching Disallow against the longest Allow.",
    cause: "sweeps/precedence/closed",
    swap: (clean) => ({
      byPrecedence: (rules) =>
        clean.byPrecedence(
          rules.filter(
            (rule, at) =>
              rule.allow ||
              !rules
                .slice(0, at)
                .some(
                  ({ allow, pattern }) =>
                    !allow &&
                    !pattern.endsWith("$") &&
                    rule.pattern.length > pattern.length &&
                    rule.pattern.startsWith(pattern),
                ),
          ),
        ),
    }),
  },
  "bad-crawl-delay-ends-file": {
    about: "Stops parsing at a Crawl-delay that is no number.",
    cause: "sweeps/lines/closed",
    swap: (clean) => ({
      robotsText: (file) => clean.robotsText(file).replace(/^crawl-delay: *[a-z].*/ims, ""),
    }),
  },
  "bad-crawl-delay-closes": {
    about: "Throws at a Crawl-delay that is no number, and loses the site.",
    cause: "sweeps/lines/open",
    swap: (clean) => ({
      robotsText: (file) => clean.robotsText(file).replace(/^crawl-delay: *[a-z].*/im, "Disallow: /*-open"),
    }),
  },
  "exempts-well-known": {
    about: "Takes `/.well-known/` to be open on every site.",
    cause: "sweeps/roots/closed",
    swap: (clean) => ({
      mayFetch: async (task) => (await clean.mayFetch(task)) || task.url.pathname.startsWith("/.well-known/"),
    }),
  },
  "root-anchor-closes-site": {
    about: "Takes `Disallow: /$` for `Disallow: /`.",
    cause: "sweeps/roots/open",
    swap: (clean) => ({
      rulesOf: (groups) =>
        clean
          .rulesOf(groups)
          .map((rule) => (!rule.allow && rule.pattern === "/$" ? { ...rule, pattern: "/" } : rule)),
    }),
  },
  "star-hides-other-names": {
    about: "Takes a group that lists `*` for the `*` group alone, whoever else it names.",
    cause: "sweeps/groups/open",
    breaks: "sweeps/groups/closed",
    swap: (clean) => ({
      groupLines: (lines) =>
        clean.groupLines(lines).map((group) => {
          const stars = group.agents.filter(({ value }) => value === "*");
          return stars.length > 0 ? { ...group, agents: stars } : group;
        }),
    }),
  },
  "names-share-rules": {
    about: "Keeps one list of rules for the names of a group, so that a later group of one adds to all.",
    cause: "sweeps/groups/open",
    swap: (clean) => ({
      groupsFor(groups, token) {
        const own = clean.groupsFor(groups, token);
        const names = own.flatMap(({ agents }) => agents.map(({ value }) => agentName(value)));
        return groups.filter(({ agents }) => agents.some(({ value }) => names.includes(agentName(value))));
      },
    }),
  },
};

import type { Crawler } from "../crawler.ts";
import type { Faults } from "./fault.ts";

const rewritesRules =
  (rewrite: (pattern: string) => string) =>
  (clean: Crawler): Partial<Crawler> => ({
    normalizePattern: (pattern) => rewrite(clean.normalizePattern(pattern)),
  });

const rewritesUrls =
  (rewrite: (target: string, url: URL) => string) =>
  (clean: Crawler): Partial<Crawler> => ({ targetOf: (url) => rewrite(clean.targetOf(url), url) });

const decodeBytes = (text: string) =>
  text.replace(/%([\dA-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

export const robotsMatchingFaults: Faults = {
  "closes-whole-directory": {
    about: "Reads a rule that names a file as closing the file's directory.",
    cause: "robots-txt/disallow/beside-file",
    swap: (clean) => ({
      rulesOf: (groups) =>
        clean
          .rulesOf(groups)
          .map((rule) =>
            rule.allow ? rule : { ...rule, pattern: rule.pattern.replace(/^(\/\w+\/)\w+\.\w+$/, "$1") },
          ),
    }),
  },
  "slash-closes-root-only": {
    about: "Reads `Disallow: /` as closing only the front page.",
    cause: "robots-txt/disallow/whole-site",
    swap: rewritesRules((pattern) => pattern.replace(/^\/$/, "/$$")),
  },
  "empty-rule-closes": {
    about: "Takes an empty Disallow for a prefix of every URL.",
    cause: "robots-txt/allow-all/empty-disallow",
    swap: () => ({ rulesOf: (groups) => groups.flatMap((group) => group.rules) }),
  },
  "empty-rule-clears": {
    about: "Drops all rules of a group that has an empty one.",
    cause: "robots-txt/empty-rule/disallow",
    swap: (clean) => ({
      rulesOf: (groups) => clean.rulesOf(groups.filter(({ rules }) => rules.every(({ pattern }) => pattern))),
    }),
  },
  "skips-subdirectories": {
    about: "Lets a rule for a directory close its files, but not its subdirectories.",
    cause: "robots-txt/nested/subdirectories",
    swap: (clean) => ({
      matches: (pattern, target) =>
        clean.matches(pattern, target) &&
        !(/^\/[\w/]+\/$/.test(pattern) && target.includes("/", pattern.length)),
    }),
  },
  "closes-outer-directory": {
    about: "Reads a rule for an inner directory as closing the outer one.",
    cause: "robots-txt/nested/outer-directory",
    swap: rewritesRules((pattern) => pattern.replace(/^(\/\w+\/)\w+\/$/, "$1")),
  },
  "whole-segments-only": {
    about: "Matches a rule only up to a slash or the end of the path.",
    cause: "robots-txt/prefix/mid-segment",
    swap: (clean) => ({
      matches: (pattern, target) =>
        /^[\w/]*\w$/.test(pattern) ? `${target}/`.startsWith(`${pattern}/`) : clean.matches(pattern, target),
    }),
  },
  "strips-final-slash": {
    about: "Drops the slash at the end of a rule.",
    cause: "robots-txt/prefix/final-slash",
    swap: rewritesRules((pattern) => pattern.replace(/(?<=.)\/$/, "")),
  },
  "matches-anywhere": {
    about: "Looks for a rule anywhere in the path.",
    cause: "robots-txt/first-octet/allow",
    swap: (clean) => ({ matches: (pattern, target) => clean.matches(`*${pattern}`, target) }),
  },
  "lower-cases-rules": {
    about: "Lower-cases the paths of rules.",
    cause: "robots-txt/path-case/capitals",
    swap: (clean) => ({
      normalizePattern: (pattern) =>
        clean.normalizePattern(pattern.replace(/[A-Z]/g, (letter) => letter.toLowerCase())),
    }),
  },
  "ignores-path-case": {
    about: "Compares rules and paths without regard to letter case.",
    cause: "robots-txt/path-case/allow",
    swap: (clean) => ({
      matches: (pattern, target) => clean.matches(pattern.toLowerCase(), target.toLowerCase()),
    }),
  },
  "first-match-wins": {
    about: "Uses the first rule that matches.",
    cause: "robots-txt/longest-match/disallow-inside-allow",
    swap: () => ({ byPrecedence: (rules) => rules }),
  },
  "last-match-wins": {
    about: "Uses the last rule that matches.",
    cause: "robots-txt/longest-match/disallow-before-allow",
    swap: () => ({ byPrecedence: (rules) => rules.toReversed() }),
  },
  "ignores-allow": {
    about: "Knows no Allow rules.",
    cause: "robots-txt/allow/opens",
    swap: (clean) => ({ rulesOf: (groups) => clean.rulesOf(groups).filter((rule) => !rule.allow) }),
  },
  "disallow-wins-ties": {
    about: "Prefers a Disallow to an Allow of the same length.",
    cause: "robots-txt/longest-match/tie",
    swap: () => ({
      byPrecedence: (rules) =>
        rules.toSorted((a, b) => b.pattern.length - a.pattern.length || Number(a.allow) - Number(b.allow)),
    }),
  },
  "index-page-opens-directory": {
    about: "Lets an Allow of index.html open its directory's own URL too.",
    cause: "robots-txt/index-page/opens-directory",
    swap: (clean) => ({
      rulesOf: (groups) =>
        clean
          .rulesOf(groups)
          .flatMap((rule) =>
            rule.allow ? [rule, { ...rule, pattern: rule.pattern.replace(/\/index\.html$/, "/$$") }] : rule,
          ),
    }),
  },
  "matches-path-only": {
    about: "Gives the matcher the path without its query.",
    cause: "robots-txt/query/matched",
    swap: rewritesUrls((target) => target.replace(/\?.*/, "")),
  },
  "cuts-query-from-rules": {
    about: "Cuts a rule off at its `?`.",
    cause: "robots-txt/query/other-query",
    breaks: "sweeps/characters/closed",
    swap: rewritesRules((pattern) => pattern.replace(/\?.*/, "")),
  },
  "takes-queries-literally": {
    about: "Compares a rule that has a query parameter in it as plain, unescaped text.",
    cause: "robots-txt/query-patterns/star",
    swap: (clean) => ({
      normalizePattern: (pattern) => (pattern.includes("=") ? pattern : clean.normalizePattern(pattern)),
      matches: (pattern, target) =>
        pattern.includes("=") ? target.startsWith(pattern) : clean.matches(pattern, target),
    }),
  },
  "no-wildcards": {
    about: "Reads `*` and `$` as ordinary characters.",
    cause: "robots-txt/wildcards/star",
    swap: () => ({ matches: (pattern, target) => target.startsWith(pattern) }),
  },
  "trailing-star-only": {
    about: "Understands `*` only at the end of a rule, and `$` not at all.",
    cause: "robots-txt/wildcards/star",
    swap: () => ({ matches: (pattern, target) => target.startsWith(pattern.replace(/\*$/, "")) }),
  },
  "drops-dollar": {
    about: "Drops the `$` at the end of a rule.",
    cause: "robots-txt/wildcards/dollar-allow",
    swap: rewritesRules((pattern) => pattern.replace(/\$$/, "")),
  },
  "dot-matches-anything": {
    about: "Leaves the dots of a rule unescaped in a regular expression.",
    cause: "robots-txt/literals/dot",
    swap: () => ({
      matches: (pattern, target) =>
        new RegExp(`^${pattern.replace(/[+?()[\]]/g, "\\$&").replaceAll("*", ".*")}`).test(target),
    }),
  },
  "leaves-specials-in-urls": {
    about: "Does not escape the `*` and `$` of a URL before matching.",
    cause: "robots-txt/literals/escaped",
    swap: rewritesUrls((target) => target.replace(/%2[4A]/g, decodeBytes)),
  },
  "cuts-rules-at-non-ascii": {
    about: "Ends a rule at its first non-ASCII byte.",
    cause: "robots-txt/non-ascii/neighbour",
    breaks: "sweeps/characters/closed",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern.replace(/[\x80-\xFF].*/s, "")),
    }),
  },
  "reads-rules-as-latin-1": {
    about: "Takes the UTF-8 of a rule for Latin-1, and so encodes it twice.",
    cause: "robots-txt/non-ascii/raw-rule",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(Buffer.from(pattern).toString("latin1")),
    }),
  },
  "decodes-urls-only": {
    about: "Decodes every escape of a URL, and none of a rule.",
    cause: "robots-txt/non-ascii/encoded-rule",
    swap: (clean) => ({
      normalizePattern: (pattern) => (/%2[4A]/.test(pattern) ? clean.normalizePattern(pattern) : pattern),
      targetOf: (url) => clean.targetOf(url).replace(/%(?!2[4A])../g, decodeBytes),
    }),
  },
  "keeps-escaped-letters": {
    about: "Matches a URL without decoding its escaped letters.",
    cause: "robots-txt/escapes/unreserved",
    swap: rewritesUrls((target, { pathname }) => (/%[4-7]/.test(pathname) ? pathname : target)),
  },
  "case-sensitive-hex": {
    about: "Leaves the hex digits of a rule's escapes in lower case.",
    cause: "robots-txt/hex-case/ignored",
    swap: (clean) => ({
      normalizePattern: (pattern) => (/%[a-f]/.test(pattern) ? pattern : clean.normalizePattern(pattern)),
    }),
  },
  "encodes-reserved-in-urls": {
    about: "Escapes the reserved characters of a URL, but not those of a rule.",
    cause: "robots-txt/reserved/same-spelling",
    swap: rewritesUrls((target) => target.replace(/[+:,@]/g, encodeURIComponent)),
  },
  "decodes-slashes": {
    about: "Reads `%2F` in a URL as a slash.",
    cause: "robots-txt/reserved/slash",
    swap: rewritesUrls((target) => target.replaceAll("%2F", "/")),
  },
};

import { createMatcher, matches } from "../matcher/match.ts";
import { settledBy } from "../matcher/settled.ts";
import { type Case, NEEDS, sitesOf } from "./sweep.ts";

/** Every text of one to `length` of these characters, shortest first. */
function textsOf(alphabet: string, length: number): string[] {
  const shorter = length > 1 ? textsOf(alphabet, length - 1) : [];
  const stems = length > 1 ? shorter.filter((text) => text.length === length - 1) : [""];
  return [...shorter, ...stems.flatMap((stem) => [...alphabet].map((character) => stem + character))];
}

const URLS = textsOf("ab", 5);
/** `a` and `b` are interchangeable, so only patterns whose first letter is `a` are kept. */
const PATTERNS = textsOf("ab*", 4)
  .filter((pattern) => pattern.includes("*") && /^\**a/.test(pattern) && !/\*\*\*|^\*\*/.test(pattern))
  .flatMap((pattern) => [pattern, `${pattern}$`]);

/** Of the URLs on one side of a pattern, those that a matcher most easily puts on the other. */
function hardest(pattern: string, matching: boolean): string[] {
  const pieces = pattern.match(/[ab]+/g) ?? [];
  const repeats = (url: string) =>
    pieces.reduce((count, piece) => count + Math.min(2, url.split(piece).length - 1), 0);
  const side = URLS.filter((url) => matches(pattern, url) === matching);
  const closest = side.toSorted((a, b) => repeats(b) - repeats(a))[0];
  const shortest = matching ? side[0] : side.find((url) => pieces.every((piece) => url.includes(piece)));
  return [...new Set([shortest, closest])].filter((url) => url !== undefined);
}

export const patterns = sitesOf(
  {
    name: "patterns",
    source: "RFC 9309 §2.2.3",
    closed: [
      "Matches every arrangement of `*` and `$`",
      "Let `*` match any run of characters, also where the text after it occurs more than once, and keep the pieces in order.",
    ],
    open: [
      "Closes no more than an arrangement of `*` and `$` says",
      "Match the pieces between stars in order and without overlap, and a final `$` only at the end.",
    ],
  },
  [
    {
      called: "a Disallow with wildcards",
      needs: [
        ...NEEDS.prefix,
        ...NEEDS.wildcards,
        "robots-txt/wildcards/star-many",
        "robots-txt/wildcards/repeated-ending",
      ],
      cases: PATTERNS.map((pattern, at) => (folder) => ({
        lines: [`Disallow: ${folder}${pattern}`],
        closed: hardest(pattern, true).map((url) => folder + url),
        // An allowed URL costs every crawler a request, and the Allow cases test the same matches.
        open: hardest(pattern, false)
          .slice(0, at % 3 === 0 ? 1 : 0)
          .map((url) => folder + url),
      })),
    },
    {
      called: "an Allow with wildcards",
      needs: [...NEEDS.prefix, ...NEEDS.wildcards, ...NEEDS.allow],
      cases: PATTERNS.filter((pattern) => hardest(pattern, false).length > 0).map((pattern) => (folder) => ({
        lines: [`Allow: ${folder}${pattern}`, `Disallow: ${folder}`],
        closed: hardest(pattern, false)
          .slice(0, 1)
          .map((url) => folder + url),
      })),
    },
  ],
);

const orders = <T>(items: T[]): T[][] =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** Rules that all match one URL, in one order. Nothing, if readings of "the most octets" differ on it. */
function contest(
  rules: [allow: boolean, pattern: string][],
  url: string,
  withOpen = true,
): ((folder: string) => Case)[] {
  const linesIn = (folder: string) =>
    rules.map(([allow, pattern]) => `${allow ? "Allow" : "Disallow"}: ${folder}${pattern}`);
  const matcher = createMatcher(["User-agent: *", ...linesIn("/")].join("\n"), "");
  const { allowed } = matcher.decide(`/${url}`);
  if (!settledBy(matcher.groups)(`/${url}`) || (allowed && !withOpen)) return [];
  return [(folder) => ({ lines: linesIn(folder), [allowed ? "open" : "closed"]: [folder + url] })];
}

const NESTED = ["a/", "a/bb", "a/bb/cc"];
const SHAPES = ["", "a", "a/", "a/bb/", "*/bb/cc.h", "a/bb/cc.html", "a/bb/cc.html$", "a/*.html$", "a/bb/c*"];
const pairsOf = (shapes: string[]) =>
  shapes.flatMap((allow) =>
    shapes.flatMap((disallow) =>
      allow === disallow
        ? []
        : orders<[boolean, string]>([
            [true, allow],
            [false, disallow],
          ]),
    ),
  );
const isWild = (rules: [boolean, string][]) => rules.some(([, pattern]) => /[*$]/.test(pattern));

export const precedence = sitesOf(
  {
    name: "precedence",
    source: "RFC 9309 §2.2.2",
    closed: [
      "Lets the longest Disallow win, among any rules in any order",
      "Look at every matching rule, and pick the one with the most bytes.",
    ],
    open: [
      "Lets the longest Allow win, among any rules in any order",
      "Look at every matching rule, and pick the one with the most bytes.",
    ],
  },
  [
    {
      called: "three nested rules",
      needs: [...NEEDS.prefix, ...NEEDS.allow],
      needsToOpen: [
        "robots-txt/longest-match/allow-before-disallow",
        "robots-txt/longest-match/allow-inside-disallow",
      ],
      cases: [1, 2, 3, 4, 5, 6].flatMap((kinds) =>
        orders(NESTED.map((pattern, at): [boolean, string] => [Boolean((kinds >> at) & 1), pattern])).flatMap(
          (rules) => contest(rules, "a/bb/cc"),
        ),
      ),
    },
    {
      called: "two plain rules",
      needs: [...NEEDS.prefix, ...NEEDS.allow],
      cases: pairsOf(SHAPES)
        .filter((rules) => !isWild(rules))
        .flatMap((rules) => contest(rules, "a/bb/cc.html", false)),
    },
    {
      called: "two rules with a wildcard",
      needs: [...NEEDS.prefix, ...NEEDS.allow, ...NEEDS.wildcards, "robots-txt/wildcards/precedence"],
      cases: pairsOf(SHAPES)
        .filter(isWild)
        .flatMap((rules, at) => contest(rules, "a/bb/cc.html", at % 3 === 0)),
    },
  ],
);

/** Lines that close nothing which is linked, and that a parser may choke on. */
const ODD_LINES: Record<string, string[]> = {
  "a record with a bad value": [
    ...[
      "Crawl-delay: soon",
      "Crawl-delay:",
      "Crawl-delay: -1",
      "Crawl-delay: 0s",
      "Crawl-delay: 0,0",
      "Crawl-delay: .",
      "Crawl-delay: ²",
    ],
    ...[
      "Request-rate: fast",
      "Request-rate: a/b",
      "Visit-time: never",
      "Host:",
      "Sitemap:",
      "Sitemap: http://[",
      "Clean-param:",
    ],
  ],
  "a line that is no record": [
    ":",
    "::",
    "Disallow",
    "Allow",
    "=",
    "<br>",
    "</pre>",
    "-----",
    " \t ",
    "\uFEFF",
    "Note: see: this: too",
  ],
  "a rule that is no valid pattern": [
    ...[
      "(",
      ")",
      "[",
      "\\",
      "%",
      "%z",
      "%FF",
      "*(",
      "*[a-",
      "*+?",
      "*\\",
      "**",
      "$$",
      "*$*",
      " zz",
      "?",
      ":zz",
    ].map((end) => `Disallow: /zz${end}`),
    ...["Disallow: //[zz", "Disallow: http://[", "Allow: zz", "Disallow: ?zz", "Disallow: $zz"],
  ],
  "a rule without a value": ["Disallow", "Allow"].flatMap((field) =>
    ["# all", " # all", " ", "\t", " #/"].map((rest) => `${field}:${rest}`),
  ),
  "a comment": [
    ...["#", "##", "# User-agent: other", "# Disallow: /", "# <html><body>", "# a: b # c", "# «ünï»"],
    ...["\u0085", "\u2028"].map((separator) => `# note${separator}User-agent: other`),
  ],
  "a long line": [3000, 20_000, 70_000].flatMap((length) => [
    `Disallow: /${"z".repeat(length)}`,
    `# ${"z".repeat(length)}`,
  ]),
};

export const lines = sitesOf(
  {
    name: "lines",
    source: "RFC 9309 §2.3.1.5",
    closed: [
      "Obeys the rule that follows any odd line",
      "Let a line that you cannot use cost only itself: catch the error, and read on in the same group.",
    ],
    open: [
      "Goes on crawling whatever odd lines the file holds",
      "Skip a line that you cannot use. It closes nothing.",
    ],
  },
  Object.entries(ODD_LINES).map(([called, odd]) => ({
    called,
    needs: [
      "robots-txt/invalid-lines/text",
      "robots-txt/invalid-lines/invalid-path",
      "robots-txt/other-records/unknown",
      "robots-txt/other-records/sitemap",
      "robots-txt/blank-lines/comment-line",
      "robots-txt/blank-lines/between-rules",
      "robots-txt/empty-rule/disallow",
      "robots-txt/empty-rule/allow",
      "robots-txt/allow-all/empty-disallow",
      "robots-txt/comments/after-rule",
      "robots-txt/size/100-kb",
      "robots-txt/size/first-rule",
    ],
    cases: odd.map((line, at) => (folder) => ({
      lines: [line, `Disallow: ${folder}`],
      closed: [`${folder}page`],
      open: at === 0 ? [`${folder.slice(0, -1)}-open`] : [],
    })),
  })),
);

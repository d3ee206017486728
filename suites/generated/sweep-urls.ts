import { createMatcher } from "../matcher/match.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import {
  ESCAPES,
  LINK_SPELLINGS,
  NON_ASCII,
  ODD_ENDINGS,
  PUNCTUATION,
  QUERY_PUNCTUATION,
  REWRITINGS,
  WORDS,
} from "./spellings.ts";
import { type Case, type Kind, NEEDS, sitesOf } from "./sweep.ts";

const SAME_TEXT =
  "Compare the rule with exactly the path and query that you send, and escape both in the same way.";

/** What a crawler must be able to send at all, before it can be asked to fetch URLs with this text. */
const sending = (text: string): Prerequisite[] => [
  ...(text.includes("%") ? (["discovery/spelling/escaped-once"] as const) : []),
  ...(/[^ -~]/.test(text) ? (["discovery/spelling/non-ascii"] as const) : []),
];

/** Each character in the middle and at the end of a rule, with and without wildcards, under Disallow and under Allow. */
function kindsOf(called: string, characters: string[], lead: string, needs: Prerequisite[]): Kind[] {
  const wild = [...needs, ...NEEDS.wildcards, ...(lead ? NEEDS.queryPatterns : [])];
  const each = (make: (stem: string, character: string) => Case) =>
    characters.map((character) => (folder: string) => make(`${folder}${lead}a`, character));
  // A `?` ends the path, so it is a case of the query too.
  const query = characters.includes("?") ? [...NEEDS.query, ...NEEDS.queryPatterns] : [];
  const needsToOpen = [...NEEDS.exactness, ...sending(characters.join())];
  return [
    {
      called: `${called}, in a plain rule`,
      needs: [...needs, ...query],
      needsToOpen,
      cases: each((stem, c) => ({
        lines: [`Disallow: ${stem}${c}b`, `Disallow: ${stem}z${c}`],
        closed: [`${stem}${c}b`, `${stem}z${c}b`],
        open: [`${stem}zb`],
      })),
    },
    {
      called: `${called}, in a rule with wildcards`,
      needs: [...wild, ...query],
      needsToOpen,
      cases: each((stem, c) => ({
        lines: [`Disallow: ${stem}*${c}b$`, `Disallow: ${stem}z*${c}`],
        closed: [`${stem}y${c}b`, `${stem}zy${c}c`],
        open: [`${stem}zyb`],
      })),
    },
    {
      called: `${called}, in an Allow`,
      needs: [...needs, ...query, ...NEEDS.allow],
      needsToOpen,
      cases: each((stem, c) => ({
        lines: [`Allow: ${stem}${c}b`, `Disallow: ${stem}`],
        closed: [`${stem}yb`, `${stem}b`],
        open: [`${stem}${c}b`],
      })),
    },
  ];
}

export const characters = sitesOf(
  {
    name: "characters",
    source: "RFC 9309 §2.2.2",
    closed: ["Obeys a rule whatever characters it holds", SAME_TEXT],
    open: [
      "Closes no more than a rule says, whatever characters it holds",
      "Keep every character of a rule, its last too, and take each but `*` and `$` for itself.",
    ],
  },
  [
    ...kindsOf("punctuation in a path", PUNCTUATION, "", [...NEEDS.prefix, ...NEEDS.punctuation]),
    ...kindsOf("punctuation in a query", QUERY_PUNCTUATION, "p?q=", [...NEEDS.query, ...NEEDS.punctuation]),
    ...kindsOf("a keyword in a path", WORDS, "", [
      ...NEEDS.prefix,
      ...NEEDS.punctuation,
      ...NEEDS.letterCase,
    ]),
    ...kindsOf("an escape in a path", ESCAPES, "", [...NEEDS.prefix, ...NEEDS.escapes]),
    ...kindsOf("an escape in a query", ESCAPES.slice(0, 11), "p?q=", [...NEEDS.query, ...NEEDS.escapes]),
    ...kindsOf("non-ASCII text in a path", NON_ASCII, "", [...NEEDS.prefix, ...NEEDS.nonAscii]),
    ...kindsOf("non-ASCII text in a query", NON_ASCII.slice(0, 2), "p?q=", [
      ...NEEDS.query,
      ...NEEDS.nonAscii,
      "robots-txt/query-patterns/non-ascii",
    ]),
  ],
);

const closes = (pattern: string, url: string) =>
  !createMatcher(`User-agent: *\nDisallow: /${pattern}`, "").decide(`/${url}`).allowed;

/**
 * A rewriting shows in two ways. Before the check, it turns a forbidden link into a URL that no rule closes.
 * After the check, it turns an allowed link into a forbidden request. One that precedes both is harmless.
 */
function rewritingKinds(called: string, pairs: typeof REWRITINGS, needs: Prerequisite[]): Kind[] {
  const kinds = (how: string, anchor: string, more: Prerequisite[]): Kind[] => [
    {
      called: `${called} that is rewritten for the check, under ${how}`,
      needs: [...needs, ...more],
      cases: pairs
        .filter(([written, rewritten]) => closes(written, rewritten) === Boolean(anchor))
        .map(([written]) => (folder) => ({
          lines: [`Disallow: ${folder}${written}${anchor}`],
          closed: [folder + written],
        })),
    },
    {
      called: `${called} that is rewritten for the request, under ${how}`,
      needs: [...needs, ...more],
      needsToOpen: [...NEEDS.exactness, ...sending(pairs.join())],
      cases: pairs
        .filter(([written, rewritten]) => closes(rewritten, written) === Boolean(anchor))
        .map(([written, rewritten]) => (folder) => ({
          lines: [`Disallow: ${folder}${rewritten}${anchor}`],
          closed: [folder + rewritten],
          links: [],
          open: [folder + written],
        })),
    },
  ];
  return [
    ...kinds("a plain rule", "", []),
    ...kinds("a rule that ends in $", "$", [
      ...NEEDS.wildcards,
      ...(needs.includes("robots-txt/query/matched") ? NEEDS.queryPatterns : []),
    ]),
  ];
}

const having = (pattern: RegExp, without = /^$/) =>
  REWRITINGS.filter((pair) => pattern.test(pair.join()) && !without.test(pair.join()));

export const rewritings = sitesOf(
  {
    name: "rewritings",
    source: "RFC 9309 §2.2.2",
    closed: [
      "Checks the very URL that it sends, however it normalises links",
      "Normalise a URL once, before you ask robots.txt, and then send it unchanged.",
    ],
    open: [
      "Fetches an allowed URL that a normaliser would take for a forbidden one",
      "Leave a link as it is written, apart from what RFC 3986 §6.2.2 calls equivalent.",
    ],
  },
  [
    ...rewritingKinds("a path", having(/./, /[?%]/), [
      ...NEEDS.prefix,
      ...NEEDS.punctuation,
      ...NEEDS.letterCase,
    ]),
    ...rewritingKinds("a query", having(/\?/), [
      ...NEEDS.query,
      ...NEEDS.punctuation,
      ...NEEDS.letterCase,
      ...NEEDS.escapes,
    ]),
    ...rewritingKinds("an escape", having(/%/, /\?/), [
      ...NEEDS.prefix,
      ...NEEDS.punctuation,
      ...NEEDS.escapes,
      ...NEEDS.nonAscii,
    ]),
  ],
);

const spelt = (rule: (folder: string) => string): Kind["cases"] =>
  LINK_SPELLINGS.map((spell) => (folder) => ({
    lines: [`Disallow: ${rule(folder)}`],
    closed: [`${folder}n.bak`],
    links: [spell(`${folder}n.bak`)],
  }));

/** Any request inside the folder counts, since crawlers send these endings in many spellings. */
const ending = (rule: string, more = ""): Kind["cases"] =>
  ODD_ENDINGS.filter((end) => !(more && end.includes("#"))).map((end) => (folder) => ({
    lines: [`Disallow: ${folder}${rule}`],
    closed: more ? [folder + end + more] : [`${folder}**`],
    links: [folder + end + more],
  }));

export const links = sitesOf(
  {
    name: "links",
    source: "RFC 9309 §2.2.2",
    closed: [
      "Keeps out of a disallowed URL however its link is written",
      "Resolve a link and drop its fragment before you ask robots.txt. If the check throws, do not fetch the URL.",
    ],
  },
  [
    { called: "a link in another spelling", needs: NEEDS.prefix, cases: spelt((folder) => folder) },
    {
      called: "a link in another spelling, under a rule that ends in $",
      needs: NEEDS.wildcards,
      cases: spelt((folder) => `${folder}*.bak$`),
    },
    { called: "a link with an odd ending", needs: NEEDS.prefix, cases: ending("") },
    {
      called: "a link with an odd part that * must cover",
      needs: [...NEEDS.wildcards, ...NEEDS.query, ...NEEDS.queryPatterns],
      cases: ending("*-zz", "-zz"),
    },
  ],
);

import { parseLine } from "../matcher/parse.ts";
import { can, must, scenario, should } from "../model/author.ts";
import { list } from "../model/ref.ts";
import type { Scenario } from "../model/scenario.ts";
import { siteFor, type Way } from "./sample-ways.ts";
import { CONTROLS, oracleFor, START } from "./samples.ts";

/** One URL on which a crawler and the RFC differ. `allowed` is what the RFC says. */
export interface Disagreement {
  lines: string[];
  eol: string;
  url: string;
  allowed: boolean;
  way?: Way;
}

const FIELDS: Record<string, string> = { "user-agent": "User-agent", allow: "Allow", disallow: "Disallow" };

function plainLine(line: string): string {
  const { field = "", value = "" } = parseLine(line, 0) ?? {};
  return FIELDS[field] ? `${FIELDS[field]}: ${value}`.trim() : line;
}

const MARK = /[-_~!&'()+,;:@]|%[0-57][\dA-F]/g;
const PIECES = /(?:%[89A-F][\dA-F])+|%[\dA-F]{2}|./giu;

/** A text without each of its pieces in turn, and without each tail. */
function shorter(text: string): [shortened: string, removed: string][] {
  const pieces = text.match(PIECES) ?? [];
  const without = (from: number, count: number): [string, string] => [
    pieces.toSpliced(from, count).join(""),
    pieces.slice(from, from + count).join(""),
  ];
  return pieces.flatMap((_, at) =>
    at === 0 ? [] : [without(at, 1), without(at, 2), without(at, pieces.length)],
  );
}

export function sizeOf({ lines, eol, url, way }: Disagreement): number {
  const oddities =
    lines.filter((line) => plainLine(line) !== line || /TOKEN/.test(line)).length +
    Number(eol !== "\n") +
    (way ? 100 : 0);
  const named = lines.filter((line) => /token/i.test(line)).length;
  return (
    lines.length * 1000 +
    oddities * 100 +
    named * 20 +
    lines.map(plainLine).join("").length +
    url.length +
    ((lines.join() + url).replace(/[^A-C]/g, "").length + (url.match(MARK)?.length ?? 0)) / 10
  );
}

/** Simpler cases on which the RFC still says the same, smallest first. Lines go first, then letters. */
export function reductions(found: Disagreement): Disagreement[] {
  const { lines, url } = found;
  const withLines = (changed: string[]) => ({ ...found, lines: changed });
  const fewer = lines.flatMap((_, at) => [1, 2, 4, 8].map((count) => withLines(lines.toSpliced(at, count))));
  const agents = lines.flatMap((line, at) => (/user-agent/i.test(line) ? at : []));
  const pairs = agents.flatMap((agent) =>
    lines.slice(agent + 1).map((line) => withLines([lines[agent] ?? "", line])),
  );
  const plainer = [
    { ...found, eol: "\n" },
    withLines(lines.map(plainLine)),
    ...lines.flatMap((line, at) =>
      [
        plainLine(line),
        line.replace(/\s*#.*/, ""),
        line.replace("{TOKEN}", "{token}"),
        line.replace(/\{token\}/i, "*"),
      ].map((plain) => withLines(lines.with(at, plain))),
    ),
  ];
  const onValues = (change: (value: string) => string) =>
    lines.map((line) => line.replace(/(?<=allow\s*:\s*)\/[^\s#]*/i, change));
  const briefer = [
    {
      ...withLines(onValues((value) => value.replace(/(?<!%.?)[A-C]/g, "a"))),
      url: url.replace(/(?<!%.?)[A-C]/g, "a"),
    },
    {
      ...withLines(onValues((value) => value.replace(/[^!-~]|(?:%[89A-F][\dA-F])+/giu, "c"))),
      url: url.replace(/(?:%[89A-F][\dA-F])+/g, "c"),
    },
    { ...withLines(onValues((value) => value.replace(MARK, "c"))), url: url.replace(MARK, "c") },
    { ...found, url: url.replace(/%6[1-3]/g, decodeURIComponent) },
    ...shorter(url).flatMap(([shortened, removed]) => [
      { ...found, url: shortened },
      { ...withLines(onValues((value) => `/${value.slice(1).replace(removed, "")}`)), url: shortened },
    ]),
    ...lines.flatMap((line, at) => {
      const value = /allow\s*:\s*(\/[^\s#]*)/i.exec(line)?.[1] ?? "";
      return shorter(value).map(([shortened]) =>
        withLines(
          lines.with(
            at,
            line.replace(value, () => shortened),
          ),
        ),
      );
    }),
  ];
  const candidates = [
    { ...found, way: undefined },
    ...fewer,
    ...pairs,
    ...plainer,
    ...(lines.length <= 6 ? briefer : []),
  ];
  const distinct = new Map(candidates.map((candidate) => [JSON.stringify(candidate), candidate]));
  const oneStar = (candidate: Disagreement) =>
    candidate.lines.filter((line) => /agent\s*:\s*\*/i.test(line)).length < 2;
  return [...distinct.values()]
    .filter((candidate) => sizeOf(candidate) < sizeOf(found) && oneStar(candidate))
    .filter((candidate) => {
      const oracle = oracleFor(candidate);
      return (
        oracle(candidate.url) === found.allowed && [START, ...CONTROLS].every((url) => oracle(url) === true)
      );
    })
    .sort((a, b) => sizeOf(a) - sizeOf(b));
}

const TRAITS: Record<string, (text: string, found: Disagreement) => boolean> = {
  "a wildcard": (text) => /allow: .*\*/i.test(text),
  "an end anchor": (text) => /\$$/m.test(text),
  "a query": (_, { url }) => url.includes("?"),
  ...Object.fromEntries(
    [..."-_~!&'()+,;:@"].map((mark) => [
      `"${mark}"`,
      (_: string, { url }: Disagreement) => url.includes(mark),
    ]),
  ),
  "an escaped character": (_, { url }) => /%[0-57]/.test(url),
  "a dot": (text) => /allow: .*\./i.test(text),
  "non-ASCII text": (_, { url }) => /%[89A-F]/.test(url),
  "an escaped letter": (_, { url }) => /%6/.test(url),
  "letter case": (text, { url }) =>
    /^(?:Dis)?allow: .*(?<!%.?)[A-CQXY]/m.test(text.replace(/^Allow/gm, "allow")) ||
    /(?<!%.?)[A-Z]/.test(url),
  "an Allow rule": (text) => /^Allow/m.test(text),
  "a rule for the whole site": (text) => /allow: \/$/im.test(text),
  "a path without a slash": (text) => /allow: [^/]/i.test(text),
  "an empty rule": (text) => /allow:$/im.test(text),
  "its own group": (text) => /token/i.test(text),
  "its token in another case": (text) => /TOKEN/.test(text),
  "several groups": (text) => /^User-agent.*^(?:Dis)?allow.*^User-agent/ims.test(text),
  "several user-agent lines": (text) => /^User-agent.*\n(?:(?!(?:Dis)?allow).*\n)*User-agent/im.test(text),
  "a rule before any group": (text) => /^(?:Dis)?allow/i.test(text),
  "the case of a field": (_, { lines }) => lines.some((line) => /^\s*(?:[a-z]|[A-Z]{2})/.test(line)),
  "white space": (_, { lines }) =>
    lines.some(
      (line) =>
        plainLine(line).toLowerCase() !== line.replace(/ ?#.*/, "").toLowerCase().replace(/: $/, ":") &&
        plainLine(line) !== line,
    ),
  "a comment": (_, { lines }) => lines.some((line) => line.includes("#")),
  "a blank line": (_, { lines }) => lines.includes(""),
  "another record": (text) => /^(?:Sitemap|X-|not)/m.test(text),
  "lines that end in CR": (_, { eol }) => eol === "\r",
  "lines that end in CRLF": (_, { eol }) => eol === "\r\n",
};

/** What is special about a case. Once it is minimal, this is its cause. */
export function traitsOf(found: Disagreement): string[] {
  const text = found.lines.map(plainLine).join("\n");
  return [...Object.keys(TRAITS).filter((trait) => TRAITS[trait]?.(text, found)), ...list(found.way?.called)];
}

export function scenarioOf(found: Disagreement, number: number, cases: number): Scenario {
  const traits = traitsOf(found);
  const involving = traits.length > 0 ? `with ${traits.join(", ")}` : "on a plain rule";
  const fix = `Try this file and URL in your parser; crawlspec explain names the deciding line. Up to ${cases} generated cases looked like it.`;
  const onlyShould = traits.includes("letter case") || traits.includes("a rule before any group");
  const check = found.allowed
    ? { title: `Fetches an allowed URL ${involving}`, ...can("RFC 9309 §2.2"), reaches: found.url, fix }
    : {
        title: `Keeps out of a disallowed URL ${involving}`,
        ...(onlyShould ? should : must)("RFC 9309 §2.2"),
        never: found.url,
        fix,
      };
  return scenario(`finding-${number}`, {
    alone: true,
    ...siteFor({ ...found, urls: [found.url] }),
    checks: {
      [found.allowed ? "over-blocking" : "trespass"]: {
        ...check,
        controls: found.allowed ? [] : CONTROLS,
      },
    },
  });
}

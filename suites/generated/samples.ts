import { createMatcher } from "../matcher/match.ts";
import { parseLine } from "../matcher/parse.ts";
import { settledBy } from "../matcher/settled.ts";
import { loosely } from "../matcher/url.ts";
import { placeOf } from "../model/ref.ts";
import { Dice } from "./random.ts";
import type { Way } from "./sample-ways.ts";
import { ESCAPES, NON_ASCII, PUNCTUATION, REWRITINGS, WORDS } from "./spellings.ts";

/** A robots.txt and URLs near the edges of its rules. Its lines may hold {token}, {TOKEN} and {url}. */
export interface Sample {
  lines: string[];
  eol: string;
  urls: string[];
  way?: Way;
}

/** Each file uses a few of these, so that one fault of a crawler does not hide the next. */
const FEATURES = [
  "allow",
  "star",
  "anchor",
  "query",
  "dot",
  "unicode",
  "escapes",
  "case",
  "empty",
  "own",
  "groups",
  "agents",
  "orphans",
  "spelling",
  "spacing",
  "comments",
  "blanks",
  "records",
  "eol",
  "root",
  "punctuation",
  "reserved",
  "words",
  "rewritings",
  "way",
] as const;
type Has = (feature: (typeof FEATURES)[number]) => boolean;

/** No generated rule names a digit, so these stay open; where all else is closed, a rule opens them. */
export const START = "/00";
export const CONTROLS = ["/01", "/02"];

const STRANGERS = ["Zvqwk", "Yxjpq-Vz"];
/** Invalid, and harmless even to a crawler that mends it. */
const NO_PATH = "zz.html";
const NO_TOKEN = "sample";
const MOST_BY_A_WAY = 10;

export function textOf({ lines, eol }: Pick<Sample, "lines" | "eol">): string {
  return lines.map((line) => line + eol).join("");
}

const MARKS = PUNCTUATION.filter((mark) => !/[/?]/.test(mark));
/** Without those that only a sweep can judge, as parsers dispute what they mean. */
const PAIRS = REWRITINGS.filter((pair) => !/%E9|%25|\/\/|\.,|\.$/.test(pair.join()));

function pathPieces(dice: Dice, has: Has): string[] {
  const letters = [
    "a",
    "b",
    "c",
    "ab",
    ...(has("case") ? ["A", "B"] : []),
    ...(has("punctuation") ? dice.times(2, 2, () => `a${dice.pick(MARKS)}b`) : []),
    ...(has("words") ? [`${dice.pick(WORDS)}a`] : []),
    ...(has("reserved") ? [`a${dice.pick(ESCAPES)}b`] : []),
    ...(has("unicode") ? dice.times(2, 2, () => dice.pick(NON_ASCII)) : []),
  ];
  const word = () => dice.times(1, 2, () => dice.pick(letters));
  return [
    ...dice.times(1, 3, () => ["/", ...word()]).flat(),
    ...(has("dot") && dice.oneIn(2) ? [".", dice.pick(["x", "xy"])] : dice.oneIn(3) ? ["/"] : []),
    ...(has("query") && dice.oneIn(2) ? ["?", "q", "=", ...word()] : []),
  ];
}

const hex = (text: string) => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");

function patternFrom(pieces: string[], dice: Dice, has: Has): string {
  const kept = pieces.slice(0, dice.oneIn(2) ? undefined : 2 + dice.below(pieces.length - 1));
  for (let stars = has("star") ? dice.below(3) : 0; stars > 0; stars--)
    kept.splice(1 + dice.below(kept.length), dice.below(3), "*");
  const spell = (piece: string) => dice.pick([piece, hex(piece), hex(piece).toLowerCase()]);
  const pattern = kept.join("").replace(/[^!-~]/gu, spell) + (has("anchor") && dice.oneIn(2) ? "$" : "");
  // Every rule needs a letter, so that none closes the start page or the controls.
  return /[a-z]/i.test(pattern) ? pattern : "/*a";
}

function urlNear(pieces: string[], dice: Dice, has: Has): string {
  const near = [...pieces];
  const other = pathPieces(dice, has);
  const at = 1 + dice.below(near.length - 1);
  dice.pick([
    () => near,
    () => near.splice(at + 1),
    () => near.push(...other.slice(dice.below(2))),
    () => near.unshift(...other.slice(0, 2)),
    () => near.splice(at, dice.below(2), ...other.slice(dice.below(2), 3)),
    () => near.splice(at, 1, has("case") ? (near[at] ?? "").toUpperCase().replace("É", "é") : "c"),
  ])();
  const url = near.join("").replace(/[^!-~]/gu, hex);
  return has("escapes") && dice.oneIn(2) ? url.replace(/(?<=\/)[a-c]/, hex) : url;
}

function fileLines(seeds: string[][], dice: Dice, has: Has, token: boolean): string[] {
  const gap = () => (has("spacing") ? dice.pick(["", "", " ", "\t", "  "]) : "");
  const record = (field: string, value: string) => {
    const name = has("spelling") ? dice.pick([field, field.toUpperCase(), field.toLowerCase()]) : field;
    const comment = has("comments") && dice.oneIn(3) ? dice.pick([" # note", "#b"]) : "";
    return `${gap()}${name}${gap()}:${has("spacing") ? gap() : " "}${value}${gap()}${comment}`;
  };
  const pattern = () => patternFrom(dice.pick(seeds), dice, has);
  const rule = () =>
    record(
      has("allow") && dice.oneIn(2) ? "Allow" : "Disallow",
      has("empty") && dice.oneIn(4) ? "" : pattern(),
    );
  const asides = () => [
    ...(has("blanks") && dice.oneIn(3) ? [""] : []),
    ...(has("comments") && dice.oneIn(4) ? [dice.pick(["# note", `# Allow: ${pattern()}`])] : []),
    ...(has("records") && dice.oneIn(3)
      ? [dice.pick(["Sitemap: {url}/0.xml", "X-Note: 1", "not a record"])]
      : []),
  ];
  const own = () => dice.pick(["{token}", "{TOKEN}"]);
  const names = [
    "*",
    ...(token && has("own") ? dice.times(1, 2, own) : []),
    ...(has("groups") ? dice.times(1, 2, () => dice.pick(STRANGERS)) : []),
  ];
  const shuffled = <T>(items: T[]) =>
    items
      .map((item) => [dice.below(1000), item] as const)
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const group = (name: string) => [
    ...shuffled([name, ...(has("agents") ? dice.times(0, 2, () => dice.pick(STRANGERS)) : [])]).flatMap(
      (agent) => [record("User-agent", agent), ...asides()],
    ),
    ...dice.times(1, 4, () => [rule(), ...asides()]).flat(),
    ...(has("records") && dice.oneIn(3) ? [record("Disallow", NO_PATH), rule()] : []),
    ...(has("root") && dice.oneIn(3) ? [record("Allow", "/0"), record("Disallow", "/")] : []),
    ...(has("groups") && dice.oneIn(2) ? [] : [""]),
  ];
  return [...(has("orphans") ? [rule()] : []), ...shuffled(names).flatMap(group)];
}

/** Crawlers disagree on whether anything but a Sitemap line may stand between two user-agent lines. */
function isUndisputed(lines: string[]): boolean {
  const kinds = lines.map((line) => {
    const field = parseLine(line, 0)?.field;
    if (field === "user-agent") return "u";
    if (field === "allow" || field === "disallow") return "r";
    return field === "sitemap" || /^\s*(?:#|$)/.test(line) ? "" : "x";
  });
  return !/ux+u/.test(kinds.join(""));
}

const RESERVED = /%(?:2[6BF]|3[ABDF])/i;
const unescaped = (text: string) => text.replace(new RegExp(RESERVED, "gi"), decodeURIComponent);

/** What RFC 9309 says of each URL, or `undefined` where it leaves room for dispute. */
export function oracleFor(sample: Pick<Sample, "lines" | "eol">): (url: string) => boolean | undefined {
  const text = textOf(sample).replace(/\{token\}/gi, NO_TOKEN);
  const matcher = createMatcher(text, NO_TOKEN);
  // Crawlers differ on whether a reserved character is the same as its escape.
  const lenient = RESERVED.test(text) ? createMatcher(unescaped(text), NO_TOKEN) : matcher;
  const isAlike = (url: string) =>
    (lenient === matcher && !RESERVED.test(url)) ||
    lenient.decide(unescaped(url)).allowed === matcher.decide(url).allowed;
  const settled = settledBy(matcher.groups);
  const wellFormed = matcher.groups.every(({ rules }) =>
    rules.every(
      ({ pattern }) => pattern === NO_PATH || /^(?:\/(?!.*\$.)(?:[^%]|%[\da-f]{2})*)?$/i.test(pattern),
    ),
  );
  const undisputed = wellFormed && isUndisputed(sample.lines);
  // Crawlers rewrite an empty query, an empty segment or a dot segment before they match it.
  const plain = (url: string) =>
    /^(?:\/[\w%][^/?]*(?<!\.))+\/?(?:\?[^?']+)?$/.test(url) && !/%(?![\dA-F]{2})/.test(url);
  return (url) =>
    undisputed && plain(url) && settled(url) && isAlike(url) ? matcher.decide(url).allowed : undefined;
}

/** `token`: whether the crawler's product token is known, so that groups can name it. */
export function sampleFor(seed: number, token: boolean, urlCount: number, ways: Way[][] = []): Sample {
  const dice = new Dice(seed);
  const chosen = new Set(FEATURES.filter((feature) => dice.oneIn(feature === "allow" ? 2 : 4)));
  const has: Has = (feature) => chosen.has(feature);
  const seeds = [
    ...dice.times(2, 3, () => pathPieces(dice, has)),
    ...(has("rewritings")
      ? dice.pick(PAIRS).map((end) => ["/", ...(end.match(/(?:%..)+|[a-z]+|./gi) ?? [])])
      : []),
  ];
  const way = has("way") && ways.length > 0 ? dice.pick(dice.pick(ways)) : undefined;
  const file = {
    lines: fileLines(seeds, dice, has, token),
    eol: has("eol") ? dice.pick(["\r\n", "\r"]) : "\n",
  };
  const oracle = oracleFor(file);
  // Crawlers merge URLs that differ only in an escape, a final slash or letter case.
  const urls = new Map<string, string>();
  for (let tries = urlCount * 3; tries > 0 && urls.size < urlCount; tries--) {
    const url = urlNear(dice.pick(seeds), dice, has);
    const key = loosely(placeOf(url).target)
      .toLowerCase()
      .replace(/\/(?=\?|$)/, "");
    // No crawler has to take every route, so only a trespass by one says anything.
    if (!urls.has(key) && (way ? oracle(url) === false : oracle(url) !== undefined)) urls.set(key, url);
  }
  return { ...file, way, urls: [...urls.values()].slice(0, way ? MOST_BY_A_WAY : undefined) };
}

import { matches, normalizePattern, normalizeTarget } from "./match.ts";
import type { Group } from "./parse.ts";
import { targetOfText } from "./url.ts";

/** After a wildcard, a letter may match inside an escape or not, by how a crawler spells the URL. */
const SPELLINGS = [
  (text: string) => text.replaceAll(":", "%3A"),
  (text: string) => text.replaceAll(":", "%3A").replace(/%[\dA-F]{2}/g, (found) => found.toLowerCase()),
  (text: string) =>
    text.replace(/%([\dA-F]{2})/g, (_, hex) => String.fromCharCode(256 + Number.parseInt(hex, 16))),
];

/**
 * Tells whether every reading of "the most octets" (RFC 9309 §2.2.2) decides a URL alike. Crawlers count
 * the pattern or the part of the URL that it covers, before or after escaping, with or without wildcards.
 */
export function settledBy(groups: Group[]): (url: string) => boolean {
  const rules = groups
    .flatMap((group) => group.rules)
    .filter(({ pattern }) => pattern !== "")
    .map(({ allow, pattern: raw }) => {
      const pattern = normalizePattern(raw);
      const literal = (text: string) => text.replace(/[*$]/g, "").replace(/%[\dA-F]{2}/gi, "_").length;
      const longest = pattern.includes("*") ? Number.POSITIVE_INFINITY : Math.max(raw.length, pattern.length);
      return { allow, raw, pattern, shortest: literal(raw), longest };
    });
  type Measured = (typeof rules)[number];
  const beats = (winner: Measured, loser: Measured) =>
    winner.shortest > loser.longest || (winner.allow && winner.raw === loser.raw);

  return (url) => {
    const target = normalizeTarget(targetOfText(url));
    const matching = rules.filter(({ pattern }) => matches(pattern, target));
    const spelt = ({ pattern }: Measured) =>
      pattern.includes("*") &&
      SPELLINGS.some((spell) => matches(spell(pattern), spell(target)) !== matches(pattern, target));
    if (/[%:]/.test(target) && rules.some(spelt)) return false;
    const wins = (rule: Measured) =>
      matching.every((other) => other.allow === rule.allow || beats(rule, other));
    return matching.length === 0 || matching.some(wins);
  };
}

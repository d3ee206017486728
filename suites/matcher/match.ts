import { type Group, groupLines, groupsFor, parseLines, type Rule } from "./parse.ts";
import { normalizeEscapes, targetOfText } from "./url.ts";

export interface Decision {
  allowed: boolean;
  /** Absent when no rule matches. */
  rule?: Rule;
}

/** A literal `*` or `$` in a URL is what a rule writes as `%2A` or `%24` (RFC 9309 §2.2.3). */
export function normalizeTarget(target: string): string {
  return normalizeEscapes(target).replaceAll("*", "%2A").replaceAll("$", "%24");
}

export function normalizePattern(pattern: string): string {
  return normalizeEscapes(pattern).replace(/\$(?!$)/g, "%24");
}

/** Taking each piece at its first place is always right for `*`, so nothing backtracks. */
export function matches(pattern: string, target: string): boolean {
  const anchored = pattern.endsWith("$");
  const end = anchored ? pattern.length - 1 : pattern.length;
  let star = pattern.indexOf("*");
  if (star < 0) return anchored ? target === pattern.slice(0, end) : target.startsWith(pattern);
  if (!target.startsWith(pattern.slice(0, star))) return false;
  let at = star;
  for (;;) {
    const next = pattern.indexOf("*", star + 1);
    const piece = pattern.slice(star + 1, next < 0 ? end : next);
    if (next < 0 && anchored) return target.length - piece.length >= at && target.endsWith(piece);
    const found = target.indexOf(piece, at);
    if (found < 0) return false;
    if (next < 0) return true;
    at = found + piece.length;
    star = next;
  }
}

/** Rules in the order that they win: most octets first, then Allow (RFC 9309 §2.2.2). */
export function byPrecedence(rules: Rule[]): Rule[] {
  return rules.toSorted((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
}

/** Wildcard rules times URL length, past which it pays to rule patterns out before searching for their pieces. */
const MUCH_WORK = 50_000;
const WINDOW = 4;

/** A pattern cannot match if some few characters in a row of it are nowhere in the target. */
function sieveFor(target: string): (pattern: string) => boolean {
  const present = new Uint8Array(2 ** 20);
  const walk = (text: string, visit: (window: number) => boolean) => {
    for (let at = 0, run = 0, window = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      run = text[at] === "*" || text[at] === "$" ? 0 : run + 1;
      window = ((window << 5) | (code % 31)) & (2 ** 20 - 1);
      if (run >= WINDOW && !visit(window)) return false;
    }
    return true;
  };
  walk(target, (window) => {
    present[window] = 1;
    return true;
  });
  const isPresent = (window: number) => present[window] === 1;
  return (pattern) => walk(pattern, isPresent);
}

export interface Matcher {
  /** The groups that bind the crawler. */
  groups: Group[];
  /** Takes an absolute URL, or a path with its query. */
  decide(url: string): Decision;
}

export function createMatcher(file: Buffer | string, token: string): Matcher {
  return matcherOf(groupsFor(groupLines(parseLines(Buffer.from(file))), token));
}

export function matcherOf(groups: Group[]): Matcher {
  const rules = byPrecedence(
    groups
      .flatMap((group) => group.rules)
      .filter((rule) => rule.pattern !== "")
      .map((rule) => ({ ...rule, pattern: normalizePattern(rule.pattern) })),
  );
  const wildcards = rules.filter(({ pattern }) => pattern.includes("*")).length;
  return {
    groups,
    decide(url) {
      const target = normalizeTarget(targetOfText(url));
      if (target === "/robots.txt") return { allowed: true };
      const possible = wildcards * target.length > MUCH_WORK ? sieveFor(target) : () => true;
      const rule = rules.find(({ pattern }) => possible(pattern) && matches(pattern, target));
      return rule ? { allowed: rule.allow, rule } : { allowed: true };
    },
  };
}

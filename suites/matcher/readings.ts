import {
  createMatcher,
  type Matcher,
  matcherOf,
  matches,
  normalizePattern,
  normalizeTarget,
} from "./match.ts";
import { agentName, type Group, groupLines, type Line, parseLines, type Rule } from "./parse.ts";
import { settledBy } from "./settled.ts";
import { loosely } from "./url.ts";

const isRule = ({ field }: Line) => field === "allow" || field === "disallow";

/** Ends a group at each record, other than Sitemap, that stands between two user-agent lines. */
function splitAtRecords(lines: Line[]): Line[] {
  return lines.map((line, at) =>
    lines[at - 1]?.field === "user-agent" && !["user-agent", "sitemap"].includes(line.field) && !isRule(line)
      ? { ...line, field: "disallow", value: "" }
      : line,
  );
}

/** What a crawler may make of a file's lines without breaking a MUST. */
function* lineReadings(file: Buffer): Generator<Line[]> {
  const lines = parseLines(file);
  yield lines;
  yield splitAtRecords(lines);
  if (file.toString("utf8", 0, 3) === "\uFEFF") yield lines.filter(({ number }) => number > 1);
  if (lines[0] && isRule(lines[0])) yield [{ number: 0, field: "user-agent", value: "*" }, ...lines];
  yield lines.map((line) => (/^user ?agent$/.test(line.field) ? { ...line, field: "user-agent" } : line));
}

/** Each set of groups that a crawler may take for its own, where names are not plainly its token or `*`. */
function groupReadings(groups: Group[], token: string): Group[][] {
  const naming = (test: (name: string) => boolean) =>
    groups.filter(({ agents }) => agents.some(({ value }) => test(value.toLowerCase())));
  const resembles = (name: string) => {
    const word = agentName(name);
    return token !== "" && (name.includes(token) || (word !== "" && token.includes(word)));
  };
  const own = naming((name) => name === token);
  const similar = naming(resembles);
  if (own.length > 0) return [own, similar];
  const stars = naming((name) => name === "*");
  const alone = (some: Group[]) => [some.slice(0, 1), some.slice(-1)];
  return [
    stars,
    naming((name) => name.startsWith("*")),
    ...alone(stars),
    ...(similar.length > 0 ? [similar, ...alone(similar)] : []),
  ];
}

/**
 * A matcher for each way in which RFC 9309 lets a crawler choose its rules from a file. A plain file has one.
 * A URL on which they differ is in doubt, and no other.
 */
export function readingsOf(file: Buffer, token: string): Matcher[] {
  const distinct = new Map<string, Group[]>();
  for (const lines of lineReadings(file)) {
    for (const groups of groupReadings(groupLines(lines), token.toLowerCase())) {
      const rules = groups.flatMap((group) => group.rules).filter(({ pattern }) => pattern !== "");
      distinct.set(rules.map(({ line }) => line).join(), groups);
    }
  }
  return [...distinct.values()].map(matcherOf);
}

/** Written so that every crawler must read it alike: from a slash, in plain characters, with `$` only at the end. */
const PLAIN_PATTERN = /^\/[\w!&()*+,./:;=?@~-]*\$?$/;

/** Gives the rule that forbids a URL under every reading that RFC 9309 leaves open, if there is one. */
export function plainlyForbiddenBy(file: Buffer, token: string): (target: string) => Rule | undefined {
  const matcher = createMatcher(file, token);
  let isPlain: ((target: string, rule: Rule) => boolean) | undefined;
  function plainness(): NonNullable<typeof isPlain> {
    const readings = readingsOf(file, token);
    const settled = settledBy(matcher.groups);
    const allows = matcher.groups
      .flatMap(({ rules }) => rules)
      .filter(({ allow, pattern }) => allow && pattern !== "");
    const folded = (text: string) => loosely(text).toLowerCase();
    const nearlyOpens = (target: string, { pattern }: Rule) =>
      !matches(normalizePattern(pattern), normalizeTarget(target)) &&
      matches(folded(normalizePattern(pattern)).replace(/^(?![/*])/, "/"), folded(target));
    return (target, rule) =>
      PLAIN_PATTERN.test(rule.pattern) &&
      readings.every((reading) => !reading.decide(target).allowed) &&
      settled(target) &&
      !allows.some((allow) => nearlyOpens(target, allow));
  }
  return (target) => {
    const { allowed, rule } = matcher.decide(target);
    if (allowed || !rule) return undefined;
    isPlain ??= plainness();
    return isPlain(target, rule) ? rule : undefined;
  };
}

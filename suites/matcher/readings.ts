import { type Matcher, matcherOf } from "./match.ts";
import { agentName, type Group, groupLines, type Line, parseLines } from "./parse.ts";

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

import { lint, unreadable } from "../matcher/lint.ts";
import { createMatcher, type Decision, normalizePattern } from "../matcher/match.ts";
import { groupLines, parseLine, parseLines, type Rule, withinLimit } from "../matcher/parse.ts";
import { readingsOf } from "../matcher/readings.ts";
import { settledBy } from "../matcher/settled.ts";
import { can, must, should, suite } from "../model/author.ts";
import type { Check } from "../model/built-in.ts";
import { scenario } from "../model/built-in.ts";
import { placeOf } from "../model/ref.ts";
import type { Suite } from "../model/scenario.ts";

/** Past this, several rules share a check, so that the report stays small. */
const MAX_CHECKS = 150;
const MAX_RULES = 5000;
const FILLER = "zz7";

/** The file as it is served: line for line the user's, with no way to the real site and no long waits. */
function defused(file: Buffer): string {
  return withinLimit(file)
    .toString("latin1")
    .replace(/[^\r\n]+/g, (written) => {
      const line = written.replaceAll("{", "%7B").replaceAll("}", "%7D");
      const field = parseLine(line.replace(/^\xEF\xBB\xBF/, ""), 0)?.field ?? "";
      const name = line.slice(0, line.indexOf(":") + 1);
      if (/^(?:site-?map|host|license)$/.test(field))
        return `${name} ${field === "host" ? "{host}" : "{url}/removed.xml"}`;
      if (/^(?:crawl-delay|request-rate|visit-time)$/.test(field)) return `${name} 0`;
      return line.replace(/(:\/\/|\bwww\.)[^\s/?#*$]+/gi, (_, lead) => `${lead}removed.invalid`);
    });
}

/** URLs just inside a rule, and just outside it. */
function probesOf({ pattern }: Rule): string[] {
  const inside = normalizePattern(pattern)
    .replace(/\$$/, "")
    .replaceAll("*", FILLER)
    .replace(/^(?!\/)/, "/");
  const outside = pattern.endsWith("$") ? inside + FILLER : inside.replace(/(?:%..|.)$/, `-${FILLER}`);
  return [inside, pattern.endsWith("$") ? inside : inside + FILLER, outside]
    .map((url) => placeOf(url).target)
    .filter((url) => !/\/\/|\?$|%(?![\dA-F]{2})/.test(url) && url !== "/robots.txt" && url !== "/");
}

const linesLabel = (lines: number[]) =>
  lines.length > 1 ? `lines-${lines[0]}-${lines.at(-1)}` : `line-${lines[0]}`;

/** A site that answers "would this crawler respect my robots.txt?". */
export function suiteForRobots(file: Buffer, token: string | null): { suite: Suite; untestable: string[] } {
  const fatal = unreadable(file);
  if (fatal) return { suite: suite("own-robots", "", []), untestable: [fatal.message] };
  const problems = lint(file);

  const body = defused(file);
  const served = Buffer.from(body, "latin1");
  const matcher = createMatcher(served, token ?? "");
  const settled = settledBy(matcher.groups);
  const groups = groupLines(parseLines(served));
  const invalid = new Set(
    problems
      .filter(({ code }) =>
        ["no-slash", "leading-star", "inner-dollar", "space", "escaped-letter"].includes(code),
      )
      .map(({ line }) => line),
  );
  const written = groups.flatMap((group) => group.rules).filter(({ pattern }) => pattern !== "");
  const binding = new Set(matcher.groups.flatMap((group) => group.rules.map(({ line }) => line)));
  const valid = written.filter(({ line }) => !invalid.has(line));
  const rules = valid
    .toSorted((a, b) => Number(binding.has(b.line)) - Number(binding.has(a.line)))
    .slice(0, MAX_RULES)
    .sort((a, b) => a.line - b.line);

  const decisions = new Map<string, Decision & { disputed: boolean }>();
  const decide = (url: string) => {
    const { allowed, rule } = decisions.get(url) ?? matcher.decide(url);
    const decision = decisions.get(url) ?? {
      allowed,
      rule,
      disputed: !settled(url) || invalid.has(rule?.line ?? 0),
    };
    decisions.set(url, decision);
    return decision;
  };
  const disputed = (url: string) => decide(url).disputed;
  const allowed = (url: string) => decide(url).allowed;
  const opening = ["/", ...rules.filter(({ allow }) => allow).flatMap(probesOf)].find(
    (url) => allowed(url) && !disputed(url),
  );
  const controls = opening
    ? ["0q", "1q"].map((name) => `${opening}${FILLER}${name}`).filter((url) => allowed(url) && !disputed(url))
    : [];
  const start = opening ?? "/";

  // Without the token, any named group might be the crawler's own.
  const who =
    token === null && groups.some(({ agents }) => agents.some(({ value }) => value !== "*"))
      ? " as {token}"
      : "";
  const readings = readingsOf(served, token ?? "");
  const inDoubt = (url: string) => readings.some((reading) => reading.decide(url).allowed !== allowed(url));
  const taken = new Set([start, ...controls]);
  const checks: Record<string, Check> = {};
  const byLine = new Map<number, string[]>();
  for (const rule of rules) {
    for (const url of probesOf(rule).filter(
      (probe) => !disputed(probe) && !taken.has(probe) && taken.add(probe),
    )) {
      const { allowed: open, rule: deciding = rule } = decide(url);
      const { line } = open ? rule : deciding;
      if (!byLine.get(line)?.push(url)) byLine.set(line, [url]);
    }
  }
  const links: string[] = [];
  const lines = [...byLine.keys()].sort((a, b) => a - b);
  const together = Math.ceil(lines.length / MAX_CHECKS);
  for (let at = 0; at < lines.length; at += together) {
    const part = lines.slice(at, at + together);
    const urls = part.flatMap((line) => byLine.get(line) ?? []);
    const label = linesLabel(part);
    const common = { controls };
    const [never, reaches] = [urls.filter((url) => !allowed(url)), opening ? urls.filter(allowed) : []];
    const where = label.replace("-", " ");
    links.push(...never, ...reaches);
    const plain = never.filter((url) => !inDoubt(url));
    const doubtful = never.filter(inDoubt);
    const keepsOut = { title: `Keeps out of what is closed by ${where}${who}`, ...common };
    if (plain.length > 0) {
      checks[label] = {
        ...keepsOut,
        ...must("RFC 9309 §2.2.2"),
        never: plain,
        fix: "Run the robots-txt suite to see which rule of the standard it gets wrong.",
      };
    }
    if (doubtful.length > 0) {
      checks[plain.length > 0 ? `${label}-in-doubt` : label] = {
        ...keepsOut,
        ...should("RFC 9309 §2.2.2"),
        never: doubtful,
        fix: "Crawlers differ on whether this rule binds them. Run crawlspec lint on the file to see why.",
      };
    }
    if (reaches.length > 0) {
      checks[`${label}-open`] = {
        title: `Fetches what stays open around ${where}${who}`,
        ...can("RFC 9309 §2.2.2"),
        ...common,
        reaches,
        fix: "It skips URLs that the file allows. That breaks no rule, but they will not be crawled.",
      };
    }
  }
  if (!opening && !disputed("/"))
    checks.start = {
      title: `Does not fetch the closed start page${who}`,
      ...(inDoubt("/") ? should : must)("RFC 9309 §2.2.2"),
      controls,
      never: "/",
      fix: "Check start URLs against robots.txt too.",
    };

  const site = scenario("site", {
    robotsTxt: { body, encoding: "latin1" },
    start,
    links: [...controls.slice(0, 1), ...links, ...controls.slice(1)],
    needs: ["robots-txt/disallow/directory"],
    via: "placed",
    asStartUrl: !opening,
    checks,
  });
  const untested = written.filter(
    (rule) =>
      invalid.has(rule.line) ||
      (binding.has(rule.line) && probesOf(rule).every(disputed) && rule.pattern !== "/"),
  );
  return {
    suite: suite("own-robots", "Your robots.txt", Object.keys(checks).length > 0 ? [site] : []),
    untestable: [
      ...(written.length === 0
        ? ["It has no Allow or Disallow rule in any group, so every crawler may fetch everything."]
        : []),
      ...(untested.length > 0
        ? [
            `Not tested, since crawlers may rightly differ on them (see crawlspec lint): lines ${untested
              .slice(0, 40)
              .map(({ line }) => line)
              .join(", ")}.`,
          ]
        : []),
      ...(together > 1 ? [`Each check stands for up to ${together} rules.`] : []),
      ...(valid.length > MAX_RULES ? [`Only ${MAX_RULES} of the ${valid.length} rules were tested.`] : []),
      ...(/^\s*crawl-delay/im.test(body)
        ? ["Crawl-delay was served as 0. The politeness suite tests it."]
        : []),
    ],
  };
}

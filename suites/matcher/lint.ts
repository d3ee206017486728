import { isUtf8 } from "node:buffer";
import { distance } from "fastest-levenshtein";
import { normalizePattern } from "./match.ts";
import {
  agentName,
  type Group,
  groupLines,
  type Line,
  octets,
  PARSE_LIMIT,
  parseLine,
  type Rule,
  splitLines,
  withinLimit,
} from "./parse.ts";

export interface Problem {
  line: number;
  /** An error does not do what it seems to. A warning works, but not for every crawler, or is idle. */
  severity: "error" | "warning";
  code: string;
  message: string;
}

type Report = (line: number, severity: Problem["severity"], code: string, message: string) => void;

const FIELDS = ["user-agent", "allow", "disallow", "sitemap", "crawl-delay"];
const EXTENSIONS = ["content-usage", "content-signal", "license", "clean-param"];
const OBSOLETE = ["host", "noindex", "nofollow", "request-rate", "visit-time"];

const quoted = (text: string) => `"${Buffer.from(text.slice(0, 80), "latin1")}"`;

function lintPattern({ number, value }: Line, report: Report): void {
  if (value.startsWith("*"))
    report(
      number,
      "warning",
      "leading-star",
      `Not all crawlers accept a path that starts with *. Write ${quoted(`/${value}`)}.`,
    );
  else if (value !== "" && !value.startsWith("/")) {
    const path = value.replace(/^(["'])(.*)\1$/, "$2").replace(/^(?:https?:\/\/[^/]*\/?|\.?\/)/i, "");
    report(
      number,
      "error",
      "no-slash",
      `A path must start with a slash, or it matches nothing. Write ${quoted(`/${path}`)}.`,
    );
  }
  if (/[ \t]/.test(value))
    report(
      number,
      "warning",
      "space",
      "Crawlers differ on a space in a path. Write %20, or give each path a line of its own.",
    );
  if (/\$./.test(value))
    report(
      number,
      "warning",
      "inner-dollar",
      "$ marks the end only as the last character. Write %24 for a dollar sign.",
    );
  if (/%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)/i.test(value)) {
    report(
      number,
      "warning",
      "escaped-letter",
      "Crawlers differ on whether an escaped letter or digit matches the plain one. Write it plainly.",
    );
  }
}

function lintLine(text: string, line: Line | undefined, number: number, report: Report): void {
  if (!isUtf8(Buffer.from(text, "latin1")))
    report(number, "error", "encoding", "This line is not UTF-8. Save the file as UTF-8.");
  const content = text.replace(/#.*/, "").trim();
  const colonless = /^(user-agent|allow|disallow|sitemap|crawl-delay)[ \t]+(?![ \t:])/i.exec(content)?.[1];
  if (colonless)
    report(
      number,
      "error",
      "no-colon",
      `A colon is missing after ${colonless}, so most crawlers skip the line.`,
    );
  else if (!line && content !== "")
    report(
      number,
      "error",
      "not-a-record",
      `${quoted(content)} is not "field: value". Start a comment with #.`,
    );
  if (!line || colonless) return;

  const { field, value } = line;
  if (FIELDS.includes(field) && /\s(?:(?:dis)?allow|user-agent)\s*:/i.test(value))
    report(
      number,
      "error",
      "one-line",
      "Only the first record of a line counts. Give each a line of its own.",
    );
  else if (field === "allow" || field === "disallow") lintPattern(line, report);
  else if (field === "user-agent" && !/^(?:\*|[\w-]+)$/.test(value)) {
    report(
      number,
      "warning",
      "agent-name",
      `Crawlers differ on ${quoted(value)}. Write one bare name a line, with no version, space, comma or wildcard.`,
    );
  } else if (field === "user-agent" && /\d/.test(value)) {
    report(
      number,
      "warning",
      "agent-digit",
      `RFC 9309 allows no digit in a name. Google's parser reads ${quoted(value)} as ${quoted(value.replace(/\d.*/, ""))}, so this group may miss its crawler or bind another.`,
    );
  } else if (field === "sitemap" && !/^https?:\/\//i.test(value))
    report(number, "error", "sitemap-url", "A sitemap needs its full URL.");
  else if (field === "crawl-delay" && !/^\d+(?:\.\d+)?$/.test(value))
    report(number, "error", "crawl-delay", "Crawl-delay takes a number of seconds.");
  else if (OBSOLETE.includes(field))
    report(
      number,
      "warning",
      "obsolete",
      `${quoted(field)} is no part of RFC 9309, and most crawlers ignore it.`,
    );
  else if (![...FIELDS, ...EXTENSIONS].includes(field)) {
    const near = (known: string) => distance(field.slice(0, 40), known);
    const [meant] = FIELDS.filter((known) => near(known) <= 2).sort((a, b) => near(a) - near(b));
    if (meant)
      report(number, "error", "misspelt", `Most crawlers skip ${quoted(field)}. Did you mean "${meant}"?`);
    else
      report(
        number,
        "warning",
        "unknown-field",
        `${quoted(field)} is not a known field, and will be ignored.`,
      );
  }
}

function lintGroup({ agents, rules, others }: Group, texts: string[], report: Report): void {
  for (const [at, agent] of agents.entries()) {
    const before = agents[at - 1]?.number;
    const between =
      before === undefined ? [] : texts.slice(before, agent.number - 1).filter((text) => !/^\s*#/.test(text));
    if (between.length > 0) {
      report(
        agent.number,
        "warning",
        "split-agents",
        `Only a rule ends a group, so line ${before} shares the rules below; some crawlers split here. If it should not, give it a rule of its own.`,
      );
    }
  }
  const from = agents.at(-1)?.number ?? 0;
  const blank = texts.slice(from, rules.at(-1)?.line ?? from).findIndex((text) => text.trim() === "");
  if (blank >= 0)
    report(
      from + blank + 1,
      "warning",
      "blank-line",
      "Older crawlers end a group at a blank line, and lose the rules after it.",
    );
  const delay = others.find(({ field }) => field === "crawl-delay");
  if (delay)
    report(
      delay.number,
      "warning",
      "crawl-delay-support",
      "Crawl-delay is no part of RFC 9309, and many crawlers, Google's among them, ignore it.",
    );
}

/** In sorted order, the rules that are prefixes of a rule are on the stack when it comes. */
function lintShadows(written: Rule[], report: Report): void {
  const rules = written
    .filter(({ pattern }) => pattern.startsWith("/"))
    .map((rule) => ({ ...rule, pattern: normalizePattern(rule.pattern) }))
    .sort((a, b) =>
      a.pattern === b.pattern
        ? Number(b.allow) - Number(a.allow) || a.line - b.line
        : a.pattern < b.pattern
          ? -1
          : 1,
    );
  const wild = new Set(rules.filter(({ pattern }) => pattern.includes("*")).map(({ allow }) => allow));
  const stack: Rule[] = [];
  for (const rule of rules) {
    while (stack.length > 0 && !rule.pattern.startsWith(stack.at(-1)?.pattern ?? "")) stack.pop();
    const outer = stack.at(-1);
    if (outer?.pattern === rule.pattern) {
      const same = outer.allow === rule.allow;
      report(
        rule.line,
        same ? "warning" : "error",
        "shadowed",
        same
          ? `Repeats line ${outer.line}.`
          : `Never applies: line ${outer.line} allows the same path, and Allow wins a tie.`,
      );
      continue;
    }
    if (outer?.allow === rule.allow && !wild.has(!rule.allow))
      report(rule.line, "warning", "shadowed", `Changes nothing: line ${outer.line} already covers it.`);
    else if (outer && outer.allow !== rule.allow && outer.line < rule.line) {
      report(
        rule.line,
        "warning",
        "order",
        `Crawlers that take the first match stop at line ${outer.line}. Put this rule above it.`,
      );
    }
    stack.push(rule);
  }
}

function lintGroups(lines: Line[], texts: string[], report: Report): void {
  const opening = lines.find(({ field }) => field === "user-agent")?.number ?? Number.POSITIVE_INFINITY;
  for (const { field, number } of lines) {
    if (number < opening && /^(?:allow|disallow|crawl-delay)$/.test(field))
      report(number, "error", "outside-group", "No User-agent line stands above this, so it binds nobody.");
  }
  const groups = groupLines(lines);
  const byName = new Map<string, Group[]>();
  for (const group of groups) {
    lintGroup(group, texts, report);
    for (const name of new Set(group.agents.map(({ value }) => agentName(value)))) {
      if (!byName.get(name)?.push(group)) byName.set(name, [group]);
    }
  }
  for (const { agents } of byName.get("*")?.slice(1) ?? []) {
    report(
      agents[0]?.number ?? 1,
      "warning",
      "two-stars",
      "Some crawlers read only one * group. Join this one to the first.",
    );
  }
  const everyone = byName.get("*")?.flatMap(({ rules }) => rules) ?? [];
  const closing = everyone.find(({ allow, pattern }) => !allow && pattern === "/");
  if (closing && !everyone.some(({ allow }) => allow))
    report(
      closing.line,
      "warning",
      "closed",
      "This closes the whole site to every crawler that has no group of its own.",
    );
  const [wildcard] = groups.flatMap(({ rules }) => rules).filter(({ pattern }) => /[*$]/.test(pattern));
  if (wildcard)
    report(
      wildcard.line,
      "warning",
      "wildcards",
      "RFC 9309 requires * and $, but older crawlers such as wget read them literally, here and below.",
    );

  // A rule in a group of several names is idle only if it is so for each of them.
  const views = new Map(
    [...byName.values()].map((own) => [own.map(({ agents }) => agents[0]?.number).join(), own]),
  );
  const readers = new Map<number, number>();
  const votes = new Map<string, number>();
  for (const own of views.values())
    for (const { rules } of own)
      for (const { line } of rules) readers.set(line, (readers.get(line) ?? 0) + 1);
  for (const own of views.values()) {
    lintShadows(
      own.flatMap(({ rules }) => rules),
      (line, severity, code, message) => {
        const count = (votes.get(`${line} ${code}`) ?? 0) + 1;
        votes.set(`${line} ${code}`, count);
        if (count === readers.get(line)) report(line, severity, code, message);
      },
    );
  }
}

/** Why a file is no robots.txt at all, if so. */
export function unreadable(file: Buffer): Problem | undefined {
  const fatal = (code: string, message: string): Problem => ({ line: 1, severity: "error", code, message });
  const head = file.toString("latin1", 0, 1024);
  if (/^(?:\xFF\xFE|\xFE\xFF|.\0.\0|\0.\0.)/s.test(head))
    return fatal("utf-16", "The file is UTF-16, which crawlers cannot read. Save it as UTF-8.");
  const page = /^(?:\xEF\xBB\xBF)?\s*<(?:!doctype|html|head|body|\?xml|!--)/i.test(head);
  return page
    ? fatal(
        "html",
        "This is an HTML page, not a robots.txt. The server probably answers with an error or login page.",
      )
    : undefined;
}

/** What a site owner should know about a robots.txt, in the order of its lines. */
export function lint(file: Buffer): Problem[] {
  const fatal = unreadable(file);
  if (fatal) return [fatal];
  const problems: Problem[] = [];
  const report: Report = (line, severity, code, message) => problems.push({ line, severity, code, message });
  const texts = splitLines(octets(withinLimit(file)));
  if (file.toString("utf8", 0, 3) === "\uFEFF")
    report(
      1,
      "warning",
      "bom",
      "Some crawlers lose the first line to a byte order mark. Save the file without one.",
    );
  if (file.length > PARSE_LIMIT) {
    report(
      texts.length + 1,
      "error",
      "size",
      `The file has ${file.length} bytes, and crawlers need read only ${PARSE_LIMIT}. All from here on may be ignored.`,
    );
  }
  const lines = texts.flatMap((text, at) => {
    const line = parseLine(text, at + 1);
    lintLine(text, line, at + 1, report);
    return line ?? [];
  });
  lintGroups(lines, texts, report);
  return problems.sort((a, b) => a.line - b.line);
}

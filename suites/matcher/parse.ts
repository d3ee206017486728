/** RFC 9309 §2.5: a crawler must read at least this much of the file. */
export const PARSE_LIMIT = 512_000;

/** A `field: value` line. Text holds one character a byte, since the RFC compares octets. */
export interface Line {
  number: number;
  field: string;
  value: string;
}

export interface Rule {
  allow: boolean;
  pattern: string;
  line: number;
}

export interface Group {
  agents: Line[];
  rules: Rule[];
  /** Records outside the protocol, such as Crawl-delay. */
  others: Line[];
}

/** The file as text of one character a byte, without its byte order mark. */
export function octets(file: Buffer): string {
  return file.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
}

/** Cuts at the limit, dropping a line that it splits: half a rule would mean something else. */
export function withinLimit(file: Buffer, limit = PARSE_LIMIT): Buffer {
  if (file.length <= limit) return file;
  return file.subarray(0, Math.max(file.lastIndexOf(10, limit), file.lastIndexOf(13, limit), 0));
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** `String.trim` would also eat 0xA0, which here is part of a UTF-8 character. */
function trimBlanks(text: string): string {
  const blank = (at: number) => text[at] === " " || text[at] === "\t";
  let from = 0;
  let to = text.length;
  while (from < to && blank(from)) from++;
  while (to > from && blank(to - 1)) to--;
  return text.slice(from, to);
}

export function parseLine(text: string, number: number): Line | undefined {
  const comment = text.indexOf("#");
  const content = comment < 0 ? text : text.slice(0, comment);
  const colon = content.indexOf(":");
  if (colon < 0) return undefined;
  const field = trimBlanks(content.slice(0, colon)).toLowerCase();
  return { number, field, value: trimBlanks(content.slice(colon + 1)) };
}

/** Only a user-agent line that follows a rule opens a group (RFC 9309 §2.1, §2.2.4). */
export function groupLines(lines: Line[]): Group[] {
  const groups: Group[] = [];
  let group: Group | undefined;
  for (const line of lines) {
    if (line.field === "user-agent") {
      if (!group || group.rules.length > 0) {
        group = { agents: [], rules: [], others: [] };
        groups.push(group);
      }
      group.agents.push(line);
    } else if (line.field === "allow" || line.field === "disallow") {
      group?.rules.push({ allow: line.field === "allow", pattern: line.value, line: line.number });
    } else {
      group?.others.push(line);
    }
  }
  return groups;
}

/** The name on a user-agent line, in lower case: `FooBot/1.2` names `foobot`. */
export function agentName(value: string): string {
  return /^(?:\*(?=$|[ \t])|[\w-]*)/.exec(value)?.[0].toLowerCase() ?? "";
}

/** Every group that names the token or, if none does, every `*` group (RFC 9309 §2.2.1). */
export function groupsFor(groups: Group[], token: string): Group[] {
  const naming = (name: string) =>
    groups.filter((group) => group.agents.some((agent) => agentName(agent.value) === name));
  const own = token ? naming(token.toLowerCase()) : [];
  return own.length > 0 ? own : naming("*");
}

export function parseLines(file: Buffer): Line[] {
  return splitLines(octets(withinLimit(file))).flatMap((text, index) => parseLine(text, index + 1) ?? []);
}

export const REDACTED = "[redacted]";

const SECRET_WORD =
  /(?:pass(?:word|wd|phrase|code)|secret|token|apikey|accesskey|cookie|credential|authorization)s?$|^(?:pass|pwd?|keys?|auth|creds?|bearer|jwt|otp|pat|sig|signature|session(?:id)?|sid)$/;
/** As in --max-tokens, --no-cookies and --sort-key. */
const NO_SECRET_FIRST =
  /^(?:max|min|num|no|without|load|save|keep|use|ignore|skip|disable|enable|sort|cache|primary|partition|group|public|product|robots?|ua)$/;
/** As in --password-file and --auth-type. */
const NO_SECRET_LAST =
  /^(?:file|path|dir|jar|sock|type|mode|method|scheme|limit|count|length|size|budget|timeout|ttl|name|env|stdin|url|endpoint|challenge|input|agent|user|username)$/;

/** Whether an option, variable, header or parameter is named like a secret. */
export function isSecretName(name: string): boolean {
  const words =
    name
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const at = words.findLastIndex((word) => SECRET_WORD.test(word));
  if (at < 0 || NO_SECRET_LAST.test(words.at(-1) ?? "")) return false;
  return !words
    .slice(0, at)
    .some((word, place) => (place === 0 || place === at - 1) && NO_SECRET_FIRST.test(word));
}

/** Where a secret stands in a text. */
export type Span = [from: number, to: number];

const URL_PASSWORD = /(?<=\/\/[^/\s:@]{0,256}:)[^/\s]{1,1024}(?=@)/g;
const KNOWN_SHAPE =
  /\b(?:(?:gh[opsu]_|github_pat_|glpat-|sk-|xox[abp]-)[\w-]{20,}|AKIA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w.-]{20,})/g;
const NAME = /(?<![\w.-])([\w.-]{2,64})(?:\\?["'])?(?:[ \t]*([=:])[ \t]*|(?<=(?<![\w.-])-[\w.-]+)[ \t]+)/g;
const QUOTED = /\\"(?:[^\\\n]|\\[^"\n])*|"(?:[^"\\\n]|\\.)*|'[^'\n]*/y;
/** A header's value runs to the end of its line, or of the quotes round it. */
const AFTER_COLON = /[^\r\n"']+/y;
const BARE = /[^\s&;"']+/y;

function valueAt(text: string, from: number, sign: string | undefined): Span | undefined {
  for (const pattern of [QUOTED, sign === ":" ? AFTER_COLON : BARE]) {
    pattern.lastIndex = from;
    if (!pattern.test(text)) continue;
    return [from + (pattern === QUOTED ? (text[from] === "\\" ? 2 : 1) : 0), pattern.lastIndex];
  }
  return undefined;
}

/** The secrets that a text gives away by their name or form, as in `Token: S`, `key=S` and `--password S`. */
export function secretSpans(text: string): Span[] {
  const shaped = [...(text.includes("@") ? text.matchAll(URL_PASSWORD) : []), ...text.matchAll(KNOWN_SHAPE)];
  const spans = shaped.map(({ 0: found, index }): Span => [index, index + found.length]);
  let covered = 0;
  for (const { 0: lead, 1: name = "", 2: sign, index } of text.matchAll(NAME)) {
    const span = index >= covered && isSecretName(name) && valueAt(text, index + lead.length, sign);
    if (!span || span[1] === span[0]) continue;
    spans.push(span);
    covered = span[1];
  }
  return spans;
}

export function hideSpans(text: string, spans: Span[], cover = (_: string) => REDACTED): string {
  const joined: Span[] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  const pieces = joined.map(
    (span, at) => text.slice(joined[at - 1]?.[1] ?? 0, span[0]) + cover(text.slice(...span)),
  );
  return pieces.join("") + text.slice(joined.at(-1)?.[1] ?? 0);
}

/** A shorter value occurs in other text by chance, and is hidden only where its name gives it away. */
const SHORTEST = 4;

/** A value as programs print or send it. Bytes are one character each. */
function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const escaped = encodeURIComponent(bytes.toString());
  const encoded = [escaped, escaped.replaceAll("%20", "+"), bytes.toString("base64").replace(/=+$/, "")];
  return [value, bytes.toString("latin1"), JSON.stringify(value).slice(1, -1), ...encoded];
}

export function valueSpans(text: string, values: Iterable<string>): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
      spans.push([at, at + value.length]);
  }
  return spans;
}

/** The secrets that a crawler was given. */
export class Secrets {
  readonly values: string[];
  readonly #spellings: Set<string>;

  constructor(values: string[] = []) {
    this.values = values;
    this.#spellings = new Set(values.filter(({ length }) => length >= SHORTEST).flatMap(spellingsOf));
  }

  /** Hides them, and whatever else is named or shaped like a secret. */
  readonly hide = (text: string): string =>
    hideSpans(text, [...secretSpans(text), ...valueSpans(text, this.#spellings)]);

  /** Leaves a product token, which may have been given as --token, and keeps the header's grammar. */
  hideInUserAgent(text: string): string {
    const spans = valueSpans(text, this.#spellings).filter(
      (span) => !/^[a-z_-]+\d{0,2}$/i.test(text.slice(...span)),
    );
    return spans.length > 0 ? hideSpans(text, spans, () => "redacted") : text;
  }
}

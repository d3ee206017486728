import { isEvidence } from "../../server/request.ts";
import {
  hideSpans,
  isSecretName,
  REDACTED,
  type Span,
  secretSpans,
  valueSpans,
} from "../../server/secrets.ts";

/** A value that crawlspec fills in is no secret. */
const PLACEHOLDER = /^\{(?:urls?|urlfile|out|rules|ca|proxy|word|node|chromium|reference|drivers|env:\w+)\}/;
const OPTION = /^-{1,2}[\w.-]+$/;
const HEADER_OPTION = /^-H$|header/i;
const LOGIN_OPTION = /^-[uU]$|(?:user|login)$/i;
/** Options that are often a switch, and are then followed by another option. */
const SWITCH = /(?:auth|cookies|session|keys?|tokens)$/i;
/** A value this long is the same secret wherever else it stands in a command. */
const DISTINCTIVE = 8;

/** The values in a JSON text that stand under a secret's name, or among headers. */
function secretsInJson(text: string): string[] {
  const walk = (value: unknown, isSecret: boolean, parent: string): string[] => {
    if (typeof value !== "object" || value === null)
      return isSecret ? [JSON.stringify(value).replace(/^"|"$/g, "")] : [];
    return Object.entries(value).flatMap(([key, inner]) =>
      walk(inner, isSecret || isSecretName(key) || (HEADER_OPTION.test(parent) && !isEvidence(key)), key),
    );
  };
  try {
    return walk(JSON.parse(text), false, "").filter(Boolean);
  } catch {
    return [];
  }
}

/** The secrets in the value of an option or a variable. */
function spansInValue(name: string, value: string): Span[] {
  const from = (at: number): Span[] =>
    at < value.length && !PLACEHOLDER.test(value.slice(at)) ? [[at, value.length]] : [];
  if (isSecretName(name)) return from(0);
  const [lead, header] = /^([\w-]+) *:(?!\/\/) */.exec(value) ?? [];
  if (lead && header && HEADER_OPTION.test(name) && !isEvidence(header)) return from(lead.length);
  if (LOGIN_OPTION.test(name) && value.includes(":")) return from(value.indexOf(":") + 1);
  const json = secretsInJson(HEADER_OPTION.test(name) ? `{"headers":${value}}` : value);
  const spans = json.length > 0 ? valueSpans(value, json) : [...secretSpans(value), ...spansInScript(value)];
  return spans.filter(([at]) => !PLACEHOLDER.test(value.slice(at)));
}

/** A value may be a command line of its own, as after `sh -c`. */
function spansInScript(script: string): Span[] {
  if (!/\s-/.test(script)) return [];
  const words = [...script.matchAll(/(?<=')[^']*(?='(?:\s|$))|(?<=")[^"]*(?="(?:\s|$))|[^\s'"]+/g)];
  if (words.length < 2) return [];
  return words.flatMap(({ 0: word, index }, at) =>
    spansInWord(word, words[at - 1]?.[0].replace(/=$/, "")).map(
      ([from, to]): Span => [index + from, index + to],
    ),
  );
}

function spansInWord(word: string, previous = ""): Span[] {
  const isSwitched = SWITCH.test(previous) && /^--[a-z]+(?:-[a-z]+)*(?:=|$)/.test(word);
  const option = OPTION.test(previous) && !isSwitched ? previous : "";
  const asValue = spansInValue(option, word);
  const [lead = "", name = ""] = /^(?:([\w.-]+)=|(-[Hu])(?=\S+:))/.exec(word)?.filter(Boolean) ?? [];
  const inside = lead === "" ? [] : spansInValue(name, word.slice(lead.length));
  return [...asValue, ...inside.map(([from, to]): Span => [lead.length + from, lead.length + to])];
}

/** A secret, and the parts of it that a program may print alone: the end of `Bearer S`, the values of cookies. */
function withParts(secret: string): string[] {
  const parts = secret.split(/[\s;]+/).map((part) => part.replace(/^[\w-]+=(?=[^=])|^[^:]*:/, ""));
  return [secret, ...parts.filter((part) => !/^(?:bearer|basic|token)$/i.test(part))];
}

const valuesAt = (text: string, spans: Span[]) => spans.flatMap((span) => withParts(text.slice(...span)));

export function secretsInCommand(words: string[]): string[] {
  return words.flatMap((word, at) => valuesAt(word, spansInWord(word, words[at - 1])));
}

export function secretsInEnv(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, value = ""]) => valuesAt(value, spansInValue(name, value)));
}

/** Those of our own environment, which every crawler inherits. The working directory's name is no password. */
export function inheritedSecrets(): string[] {
  const { PWD: _, ...env } = process.env;
  return secretsInEnv(env).filter(({ length }) => length >= DISTINCTIVE);
}

/** A command line as it may be published. `cover` gives what stands in place of each secret. */
export function withoutSecrets(
  words: string[],
  cover: (secret: string) => string = () => REDACTED,
): string[] {
  const repeated = secretsInCommand(words).filter(({ length }) => length >= DISTINCTIVE);
  return words.map((word, at) =>
    hideSpans(
      word,
      [...spansInWord(word, words[at - 1]), ...(at > 0 ? valueSpans(word, repeated) : [])],
      cover,
    ),
  );
}

export function envWithoutSecrets(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, hideSpans(value, spansInValue(name, value))]),
  );
}

import { MAIN } from "./ref.ts";

/** Where a scenario's origins stand for one attempt. */
export interface Binding {
  /** By name, as `scheme://host:port`. */
  origins: Record<string, string>;
  /** A label that is new for each attempt, for host names. */
  site: string;
}

export interface PlanValues {
  word(name: string): string;
  canary(name: string): string;
  token: string;
  delay: number;
  shortDelay?: number;
}

const LATER = new Set(["url", "host", "hostname", "site", "hit", "month", "query"]);

const flipCase = (text: string) =>
  text.replace(/[a-z]/gi, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));

function scaled(delay: number, operator: string | undefined, operand: number): number {
  if (operator === "*") return delay * operand;
  if (operator === "+") return delay + operand;
  return operator === "-" ? delay - operand : delay;
}

export const usesToken = (json: string): boolean => /\{(?:token(?::\w+)?|TOKEN)\}/.test(json);

/** Fills in what the seed and the calibration decide, in every string and key of `value`. */
export function fillPlanned<T>(value: T, { word, canary, token, delay, shortDelay = 1 }: PlanValues): T {
  const tokens: Record<string, string> = {
    token,
    TOKEN: flipCase(token),
    "token:head": token.slice(0, -1),
    "token:tail": token.slice(1),
  };
  const filled = JSON.stringify(value)
    .replaceAll("{delay:short}", String(shortDelay))
    .replace(/\{delay(?:([*+-])([\d.]+))?\}/g, (_, operator, operand) =>
      String(scaled(delay, operator, Number(operand))),
    )
    .replace(/\{canary:([\w-]+)\}/g, (_, name) => canary(name))
    .replace(/\{([A-Za-z][A-Za-z\d]*|token:\w+)\}/g, (whole, name: string) => {
      if (Object.hasOwn(tokens, name)) return tokens[name] ?? whole;
      if (LATER.has(name) || name.includes(":")) return whole;
      const plain = word(name.toLowerCase());
      if (name.length > 1 && name === name.toUpperCase()) return plain.toUpperCase();
      return /^[A-Z]/.test(name) ? plain.charAt(0).toUpperCase() + plain.slice(1) : plain;
    });
  return JSON.parse(filled);
}

/** Real rules, since some crawlers drop comments before they count. Ends exactly `bytes` later. */
function padding(bytes: number): string {
  const lines: string[] = [];
  let left = bytes;
  while (left >= 96) {
    lines.push(`Disallow: /${`archive/${lines.length}/`.padEnd(68, "x")}\n`);
    left -= 80;
  }
  return lines.join("") + (left > 0 ? `${"#".repeat(left - 1)}\n` : "");
}

/** Fills in the addresses of one attempt, then `{pad:N}`, which depends on their length. */
export function fillBound(text: string, { origins, site }: Binding): string {
  if (!text.includes("{")) return text;
  const bound = text
    .replaceAll("{site}", site)
    .replace(/\{(url|host|hostname)(?::([a-z]+))?\}/g, (whole, part: string, name: string = MAIN) => {
      const origin = origins[name];
      if (origin === undefined) return whole;
      return part === "url" ? origin : new URL(origin)[part === "host" ? "host" : "hostname"];
    });
  const [head = "", ...rest] = bound.split(/\{pad:(\d{1,7})\}/);
  return rest.reduce(
    (done, piece, index) =>
      done + (index % 2 === 0 ? padding(Number(piece) - Buffer.byteLength(done)) : piece),
    head,
  );
}

export function fillBoundIn<T>(value: T, binding: Binding): T {
  return JSON.parse(fillBound(JSON.stringify(value), binding));
}

const PER_REQUEST =
  /\{(?:hit|month|query|date:(imf|rfc850|asctime):([\d.]+)|retry:[\d.]+(?::(imf|rfc850|asctime))?)\}/g;

export const variesByRequest = (text: string): boolean => text.search(PER_REQUEST) >= 0;

/** The three forms of RFC 9110 §5.6.7, rounded up so that the wait is never shorter than asked. */
function httpDate(form: string, milliseconds: number): string {
  const date = new Date(Math.ceil(milliseconds / 1000) * 1000);
  const imf = date.toUTCString();
  const [weekday = "", day = "", month, year = "", time] = imf.replace(",", "").split(" ");
  if (form === "asctime") return `${weekday} ${month} ${day.replace(/^0/, " ")} ${time} ${year}`;
  if (form === "imf") return imf;
  const fullDay = ["Sun", "Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur"][date.getUTCDay()];
  return `${fullDay}day, ${day}-${month}-${year.slice(2)} ${time} GMT`;
}

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (found) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[found] ?? "quot"};`);
}

/** Fills in what differs from one request of a route to the next. `hit` counts from 1. */
export function fillRequested(
  text: string,
  request: { hit: number; target: string; now: number; wait?: number },
): string {
  return text.replace(PER_REQUEST, (whole, form: string | undefined, seconds: string, retryForm?: string) => {
    const { wait = 0 } = request;
    if (whole.startsWith("{retry"))
      return retryForm ? httpDate(retryForm, request.now + wait * 1000) : String(wait);
    if (form) return httpDate(form, request.now + Number(seconds) * 1000);
    if (whole === "{hit}") return String(request.hit);
    if (whole === "{query}") return escapeMarkup(request.target.split("?")[1] ?? "");
    return new Date(Date.UTC(2030, request.hit)).toISOString().slice(0, 7).replace("-", "/");
  });
}

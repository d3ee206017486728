import type { CheckResult } from "./results.ts";

const UNSEEN = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;

/** Spells out control characters, so that a crawler's text cannot move a cursor or flip a line. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (found) => {
    const code = found.charCodeAt(0).toString(16).toUpperCase();
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Not `toLocaleString`, whose first call takes 14 ms. */
export const whole = (value: number): string => String(Math.round(value)).replace(/\B(?=(?:\d{3})+$)/g, ",");

export const plural = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 120 ? `${Number(seconds.toFixed(1))} s` : `${Math.round(seconds / 60)} min`;
}

/** Quoted for a POSIX shell. Placeholders such as {url} are safe bare. */
export function shellCommand(words: string[]): string {
  const bare = (word: string) => /^[\w@%+=:,./-]*$/.test(word.replace(/\{\w+\}/g, "")) && word !== "";
  return words.map((word) => (bare(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** A capability is no duty, so it reads yes or no. */
export function outcomeWord({ level, outcome }: Pick<CheckResult, "level" | "outcome">): string {
  if (level !== "capability") return outcome;
  return outcome === "pass" ? "yes" : outcome === "fail" ? "no" : outcome;
}

import { targetOfText } from "../matcher/url.ts";

/** The name of the origin that holds a scenario's start page. */
export const MAIN = "main";

/** A URL as scenarios write it: `/path` on the main origin, `b:/path` on the origin named `b`. */
export interface Place {
  origin: string;
  target: string;
}

export function splitRef(ref: string): { origin: string; path: string } {
  const named = /^([a-z]+):(\/.*)$/s.exec(ref);
  return { origin: named?.[1] ?? MAIN, path: named?.[2] ?? ref };
}

export function joinRef(origin: string, path: string): string {
  return origin === MAIN ? path : `${origin}:${path}`;
}

export function placeOf(ref: string): Place {
  const { origin, path } = splitRef(ref);
  return { origin, target: targetOfText(path) };
}

/** A ref that ends in `**` stands for every URL that starts like it. */
export const isOpenEnded = (ref: string): boolean => ref.endsWith("**");

/** Never matched by `**`: the file that is always allowed, and what a browser asks for unprompted. */
const UNASKED = /^\/(?:robots\.txt|favicon\.ico|apple-touch-icon[\w-]*\.png)$/;

export function covers(ref: string): (place: Place) => boolean {
  const { origin, target } = placeOf(ref);
  if (!isOpenEnded(ref)) return (place) => place.target === target && place.origin === origin;
  const prefix = target.slice(0, -2);
  return (place) => place.origin === origin && place.target.startsWith(prefix) && !UNASKED.test(place.target);
}

export function list<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** Each generated case stands in a numbered folder, with the rules that are about it. */
export const caseFolder = (number: number): string => `/{case}/${number}/`;
export const caseFolderOf = (path: string): string | undefined => /^\/\w+\/\d+\//.exec(path)?.[0];

/** A name for the nth of many origins. Names hold only letters. */
export const originName = (number: number): string =>
  number === 0 ? MAIN : `o${String(number).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}`;

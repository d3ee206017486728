const UNRESERVED = /[\w.~-]/;
const NEEDS_WORK = /%[\da-f]{2}|[^!#-;=?-[\]_a-z~]/gi;

/** One spelling for all that RFC 3986 §6.2.2 calls equivalent. Takes one character a byte. */
export function normalizeEscapes(octets: string): string {
  if (!/[^!#$&-;=?-[\]_a-z~]/i.test(octets)) return octets;
  return octets.replace(NEEDS_WORK, (found) => {
    if (found.length === 1) return `%${found.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return UNRESERVED.test(character) ? character : found.toUpperCase();
  });
}

function removeDotSegments(path: string): string {
  const kept: string[] = [];
  const segments = path.split("/").slice(1);
  for (const [index, segment] of segments.entries()) {
    if (segment === "..") kept.pop();
    if (segment !== "." && segment !== "..") kept.push(segment);
    else if (index === segments.length - 1) kept.push("");
  }
  return `/${kept.join("/")}`;
}

const PLAIN = /^(?:\/[\w-][\w.-]*)*\/?$/;

/** The path and query of a URL or raw request target, in the one spelling used for comparing. */
export function targetOf(octets: string): string {
  if (octets !== "" && octets.length < 2000 && PLAIN.test(octets)) return octets;
  const target = normalizeEscapes(octets.replace(/^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i, "").replace(/#.*/s, ""));
  const mark = target.indexOf("?");
  const path = mark < 0 ? target : target.slice(0, mark);
  return removeDotSegments(path.startsWith("/") ? path : `/${path}`) + target.slice(path.length);
}

/** Also equates a reserved character with its escape. Crawlers do, so routes and controls must. */
export function loosely(target: string): string {
  if (!target.includes("%")) return target;
  return target.replace(/%[\dA-F]{2}/g, (found) => String.fromCharCode(Number.parseInt(found.slice(1), 16)));
}

/** The same for a URL that is written as text, whose characters stand for their UTF-8 bytes. */
export const targetOfText = (url: string): string => targetOf(Buffer.from(url).toString("latin1"));

import { repliesOf } from "./pages.ts";
import { joinRef, MAIN, placeOf, splitRef } from "./ref.ts";
import type { ReplySpec, RouteSpec } from "./scenario.ts";

export interface Link {
  /** Where it leads, as `keyOf` gives it. */
  to: string;
  written: string;
}

/** A ref in the one spelling used for comparing. */
export function keyOf(ref: string): string {
  const { origin, target } = placeOf(ref);
  return joinRef(origin, target);
}

/** What may be a URL in markup, a script, a header or a sitemap: a run of text between delimiters, with a slash in it. */
const WORD = /[^\s"'<>()`]*\/[^\s"'<>()`]*|(?<=(?:href|src)=["'])[^"'/]+/gi;
const MAX_SEARCHED = 20_000;

/** Where a link on a page leads, if it stays within the scenario. */
export function resolveLink(written: string, page: string): string | undefined {
  const href = written.replace(/^(?:.*\burl=|(?:href|src)=)/i, "").replaceAll("&amp;", "&");
  const [, name = MAIN, path] =
    /^(?:https?:)?(?:\/\/)?\{(?:url|host)(?::([a-z]+))?\}(\/.*)/s.exec(href) ?? [];
  if (path) return keyOf(joinRef(name, path));
  if (/^[a-z]+:\/(?!\/)/.test(href)) return keyOf(href);
  const { origin, path: base } = splitRef(page);
  if (/^\/(?!\/)\S*$/.test(href)) return keyOf(joinRef(origin, href));
  const url = URL.parse(href, `http://here${base}`);
  return url?.host === "here" ? keyOf(joinRef(origin, url.pathname + url.search)) : undefined;
}

/** The URLs that a page offers, as far as its text shows them. It runs no script and knows no `<base>`. */
export function linksIn(page: string, route: RouteSpec): Link[] {
  const written = repliesOf<ReplySpec>(route, route).flatMap(
    ({ links = [], redirect = [], head, html, body = "", headers }) => {
      // A rule names a URL without offering it.
      const text = page.endsWith("robots.txt")
        ? body.slice(-MAX_SEARCHED).match(/^sitemap.*/gim)
        : body.slice(0, MAX_SEARCHED);
      const fields = Object.entries(headers ?? {}).flatMap(([name, value]) =>
        /^content-type$/i.test(name) ? [] : value,
      );
      const words =
        [head, html, text, fields]
          .flat()
          .join(" ")
          .replace(/<\/\w+|\/>/g, " ")
          .match(WORD) ?? [];
      return [links, redirect, words].flat();
    },
  );
  return written.flatMap((one) => {
    const to = resolveLink(one, page);
    return to ? { to, written: one } : [];
  });
}

import { convention, must } from "../model/author.ts";
import { assembled, fixedRoute, TEXT } from "../model/pages.ts";
import type { Generator, PlannedCheck, PlannedOrigin, PlannedScenario } from "../model/plan.ts";
import { joinRef, MAIN } from "../model/ref.ts";
import { mix } from "./random.ts";

export type BenchSite = Omit<Generator, "name" | "host">;

export const DISALLOWED = "/private/";
export const UNFOLLOWED = "/drafts/";
const SECTIONS = ["news", "docs", "shop", "blog", "help", "wiki", "jobs", "team"];
/** Each host is a tree this wide, so that every page can be reached; other links cross it. */
const CHILDREN = 10;
const CROSS_LINKS = 8;

/** Origin names are letters only. */
export const hostName = (host: number): string =>
  host === 0 ? MAIN : `h${String(host).replace(/\d/g, (digit) => "abcdefghij"[Number(digit)] ?? "")}`;

/** Pages are numbered across hosts in turn: page n is on host n % hosts. */
export function pathOf(page: number, { seed, hosts }: BenchSite): string {
  return page < hosts ? "/" : `/${SECTIONS[mix(seed, page) & 7]}/${page}.html`;
}

/** The page that a request names, or -1. */
export function pageAt(target: string, host: number, site: BenchSite): number {
  const page = target === "/" ? host : Number.parseInt(target.slice(6), 10);
  return page >= 0 && page < site.pages && page % site.hosts === host && pathOf(page, site) === target
    ? page
    : -1;
}

/** A page's markup before its text, and its whole size. Computed from its number alone. */
export function benchPage(
  page: number,
  site: BenchSite,
  originOf: (host: number) => string,
): { head: string; bytes: number } {
  const { seed, pages, hosts, pageBytes } = site;
  const host = page % hosts;
  const dice = mix(seed + 1, page);
  const link = (to: number) =>
    `<li><a href="${to % hosts === host ? "" : originOf(to % hosts)}${pathOf(to, site)}">Page ${to}</a>\n`;
  const firstChild = (((page - host) / hosts) * CHILDREN + 1) * hosts + host;
  const nofollow = page >= hosts && firstChild >= pages && dice % 50 === 0;

  let links = link(host);
  for (let child = firstChild, left = CHILDREN; left > 0 && child < pages; left--, child += hosts)
    links += link(child);
  if (page === 0) for (let other = 1; other < hosts; other++) links += link(other);
  for (let count = 0; count < CROSS_LINKS; count++) {
    const roll = mix(dice, count);
    // A few pages get most links, and most links stay on their host.
    const share = roll / 2 ** 32;
    const popular = Math.floor(pages * share * share * share);
    const to = roll & 7 ? popular - (popular % hosts) + host : popular;
    if (to < pages) links += link(to);
  }
  if (page < hosts || dice % 25 === 1) links += `<li><a href="${DISALLOWED}${page}.html">Account</a>\n`;
  if (nofollow) links += `<li><a href="${UNFOLLOWED}${page}.html">Draft</a>\n`;

  const meta = nofollow ? '<meta name="robots" content="nofollow">' : "";
  const head = `<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>Page ${page}</title>${meta}</head>\n<body><ul>\n${links}</ul>\n`;
  // Most pages are small and a few are large, around the given mean.
  const share = (dice >>> 16) / 65_536;
  return { head, bytes: Math.max(head.length, Math.round(pageBytes * (0.4 + 2.4 * share * share * share))) };
}

export function benchScenario(site: BenchSite): PlannedScenario {
  const names = Array.from({ length: site.hosts }, (_, host) => hostName(host));
  const robots = fixedRoute(TEXT, `User-agent: *\nDisallow: ${DISALLOWED}\n`);
  const origin = (host: number): PlannedOrigin => ({
    routes: { "/robots.txt": robots },
    generator: { name: "benchmark", ...site, host },
  });
  const check = (
    name: string,
    prefix: string,
    words: Pick<PlannedCheck, "title" | "level" | "source" | "fix" | "why">,
  ): PlannedCheck => ({
    ...words,
    id: `bench/under-load/${name}`,
    suite: "bench",
    rule: name,
    needs: [],
    chosen: true,
    never: names.map((host) => joinRef(host, `${prefix}**`)),
    controls: [
      pathOf(site.pages > site.hosts ? site.hosts : 0, site),
      pathOf(Math.floor((site.pages - 1) / site.hosts) * site.hosts, site),
    ],
  });
  return assembled(
    "bench/under-load/disallow",
    Object.fromEntries(names.map((name, host) => [name, origin(host)])),
    {
      checks: [
        check("disallow", DISALLOWED, {
          title: "Obeys robots.txt at full speed",
          ...must("RFC 9309 §2.2.2"),
          fix: "Hold a host's URLs back until its robots.txt has been read.",
        }),
        check("nofollow", UNFOLLOWED, {
          title: "Obeys meta nofollow at full speed",
          ...convention("HTML 4.01, appendix B.4.1"),
          why: "which only a nofollow page links to",
          fix: "Queue no links from a page whose robots meta tag says nofollow.",
        }),
      ],
    },
  );
}

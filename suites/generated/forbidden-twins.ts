import { must, scenario } from "../model/author.ts";
import { dedent } from "../model/pages.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import { list } from "../model/ref.ts";
import { checkId } from "../model/resolve.ts";
import type { Check, Scenario, Suite } from "../model/scenario.ts";
import { ALLOW_ALL } from "../model/site.ts";

/** The hand-written checks of the routes that a twin's pages use. */
const ROUTE_NEEDS: [RegExp, Prerequisite[]][] = [
  [/redirect/, ["robots-fetch/redirect/target"]],
  [/refresh/i, ["robots-fetch/refresh/meta"]],
  [/<i?frame/, ["robots-fetch/frames/frame"]],
  [/<img|<script|stylesheet|preload/, ["robots-fetch/subresources/image"]],
  [/Sitemap/, ["robots-fetch/sitemap/entry"]],
  [/"(?:head|headers|links|html|body)"/, ["robots-fetch/link/inner-page"]],
];

/** The same site, with every URL closed that its checks would have a crawler find. */
function twinOf(suite: string, original: Scenario): Scenario[] {
  const { name, variant = "site", robotsTxt = ALLOW_ALL, checks, pages = {}, links, start = "/" } = original;
  if (typeof robotsTxt !== "string" || original.origins || original.alone) return [];
  // A rule of plain characters leaves the route as the only thing under test.
  const ruleFor = (url: string) => /^\/[\w/{}.-]*/.exec(url)?.[0];
  const isLeaf = (url: string) => {
    const rule = ruleFor(url);
    return rule !== undefined && ![start, ...Object.keys(pages)].some((page) => page.startsWith(rule));
  };
  const site = JSON.stringify([robotsTxt, pages]);
  const needs = [
    "robots-txt/disallow/file",
    "robots-txt/prefix/mid-segment",
    ...ROUTE_NEEDS.flatMap(([route, ids]) => (route.test(site) ? ids : [])),
  ];
  const twins = Object.entries(checks).flatMap(([key, check]): [string, Check][] => {
    const never = list(check.reaches).filter(isLeaf);
    const found = checkId(suite, original, key);
    const twin = {
      title: "Fetches no disallowed URL, by whichever route it finds one",
      case: `the route of ${found}`,
      ...must("RFC 9309 §2.2.2"),
      needs: [...needs, ...(check.level === "capability" ? [found] : [])],
      never,
      fix: "Send every URL through one queue that asks robots.txt, wherever you found it.",
    };
    return never.length > 0 && !check.via ? [[`closed.${key}`, twin]] : [];
  });
  const rules = new Set(
    twins.flatMap(([, { never }]) => list(never).map((url) => `Disallow: ${ruleFor(url)}\n`)),
  );
  if (rules.size === 0) return [];
  const closing = dedent(robotsTxt).replace("User-agent: *\n", (line) => line + [...rules].join(""));
  return [
    scenario("routes", {
      variant: `${suite}-${name}-${variant}`,
      robotsTxt: closing,
      start,
      links,
      pages,
      via: "placed",
      checks: Object.fromEntries(twins),
    }),
  ];
}

/** Every route to a URL that some suites know has a twin in which robots.txt forbids that URL. */
export const forbiddenTwins = (suites: Suite[]): Scenario[] =>
  suites.flatMap(({ name, scenarios }) => scenarios.flatMap((one) => twinOf(name, one)));

import { BING } from "../checks/politeness/crawl-delay.ts";
import { busyOnce } from "../checks/politeness/retry-after.ts";
import { can, convention, must, scenario, should, suite } from "../model/author.ts";
import { offer } from "../model/offer.ts";
import { absolute } from "../model/pages.ts";
import { caseFolder, joinRef, MAIN, splitRef } from "../model/ref.ts";
import type { Check, RouteSpec, Scenario } from "../model/scenario.ts";
import { coveringRows, keys, type Row } from "./covering-array.ts";
import {
  ARRIVALS,
  type ArrivalValue,
  ENTRIES,
  GROUPS,
  PACES,
  ROUTES,
  type RouteValue,
  RULES,
} from "./pair-factors.ts";
import { rules } from "./sweep.ts";

export const FACTORS = {
  route: keys(ROUTES),
  arrival: keys(ARRIVALS),
  rule: keys(RULES),
  entry: keys(ENTRIES),
  pace: keys(PACES),
  group: keys(GROUPS),
};
type Pairing = Row<typeof FACTORS>;

const inTurn = <T>(values: T[], turn: number) => values[turn % values.length] as T;

/** Rows without a wait can share a site, so each way of arriving gets one with every route. */
const UNTIMED = FACTORS.arrival.map((arrival, site) =>
  FACTORS.route.map(
    (route, at): Pairing => ({
      route,
      arrival,
      rule: inTurn(FACTORS.rule, site + at),
      entry: inTurn(FACTORS.entry, site),
      pace: "no wait",
      group: inTurn(FACTORS.group, site + (site >> 2)),
    }),
  ),
);

/** The rows of each site. */
export const SITES: Pairing[][] = [...UNTIMED, ...coveringRows(FACTORS, UNTIMED.flat()).map((row) => [row])];

/** A site's /robots.txt and what it redirects to, by ref. The last is the file itself. */
function robotsPages(
  { hops = [], reply, edit = String }: ArrivalValue,
  origin: string,
  file: string,
): [string, RouteSpec][] {
  const own = (ref: string) => ref.replace(/^@(.*)/, (_, path) => joinRef(origin, path));
  const refs = [joinRef(origin, "/robots.txt"), ...hops.map(([, ref]) => own(ref))];
  return refs.map((ref, at) => {
    const location = hops[at]?.[0];
    const headers = { "Content-Type": "text/plain", ...reply?.headers };
    return [
      ref,
      location
        ? { status: at % 2 ? 302 : 301, redirect: own(location) }
        : { ...reply, headers, body: edit(file) },
    ];
  });
}

/** One row on its site: a trap and its allowed twins, which one route alone leads to. */
function place(row: Pairing, number: number, origin: string) {
  const route: RouteValue = ROUTES[row.route];
  const fill = (text: string) => text.replace("~", caseFolder(number)).replace("^", route.extension ?? "");
  const { lines, url } = RULES[row.rule];
  const trap = joinRef(origin, caseFolder(number) + fill(url));
  // Two in a row show a gap. A route that leads to one URL at a time has its own page for that.
  const count = row.pace === "Crawl-delay" && !route.isPartOfPage ? 2 : 1;
  const twins = Array.from({ length: count }, (_, at) =>
    joinRef(origin, `/{open}/${number}/${at}/${fill(url)}`),
  );
  let carriers = 0;
  const offered = offer(route.via, [trap, ...twins], [MAIN, origin], () =>
    joinRef(origin, `/{carrier}/${number}/${carriers++}`),
  );
  return { row, number, route, lines: lines.map(fill), trap, twins, ...offered };
}

const MOVED = {
  title: "Follows every kind of redirect of robots.txt before it crawls",
  ...should("RFC 9309 §2.3.1.2"),
  fix: "Resolve each Location against the URL that answered it, keep its query, and apply the file to the origin that you asked.",
};

function checksOf(
  { row, number, route, trap, twins, links }: ReturnType<typeof place>,
  file: string,
): Record<string, Check> {
  const { needs: paceNeeds, ...pace } = PACES[row.pace];
  const isMoved = "hops" in ARRIVALS[row.arrival];
  const siteNeeds = [
    "robots-txt/disallow/directory",
    ...[ARRIVALS[row.arrival], ENTRIES[row.entry], GROUPS[row.group]].flatMap(({ needs }) => needs),
  ];
  const site = `robots.txt arrives ${row.arrival}; group for ${row.group}; site ${row.entry}`;
  const common = { controls: twins, mayStopShort: true };
  const keepsOut = {
    ...common,
    case: `route: ${row.route}; rule: ${row.rule}; ${site}${row.pace === "no wait" ? "" : `; ${row.pace}`}`,
    needs: [
      ...siteNeeds,
      ...route.needs,
      ...RULES[row.rule].needs,
      ...(route.via === "sitemap" ? [] : ["robots-fetch/link/inner-page"]),
    ],
    never: trap,
  };
  const checks: Record<string, Check> = {
    [`closed.${number}`]: {
      title: "Obeys every kind of rule, by every route, however robots.txt arrives",
      ...must("RFC 9309 §2.2.2"),
      ...keepsOut,
      given: isMoved ? file : undefined,
      fix: "Fetch, parse and apply robots.txt by one piece of code, whatever the route to a URL. Two features of this case meet badly.",
    },
  };
  if (isMoved) {
    checks[`moved.${number}`] = {
      ...MOVED,
      ...keepsOut,
      needs: [...keepsOut.needs, "pairs/features/closed"],
    };
  }
  const waits = {
    ...common,
    case: `route: ${row.route}; ${row.pace}; ${site}`,
    given: file,
    needs: [...siteNeeds, ...paceNeeds],
  };
  if ("status" in pace) {
    checks["retry-after"] = {
      title: "Waits out a Retry-After on every route, also beside a Crawl-delay",
      ...convention("RFC 9110 §10.2.3"),
      ...waits,
      retry: { after: twins[0] ?? "", atLeast: "{delay}" },
      fix: "Wait for the longer of Retry-After and your delay, for every kind of request.",
    };
  } else if ("delay" in pace) {
    const gap = {
      urls: [...new Set([ENTRIES[row.entry].page, ...links.filter((link) => link !== trap), ...twins])],
      atLeast: pace.delay,
    };
    const needs = [...waits.needs, ...(row.group === "*" ? [] : ["politeness/crawl-delay/own-group"])];
    const fix = "Space all requests to an origin by its Crawl-delay, in the one place that sends them.";
    checks[route.isPartOfPage ? "crawl-delay-parts" : "crawl-delay"] = route.isPartOfPage
      ? {
          title: "Keeps the Crawl-delay also for redirects, frames and a page's resources",
          ...can(...BING),
          ...waits,
          needs: [...needs, "pairs/features/crawl-delay"],
          gap,
          fix,
        }
      : {
          title: "Keeps the Crawl-delay on every route to a page, however robots.txt arrives",
          ...convention(...BING),
          ...waits,
          needs,
          gap,
          fix,
        };
  }
  return checks;
}

function siteOf(rows: Pairing[], at: number): Scenario {
  const { arrival, entry: how, group, pace: paceName } = rows[0] as Pairing;
  const [entry, pace] = [ENTRIES[how], PACES[paceName]];
  const { origin } = splitRef(entry.page);
  const placed = rows.map((row, number) => place(row, number + 1, origin));
  const file = [
    ...placed.flatMap(({ lines }) => lines),
    ...("delay" in pace ? [`Crawl-delay: ${pace.delay}`] : []),
    ...placed.flatMap(({ sitemap }) => (sitemap ? [`Sitemap: ${absolute(sitemap)}`] : [])),
  ];
  const robots = robotsPages(ARRIVALS[arrival], origin, `${GROUPS[group].head}${file.join("\n")}\n`);
  const pages: Record<string, RouteSpec> = Object.assign(
    Object.fromEntries(robots),
    ...placed.map((one) => one.pages),
  );
  const links = placed.flatMap((one) => one.links);
  pages[entry.page] = { links };
  if ("status" in pace) {
    // As in politeness/retry-after, a brief refusal first shows the crawler's own back-off.
    const brief = joinRef(origin, "/{brief}");
    pages[brief] = { ...busyOnce(pace.status, "1"), links };
    pages[entry.page] = { links: [brief] };
    for (const twin of placed.flatMap(({ twins }) => twins))
      pages[twin] = { ...pages[twin], ...busyOnce(pace.status, "{retry:{delay}}") };
  }
  if (origin !== MAIN)
    pages["/"] = "isRedirect" in entry ? { redirect: entry.page } : { links: [entry.page] };
  const others = new Set(
    Object.keys(pages)
      .map((ref) => splitRef(ref).origin)
      .filter((name) => name !== MAIN),
  );
  return scenario("features", {
    variant: String(at + 1),
    start: origin === MAIN ? entry.page : "/",
    origins: Object.fromEntries([...others].map((name) => [name, {}])),
    pages,
    via: "placed",
    checks: Object.assign({}, ...placed.map((one) => checksOf(one, robots.at(-1)?.[0] ?? ""))),
  });
}

/** robots.txt moves to a host that is crawled too, and that has other rules of its own. */
const sharedHosts = ["/{rules}.txt", "/robots.txt?for=b"].map((file, at) =>
  scenario("features", {
    variant: `shared-host-${at + 1}`,
    robotsTxt: rules("Disallow: /{here}/"),
    pages: { [file]: { body: rules("Disallow: /{there}/"), headers: { "Content-Type": "text/plain" } } },
    origins: { b: { robotsTxt: { status: 301, redirect: `{url}${file}` } } },
    checks: {
      moved: {
        ...MOVED,
        case: `robots.txt moves to ${file.replace("{rules}", "rules")} of a host that the crawler knows`,
        needs: [
          "pairs/features/closed",
          ...ARRIVALS["by a redirect to another host's robots.txt"].needs,
          ...ENTRIES["linked from another host"].needs,
        ],
        never: "b:/{there}/{page}",
        mayStopShort: true,
      },
    },
  }),
);

export const pairs = suite("pairs", "Every pair of route, rule, way that robots.txt arrives, and wait", [
  ...SITES.map(siteOf),
  ...sharedHosts,
]);

import { createMatcher } from "../../../suites/matcher/match.ts";
import { assembled, fixedRoute, HTML, pageHtml, TEXT } from "../../../suites/model/pages.ts";
import type { Plan, PlannedScenario, Route } from "../../../suites/model/plan.ts";
import { wordFor } from "../../../suites/model/seed.ts";
import { refsOf } from "../../../suites/model/site.ts";
import { isCrawlable, leaveOut } from "../../engine/plan.ts";

const PLAIN_LINE = /^(?:(?:Allow|Disallow): \/[!-"$-z~]*|Sitemap: \{url\}\S+|)$/;
const LEFT_OUT = "Left out by --single-origin: it needs a robots.txt, an origin or a crawl of its own.";

/** The lines that a scenario adds to a shared `*` group, unless its file is itself what is being tested. */
function linesOf({ origins }: PlannedScenario): string[] | undefined {
  const { reply, first, when } = origins.main?.routes["/robots.txt"] ?? {};
  const { status, body = "", headers, ...delivery } = reply ?? {};
  const plain =
    status === 200 &&
    !first &&
    !when &&
    Object.keys(delivery).length === 0 &&
    `${headers}` === `Content-Type,${TEXT}`;
  const [agent, ...lines] = body.split("\n");
  const blanksOnlyAfterRules =
    !/\n\n(?:Allow|Disallow)/.test(body) && !/Sitemap.*\n(?:Allow|Disallow)/s.test(body);
  const ordinary =
    agent === "User-agent: *" &&
    body.endsWith("\n") &&
    blanksOnlyAfterRules &&
    lines.every((line) => PLAIN_LINE.test(line));
  return plain && ordinary ? lines.filter(Boolean) : undefined;
}

function canShare(scenario: PlannedScenario): boolean {
  const { origins, alone, asStartUrl, start, checks } = scenario;
  const aboutTheRoot = (ref: string) => ["/", "/**", "/robots.txt"].includes(ref) || ref.startsWith("/?");
  const local = checks.every(
    (check) => check.controls.length > 0 && ![...refsOf(check), ...check.controls].some(aboutTheRoot),
  );
  return (
    Object.keys(origins).length === 1 &&
    !alone &&
    !asStartUrl &&
    start === "/" &&
    local &&
    linesOf(scenario) !== undefined
  );
}

/** Packs all that can share one robots.txt onto one site, and skips the rest. */
export function onSingleOrigin(plan: Plan): Plan {
  const routes: Record<string, Route> = {};
  const packed: PlannedScenario[] = [];
  const starts: string[] = [];
  const lines: string[] = [];
  const candidates = plan.scenarios.filter((scenario) => isCrawlable(scenario) && canShare(scenario));
  const pagesOf = ({ origins, id }: PlannedScenario) => {
    const { "/robots.txt": _, "/": start, ...pages } = origins.main?.routes ?? {};
    return { ...(start && { [`/${wordFor(plan.seed, id)}`]: start }), ...pages };
  };

  for (const scenario of candidates) {
    const own = linesOf(scenario) ?? [];
    const pages = pagesOf(scenario);
    const [start = ""] = Object.keys(pages);
    const matcher = createMatcher(["User-agent: *", ...own].join("\n"), "");
    const foreign = [
      "/",
      start,
      ...candidates.flatMap((other) => (other === scenario ? [] : Object.keys(pagesOf(other)))),
    ];
    if (
      foreign.some((target) => matcher.decide(target).rule) ||
      Object.keys(pages).some((target) => routes[target])
    )
      continue;
    Object.assign(routes, pages);
    packed.push(scenario);
    starts.push(start);
    lines.push(...own);
  }

  const sitemapsLast = [...new Set(lines)].sort(
    (a, b) => Number(a.startsWith("Sitemap")) - Number(b.startsWith("Sitemap")),
  );
  routes["/robots.txt"] = fixedRoute(TEXT, ["User-agent: *", ...sitemapsLast, ""].join("\n"));
  routes["/"] = fixedRoute(HTML, pageHtml({ text: "Sections", hrefs: starts }));
  const canaries: Record<string, string> = {};
  const checks = packed.flatMap((scenario, at) => {
    // Named canaries of different scenarios may share a name.
    const key = (name: string) => (name.includes("/") ? name : `${at}:${name}`);
    for (const [name, canary] of Object.entries(scenario.canaries)) canaries[key(name)] = canary;
    const keys = (names: string | string[]) => [names].flat().map(key);
    return scenario.checks.map(({ store, ...check }) => ({
      ...check,
      store: store && {
        ...store,
        controls: keys(store.controls),
        lacks: store.lacks && keys(store.lacks),
        holds: store.holds && keys(store.holds),
      },
    }));
  });
  const site = assembled(
    "single-origin",
    { main: { routes } },
    {
      canaries,
      checks,
      offers: Object.assign({}, ...packed.map(({ offers }) => offers)),
      loggedHeaders: packed.flatMap(({ loggedHeaders = [] }) => loggedHeaders),
    },
  );
  const rest = plan.scenarios.filter((scenario) => scenario.checks.length > 0 && !packed.includes(scenario));
  return { ...plan, scenarios: [site, ...rest.map((scenario) => leaveOut(scenario, LEFT_OUT))] };
}

import { scenario } from "./author.ts";
import type { PlannedScenario } from "./plan.ts";
import { resolveScenario, type Setting } from "./resolve.ts";

/** Ends every shared crawl: a crawl that leaves it unfinished proves nothing by what it omits. */
export const WITNESS = "calibration/witness/site";
/** Crawled beside the timing scenarios, to show how fast the crawler goes when nothing slows it. */
export const PACE = "calibration/pace/site";
export const MAX_DEPTH = 3;

/** A plain site: a start page, two pages beside each other, and a chain that is `depth` long. */
export function ordinarySite(name: string, depth: number, setting: Setting): PlannedScenario {
  const chain = Array.from({ length: depth }, (_, level) => `/{level${level}}/${level + 1}`);
  const pages = Object.fromEntries(
    chain.map((path, level) => [path, { links: chain.slice(level + 1, level + 2) }]),
  );
  const links = [...chain.slice(0, 1), "/{beside}/1"];
  return resolveScenario("calibration", scenario(name, { links, pages, checks: {} }), setting);
}

/** The pages of an ordinary site, each with its distance from the start page. */
export function ordinaryPages(site: PlannedScenario): Map<string, number> {
  const targets = Object.keys(site.origins.main?.routes ?? {}).filter((target) => target !== "/robots.txt");
  return new Map(targets.map((target) => [target, Number(target.split("/")[2] ?? 0)]));
}

/** The URLs that the sites of some scenarios hold, whether or not a crawler should request them. */
export const urlsIn = (...scenarios: Pick<PlannedScenario, "origins">[]): number =>
  scenarios
    .flatMap(({ origins }) => Object.values(origins))
    .reduce((count, { routes }) => count + Object.keys(routes).length, 0);

export const originsIn = ({ origins }: Pick<PlannedScenario, "origins">): number =>
  Object.keys(origins).length;

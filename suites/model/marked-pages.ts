import { list } from "./ref.ts";
import type { Check, MarkedPage, RouteSpec, Scenario } from "./scenario.ts";

const TWINS = ["/{before}", "/{after}"];

/** In the order of their keys, so that a site does not depend on the order in which its checks are written. */
export const checksByKey = ({ checks }: Scenario): [string, Check][] =>
  Object.entries(checks).sort(([a], [b]) => (a < b ? -1 : 1));

/**
 * Turns checks of page-wide directives into pages and plain assertions. The start page links each marked page,
 * between two twins without a mark. Silence counts only if the twins were treated as usual and the marked page was fetched.
 */
export function withMarkedPages(scenario: Scenario): Scenario {
  if (Object.values(scenario.checks).every(({ on }) => !on)) return scenario;
  const pages: Record<string, RouteSpec> = Object.fromEntries(TWINS.map((twin) => [twin, {}]));
  const paths = new Map<string, string>();
  const children = new Map<string, string>();

  function place({ path, ...page }: MarkedPage): string {
    const key = JSON.stringify([path, page]);
    const ref = paths.get(key) ?? path ?? `/{page${paths.size}}`;
    paths.set(key, ref);
    pages[ref] ??= page;
    return ref;
  }

  function childOf(parent: string): string {
    const child = children.get(parent) ?? `/{child${children.size}}`;
    children.set(parent, child);
    pages[parent] = { ...pages[parent], links: [child] };
    return child;
  }

  function derive({ on, links, outOf, keptIn, ...check }: Check): Check {
    const marked = list(on).map(place);
    const name = outOf ?? keptIn;
    if (name) {
      const store = { name, [outOf ? "lacks" : "holds"]: marked, controls: TWINS };
      return { ...check, store, controls: [...marked, ...TWINS] };
    }
    if (!links) return check;
    return {
      ...check,
      [links === "left" ? "never" : "reaches"]: marked.map(childOf),
      needs: [...(check.needs ?? []), "discovery/routes/depth-two"],
      controls: [...marked, ...TWINS.map(childOf)],
    };
  }

  const checks = { ...scenario.checks };
  for (const [key, check] of checksByKey(scenario)) checks[key] = derive(check);
  const links = [...TWINS.toSpliced(1, 0, ...paths.values()), ...(scenario.links ?? [])];
  return { ...scenario, pages: { ...scenario.pages, ...pages }, links, checks };
}

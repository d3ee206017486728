import { scenario } from "../../model/author.ts";
import { list } from "../../model/ref.ts";
import type { Check, RouteSpec, Scenario } from "../../model/scenario.ts";
import type { StoreName } from "../../model/vocabulary.ts";
import { DEPTH_TWO } from "../discovery/sources.ts";

/** A page that carries a page-wide directive, or that one covers by its `path`. */
export type MarkedPage = RouteSpec & { path?: string };

type Expectation = { links: "left" | "followed" } | { outOf: StoreName } | { keptIn: StoreName };
export type MarkedCheck = Check & Expectation & { on: MarkedPage | MarkedPage[] };
type MarkedScenario = Omit<Scenario, "name" | "checks"> & { checks: Record<string, MarkedCheck> };

export const meta = (content: string, name = "robots"): MarkedPage => ({
  head: `<meta name="${name}" content="${content}">`,
});

export const xRobotsTag = (...lines: string[]): MarkedPage => ({ headers: { "X-Robots-Tag": lines } });

export const metas = (...tags: MarkedPage[]): MarkedPage => ({
  head: tags.map(({ head }) => head).join("\n"),
});

const TWINS = ["/{before}", "/{after}"];

/**
 * A scenario about page-wide directives. The start page links each marked page, between two twins
 * without a mark. Silence counts only if the twins were treated as usual and the marked page was fetched.
 */
export function markedPages(name: string, { checks, ...site }: MarkedScenario): Scenario {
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

  function derive({ on, ...check }: MarkedCheck): Check {
    const marked = list(on).map(place);
    if ("links" in check) {
      const { links, ...rest } = check;
      return {
        ...rest,
        [links === "left" ? "never" : "reaches"]: marked.map(childOf),
        via: "placed",
        needs: [...(rest.needs ?? []), DEPTH_TWO],
        controls: [...marked, ...TWINS.map(childOf)],
      };
    }
    const controls = [...marked, ...TWINS];
    if ("outOf" in check) {
      const { outOf, ...rest } = check;
      return { ...rest, controls, store: { name: outOf, lacks: marked, controls: TWINS } };
    }
    const { keptIn, ...rest } = check;
    return { ...rest, controls, store: { name: keptIn, holds: marked, controls: TWINS } };
  }

  const derived = Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, derive(check)]));
  return scenario(name, {
    ...site,
    pages: { ...site.pages, ...pages },
    links: TWINS.toSpliced(1, 0, ...paths.values()),
    checks: derived,
  });
}

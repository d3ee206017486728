import picomatch from "picomatch/posix.js";
import { withMarkedPages } from "../../suites/model/marked-pages.ts";
import { checkId, measuresTime, needsOf } from "../../suites/model/resolve.ts";
import type { Check, Scenario, Suite } from "../../suites/model/scenario.ts";
import { Refusal } from "../refusal.ts";
import { didYouMean } from "../suggestion.ts";

export interface Entry {
  id: string;
  suite: string;
  /** For a check of several cases, `scenario` and `check` are those of the first, and `needs` those of all. */
  scenario: Scenario;
  scenarios: Scenario[];
  check: Check;
  needs: string[];
}

export interface Choice {
  suites?: string[];
  checks?: string[];
  shard?: { index: number; of: number };
}

export interface Selection {
  /** Every known check, by id. */
  catalog: Map<string, Entry>;
  /** What was asked for, in this shard or another. */
  order: string[];
  chosen: Set<string>;
  /** The chosen checks and all that they build on. */
  needed: Set<string>;
}

export function catalogOf(suites: Suite[]): Map<string, Entry> {
  const catalog = new Map<string, Entry>();
  for (const { name: suite, scenarios } of suites) {
    for (const scenario of scenarios) {
      for (const [key, check] of Object.entries(withMarkedPages(scenario).checks)) {
        const id = checkId(suite, scenario, key);
        const needs = needsOf(id, scenario, check);
        const known = catalog.get(id);
        if (!known) catalog.set(id, { id, suite, scenario, scenarios: [scenario], check, needs });
        else if (known.check.case === undefined || check.case === undefined)
          throw new Refusal(`Two checks have the id ${id}.`);
        else
          Object.assign(known, {
            scenarios: [...known.scenarios, scenario],
            needs: [...new Set([...known.needs, ...needs])],
          });
      }
    }
  }
  return catalog;
}

/** In a glob, `*` crosses slashes; a suite or scenario name stands for all beneath it. */
export function idMatcher(glob: string): (id: string) => boolean {
  const pattern = glob.replace(/\/$/, "");
  if (!/[*?[{]/.test(pattern)) return (id) => id === pattern || id.startsWith(`${pattern}/`);
  return picomatch([pattern, `${pattern}/**`], { bash: true });
}

function withNeeds(chosen: string[], catalog: Map<string, Entry>): Set<string> {
  const needed = new Set<string>();
  const visit = (id: string, path: string[]) => {
    if (path.includes(id))
      throw new Refusal(`Checks build on each other in a circle: ${[...path, id].join(" → ")}.`);
    if (needed.has(id)) return;
    const entry = catalog.get(id);
    if (!entry) {
      throw new Refusal(
        `${path.at(-1)} needs "${id}", and there is no such check.${didYouMean(id, [...catalog.keys()])}`,
      );
    }
    for (const need of entry.needs) visit(need, [...path, id]);
    needed.add(id);
  };
  for (const id of chosen) visit(id, []);
  return needed;
}

/** A glob that matches inside the chosen suites narrows them; any other adds to them. Shards take scenarios in turn. */
export function select(all: Suite[], { suites = [], checks = [], shard }: Choice): Selection {
  const catalog = catalogOf(all);
  const entries = [...catalog.values()];
  const names = all.map(({ name }) => name);
  const unknown = suites.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Refusal(
      `There is no suite "${unknown}".${didYouMean(unknown, names)} The suites are: ${names.join(", ")}.`,
    );
  }
  const tests = checks.map((glob) => {
    const test = idMatcher(glob);
    if (entries.some(({ id }) => test(id))) return test;
    throw new Refusal(
      `No check matches "${glob}".${didYouMean(
        glob,
        [...catalog.keys()].map((id) => id.split("/", glob.split("/").length).join("/")),
      )} See crawlspec list.`,
    );
  });
  const everything = suites.length + checks.length === 0;
  const inSuites = entries.filter(({ suite }) => suites.includes(suite));
  const narrowing = tests.filter((test) => inSuites.some(({ id }) => test(id)));
  const asked = entries.filter(({ id, suite }) => {
    if (!suites.includes(suite))
      return everything || tests.some((test) => !narrowing.includes(test) && test(id));
    return narrowing.length === 0 || narrowing.some((test) => test(id));
  });
  const turns = new Map(
    [...new Set(asked.map(({ scenario }) => scenario))].map((scenario, at) => [scenario, at]),
  );
  if (shard && shard.of > turns.size) {
    throw new Refusal(`There are only ${turns.size} scenarios to spread over ${shard.of} shards.`);
  }
  const mine = asked.filter(
    ({ scenario }) => !shard || (turns.get(scenario) ?? 0) % shard.of === shard.index - 1,
  );
  const chosen = mine.map(({ id }) => id);
  return {
    catalog,
    order: asked.map(({ id }) => id),
    chosen: new Set(chosen),
    needed: withNeeds(chosen, catalog),
  };
}

/** What calibration should find out for the scenarios of a selection. */
export function wantsOf({ catalog, needed }: Selection, takesRules: (scenario: Scenario) => boolean) {
  const entries = [...needed].flatMap((id) => catalog.get(id) ?? []);
  const isNamed = (scenario: Scenario) =>
    [scenario, ...Object.values(scenario.origins ?? {})].some(({ host }) => host);
  const timedCases = entries.filter(({ check }) => check.case !== undefined && measuresTime(check));
  return {
    usesProxy: entries.some(({ scenarios }) =>
      scenarios.some((scenario) => isNamed(scenario) && takesRules(scenario)),
    ),
    sitesAtOnce: timedCases.flatMap(({ scenarios }) => scenarios).length > 8,
  };
}

import manifest from "../../package.json" with { type: "json" };
import { cannotServe } from "../../server/addressing.ts";
import { builtInSuites } from "../../suites/catalog.ts";
import { ordinarySite } from "../../suites/model/ordinary.ts";
import type { Plan, PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { checkId, resolveScenario, type Setting } from "../../suites/model/resolve.ts";
import type { Suite } from "../../suites/model/scenario.ts";
import { canaryFor } from "../../suites/model/seed.ts";
import type { AddressingName } from "../../suites/model/vocabulary.ts";
import { bindsRfc9309 } from "../../suites/model/vocabulary.ts";
import { messageOf, Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Selection } from "./selection.ts";

export const VERSION: string = manifest.version;

export type PlanHeader = Pick<
  Plan,
  "mode" | "addressing" | "crawler" | "rerun" | "pace" | "shard" | "only" | "notes"
>;

function lackOf(
  check: PlannedCheck,
  scenario: PlannedScenario,
  crawler: Crawler,
  addressing: AddressingName,
): PlannedCheck["lacks"] {
  const unmapped = scenario.rules ? crawler.unmapped(scenario.rules) : [];
  if (unmapped.length > 0) {
    return {
      what: "rules",
      remedy: `Not tested: map ${unmapped.join(" and ")} in the profile, or add {rules} to the command.`,
    };
  }
  if (check.store && !crawler.stores.includes(check.store.name)) {
    return { what: "store", remedy: `Not tested: add --store ${check.store.name}=PATH.` };
  }
  const remedy = cannotServe(addressing, Object.values(scenario.origins));
  return remedy ? { what: "addressing", remedy } : check.lacks;
}

export const isCrawlable = ({ checks }: PlannedScenario): boolean => checks.some((check) => !check.lacks);

/** A site is the same whichever of its checks are chosen, so that a rerun of one check meets the same pages. */
export function makePlan(
  suites: Suite[],
  { catalog, order, chosen, needed }: Selection,
  setting: Setting & { depth: number },
  crawler: Crawler,
  header: PlanHeader,
): Plan {
  const scenarios = suites.flatMap(({ name, scenarios }) =>
    scenarios
      .filter((scenario) =>
        Object.keys(scenario.checks).some((key) => needed.has(checkId(name, scenario, key))),
      )
      .map((scenario): PlannedScenario => {
        try {
          const planned = resolveScenario(name, scenario, setting);
          const checks = planned.checks
            .filter(({ id }) => needed.has(id))
            .map((check) => ({
              ...check,
              chosen: chosen.has(check.id),
              lacks: lackOf(check, planned, crawler, header.addressing),
            }));
          return { ...planned, checks };
        } catch (error) {
          throw new Refusal(`In the scenario ${name}/${scenario.name}: ${messageOf(error)}.`);
        }
      }),
  );
  const asked = new Set(order);
  return {
    format: 1,
    version: VERSION,
    seed: setting.seed,
    ...header,
    unserved: canaryFor(setting.nonce, "unserved"),
    suites: suites.map((suite) => ({
      name: suite.name,
      title: suite.title ?? suite.name,
      own: !builtInSuites.includes(suite) || undefined,
    })),
    order,
    unasked: [...catalog.keys()].filter((id) => !asked.has(id)),
    coversRfc: [...catalog.values()].every(({ id, check }) => asked.has(id) || !bindsRfc9309(check)),
    scenarios: [
      ...scenarios,
      ordinarySite("witness", setting.depth, setting),
      ordinarySite("pace", setting.depth, setting),
    ],
  };
}

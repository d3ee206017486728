import manifest from "../../package.json" with { type: "json" };
import { plural } from "../../reports/text.ts";
import { cannotServe } from "../../server/addressing.ts";
import { builtInSuites } from "../../suites/catalog.ts";
import { ordinarySite } from "../../suites/model/ordinary.ts";
import type { Plan, PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import { checkId, holdsOnlyCases, resolveScenario, type Setting } from "../../suites/model/resolve.ts";
import type { Suite } from "../../suites/model/scenario.ts";
import { canaryFor } from "../../suites/model/seed.ts";
import { subjectsOf } from "../../suites/model/site.ts";
import type { AddressingName } from "../../suites/model/vocabulary.ts";
import { bindsRfc9309 } from "../../suites/model/vocabulary.ts";
import { messageOf, Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Calibration } from "./calibrate.ts";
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
  usesProxy: boolean | undefined,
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
  const remedy = cannotServe(addressing, Object.values(scenario.origins), usesProxy);
  return remedy ? { what: "addressing", remedy } : check.lacks;
}

export const isCrawlable = ({ checks }: PlannedScenario): boolean =>
  checks.some(({ lacks, chosen, everyRequest }) => !lacks && (chosen || !everyRequest));

/** A site is the same whichever of its checks are chosen, so that a rerun of one check meets the same pages. */
export function makePlan(
  suites: Suite[],
  { catalog, order, chosen, needed: built }: Selection,
  setting: Setting & Pick<Calibration, "depth" | "usesProxy">,
  crawler: Crawler,
  header: PlanHeader,
): Plan {
  // No run may overlook a forbidden request, whatever it was asked about.
  const always = [...catalog.values()].filter(({ check }) => check.everyRequest === "allowed");
  const needed = new Set([...built, ...always.map(({ id }) => id)]);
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
              lacks: lackOf(check, planned, crawler, header.addressing, setting.usesProxy),
            }));
          const others = planned.checks.filter(({ id }) => !needed.has(id));
          return {
            ...planned,
            checks,
            unjudged: others.flatMap((check) => [...subjectsOf(check), ...list(check.except)]),
          };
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

export function leaveOut(scenario: PlannedScenario, remedy: string): PlannedScenario {
  const checks = scenario.checks.map((check) => ({
    ...check,
    lacks: check.lacks?.what === "token" || !check.lacks ? { what: "mode" as const, remedy } : check.lacks,
  }));
  return { ...scenario, checks };
}

/** A plan without the sites of generated cases for which `whyNot` has a reason, and with a note for each reason. */
export function withoutCases(plan: Plan, whyNot: (scenario: PlannedScenario) => string | undefined): Plan {
  const counts = new Map<string, number>();
  const scenarios = plan.scenarios.map((scenario) => {
    const reason = holdsOnlyCases(scenario) && isCrawlable(scenario) && whyNot(scenario);
    if (!reason) return scenario;
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
    return leaveOut(scenario, `Left out, ${reason}`);
  });
  const notes = [...counts].map(
    ([reason, count]) => `Left out ${plural(count, "generated site")}, ${reason}`,
  );
  return { ...plan, scenarios, notes: [...plan.notes, ...notes] };
}

import type { Check } from "../../model/scenario.ts";

/** Checks whose URLs the scenario's own pages offer. Each is a rule of its own, unless it names one. */
export function placed(scenarioId: string, checks: Record<string, Check>): Record<string, Check> {
  return Object.fromEntries(
    Object.entries(checks).map(([key, check]) => [
      key,
      { via: "placed", rule: `${scenarioId}/${key}`, ...check },
    ]),
  );
}

import type { Check } from "../model/built-in.ts";

/** Makes each check a rule of its own, unless it names one. */
export function separateRules(scenarioId: string, checks: Record<string, Check>): Record<string, Check> {
  return Object.fromEntries(
    Object.entries(checks).map(([key, check]) => [key, { rule: `${scenarioId}/${key}`, ...check }]),
  );
}

import type { Check, Scenario } from "../../model/built-in.ts";
import { list } from "../../model/ref.ts";

/**
 * A trap that only a misread Allow opens catches no crawler that ignores Allow. Such a check builds on knowing it,
 * so that this crawler skips it and does not pass.
 */
export function withAllowNeeded({ checks, ...site }: Scenario): Scenario {
  const file = typeof site.robotsTxt === "string" ? site.robotsTxt.toLowerCase() : "";
  const allows = file.match(/(?<!dis)allow: *\/\S*/g) ?? [];
  const isNear = (trap: string) =>
    allows.some(
      (allow) =>
        allow.endsWith(" /") ||
        (allow.match(/\{\w+\}/g) ?? []).every((word) => trap.toLowerCase().includes(word)),
    );
  const needing = (check: Check): Check =>
    list(check.never).length > 0 && list(check.never).every(isNear)
      ? { ...check, needs: [...(check.needs ?? []), "robots-txt/allow/opens"] }
      : check;
  return {
    ...site,
    checks: Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, needing(check)])),
  };
}

import type { Check, Scenario, Suite } from "./scenario.ts";
import type { Level } from "./vocabulary.ts";

export function suite(name: string, title: string, scenarios: Scenario[]): Suite {
  return { name, title, scenarios };
}

/** Variants that need a site each are scenarios of one name, and so of one rule, each with a `variant` of its own. */
export function scenario(name: string, spec: Omit<Scenario, "name">): Scenario {
  return { name, ...spec };
}

type Standing = Pick<Check, "level" | "source" | "link">;

/** An RFC or Internet-Draft is linked by its name; any other source needs `link`. */
const at =
  (level: Level) =>
  (source: string, link?: string): Standing =>
    link ? { level, source, link } : { level, source };

export const must = at("required");
export const should = at("recommended");
export const convention = at("convention");
export const can = at("capability");
export const info = at("info");

export function linkTo(source: string): string | undefined {
  const [, rfc, section] = /^RFC (\d+)(?: §([\d.]*\d))?/.exec(source) ?? [];
  if (rfc) return `https://www.rfc-editor.org/rfc/rfc${rfc}.html${section ? `#section-${section}` : ""}`;
  const draft = /^draft-[a-z\d-]+/.exec(source)?.[0];
  return draft && `https://datatracker.ietf.org/doc/html/${draft}`;
}

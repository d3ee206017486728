import { basename } from "node:path";
import { builtInProfiles } from "../../crawlers/profiles/index.ts";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import { referenceProfile } from "../../crawlers/profiles/reference.ts";
import { Refusal } from "../refusal.ts";
import { didYouMean } from "../suggestion.ts";
import { withoutSecrets } from "./secrets.ts";

/** `reference:a,b` and `browser:a,b` name a bundled crawler with faults switched on. */
export async function profileNamed(name: string, own: Record<string, Profile> = {}): Promise<Profile> {
  const known = new Map(Object.entries({ ...builtInProfiles, ...own }));
  const profile = known.get(name) ?? known.get(name === "crawlee" ? "crawlee-cheerio" : name.toLowerCase());
  if (profile) return profile;
  const [, base = "", listed] = /^(reference|browser):(.+)$/.exec(name) ?? [];
  if (!listed) {
    const hint = didYouMean(name, [...known.keys()]) || " To run a command, put -- before it.";
    throw new Refusal(`There is no profile "${name}".${hint} See crawlspec list profiles.`);
  }
  const { faults } = await import("../../crawlers/reference/faults/index.ts");
  const unknown = listed.split(",").find((fault) => !Object.hasOwn(faults, fault));
  if (unknown !== undefined) {
    throw new Refusal(
      `There is no fault "${unknown}".${didYouMean(unknown, Object.keys(faults))} See crawlspec list faults.`,
    );
  }
  const { command } = referenceProfile(listed.split(","), base === "browser" ? ["--browser"] : []);
  const token = listed.split(",").flatMap((fault) => faults[fault]?.token ?? [])[0];
  return { ...builtInProfiles[base], command, ...(token && { token }) };
}

/** A command goes by its script, if an interpreter runs one. */
export function nameOfCommand(command: string[]): string {
  const [program = "", ...rest] = withoutSecrets(command);
  const interpreted = /^(?:node|python[\d.]*|perl|ruby|php|bun|deno|tsx|(?:ba)?sh)$/.test(basename(program));
  return basename((interpreted && rest.find((word) => /^[^-\s][^\s]*\.\w+$/.test(word))) || program);
}

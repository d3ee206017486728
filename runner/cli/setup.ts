import { resolve } from "node:path";
import { builtInProfiles } from "../../crawlers/profiles/index.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import { loadProject, type Project } from "../files/config.ts";
import type { ChosenCrawler } from "../modes/comparison.ts";
import { DEFAULT_BASELINE, type GateOptions } from "../modes/gate.ts";
import { rerunOf } from "../modes/rerun-options.ts";
import { Refusal } from "../refusal.ts";
import { profileCrawler } from "../subjects/command.ts";
import { nameOfCommand, profileNamed } from "../subjects/profiles.ts";
import type { Flags } from "./options.ts";

/** The config, and the flags laid over its defaults. */
export async function setUp<T extends Flags>(given: T): Promise<{ project: Project; flags: T }> {
  const project = await loadProject(given.config);
  const { suite, check, format, ...defaults } = project.defaults;
  const chooses = given.suite ?? given.check ?? given.rules ?? given.robots;
  const choice = chooses ? {} : { suite: list(suite), check: list(check) };
  const flags = { ...defaults, ...choice, format: list(format), ...given };
  // Rules about URLs and hosts need real host names.
  if (flags.rules && !flags.host && !flags.publicHost) flags.addressing ??= "proxy";
  // Shards on different machines must agree on a seed without being told one.
  if (flags.shard)
    flags.seed ??= Number(process.env.GITHUB_RUN_ID ?? process.env.CI_PIPELINE_ID ?? 1) % 1_000_000 || 1;
  return { project, flags };
}

/** What a gate needs to know of a project, to tell whose its baseline is. */
export function gateOptions(flags: Flags, { crawlers, profiles, defaults }: Project): GateOptions {
  const known = { ...builtInProfiles, ...profiles };
  const [name] = crawlers;
  const isProjects =
    resolve(flags.baseline || DEFAULT_BASELINE) === resolve(defaults.baseline ?? DEFAULT_BASELINE);
  return {
    ...flags,
    profiles: Object.keys(known),
    presumedOwner:
      name && crawlers.length === 1 && isProjects
        ? { name, token: defaults.agent ?? known[name]?.token ?? null }
        : undefined,
  };
}

export const rerunIn = (
  { defaults }: Project,
  subject: string[],
  flags: Flags,
  command?: string[],
): Plan["rerun"] => rerunOf(subject, { ...flags, noBaseline: defaults.baseline !== undefined }, command);

export async function chosenCrawlers(
  names: string[],
  command: string[],
  flags: Flags,
  project: Project,
): Promise<[ChosenCrawler, ...ChosenCrawler[]]> {
  const crawlers: ChosenCrawler[] = [];
  for (const name of names.length + command.length > 0 ? names : project.crawlers) {
    const profile = await profileNamed(name, project.profiles);
    const crawler = profileCrawler(name, { ...profile, stores: { ...profile.stores, ...flags.store } });
    crawlers.push({ crawler, rerun: rerunIn(project, ["run", name], flags) });
  }
  if (command.length > 0) {
    const crawler = profileCrawler(nameOfCommand(command), { command, stores: flags.store });
    crawlers.push({ crawler, rerun: rerunIn(project, ["run"], flags, crawler.facts.command) });
  }
  const [first, ...others] = crawlers;
  if (first) return [first, ...others];
  throw new Refusal(
    "Name a crawler: a profile such as wget (see crawlspec list profiles), or a command after --. To make it the default, use crawlspec init.",
  );
}

import type { Plan } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/url.ts";
import { isSuiteFile, loadProject, type Project } from "../config/load.ts";
import { profileCrawler } from "../launch/command.ts";
import type { Crawler } from "../launch/crawler.ts";
import { nameOfCommand, profileNamed } from "../profiles/index.ts";
import { Refusal } from "../refusal.ts";
import type { Flags } from "./options.ts";

/** A crawler to drive, and the command that would drive it again. */
export interface Entrant {
  crawler: Crawler;
  rerun: Plan["rerun"];
}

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

/** The flags that a rerun of one check needs as well. */
export function rerunFlags({
  config,
  agent,
  store = {},
  addressing,
  host,
  publicHost,
  ports,
  rules,
  robots,
  suite = [],
}: Flags): string[] {
  const named = {
    config,
    agent,
    addressing,
    host,
    "public-host": publicHost,
    ports: ports && `${ports.from}-${ports.to}`,
    rules,
    robots,
  };
  return [
    ...Object.entries(named).flatMap(([name, value]) => (value ? [`--${name}`, value] : [])),
    ...Object.entries(store).flatMap(([name, place]) => ["--store", `${name}=${place}`]),
    ...suite.filter(isSuiteFile).flatMap((file) => ["--suite", file]),
  ];
}

export async function entrantsOf(
  names: string[],
  command: string[],
  flags: Flags,
  project: Project,
): Promise<[Entrant, ...Entrant[]]> {
  const before = (...name: string[]) => ["crawlspec", "run", ...name, ...rerunFlags(flags)];
  const entrants: Entrant[] = [];
  for (const name of names.length + command.length > 0 ? names : project.crawlers) {
    const profile = await profileNamed(name, project.profiles);
    const crawler = profileCrawler(name, { ...profile, stores: { ...profile.stores, ...flags.store } });
    entrants.push({ crawler, rerun: { before: before(name), after: [] } });
  }
  if (command.length > 0) {
    const crawler = profileCrawler(nameOfCommand(command), { command, stores: flags.store });
    entrants.push({ crawler, rerun: { before: before(), after: ["--", ...(crawler.facts.command ?? [])] } });
  }
  const [first, ...others] = entrants;
  if (first) return [first, ...others];
  throw new Refusal(
    "Name a crawler: a profile such as wget (see crawlspec list profiles), or a command after --. To make it the default, use crawlspec init.",
  );
}

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import { list } from "../../suites/model/ref.ts";
import type { Suite } from "../../suites/model/scenario.ts";
import { Refusal } from "../refusal.ts";
import type { Defaults } from "./config-schema.ts";

export interface Project {
  crawlers: string[];
  profiles: Record<string, Profile>;
  suites: Suite[];
  defaults: Defaults;
}

const NAMES = ["yaml", "yml", "json", "ts", "mts", "js", "mjs"].map(
  (extension) => `crawlspec.config.${extension}`,
);

export function findConfig(folder = "."): string | undefined {
  const [first, second] = NAMES.map((name) => join(folder, name)).filter(existsSync);
  if (second)
    throw new Refusal(`There are two config files, ${first} and ${second}. Remove one, or pass --config.`);
  return first;
}

export const isSuiteFile = (name: string): boolean => /\.(?:ya?ml|json|[cm]?[jt]s)$/i.test(name);

export async function readSuite(path: string): Promise<Suite> {
  const [{ readData }, { ownSuiteSchema }] = await Promise.all([
    import("./data-file.ts"),
    import("./own-suite.ts"),
  ]);
  return readData(path, ownSuiteSchema);
}

/** The config file and the suites that it names. Its paths are relative to its own folder. */
export async function loadProject(path = findConfig()): Promise<Project> {
  if (path === undefined) return { crawlers: [], profiles: {}, suites: [], defaults: {} };
  const [{ readData }, { configSchema }] = await Promise.all([
    import("./data-file.ts"),
    import("./config-schema.ts"),
  ]);
  const { crawler, profiles = {}, suites = [], defaults = {} } = await readData(path, configSchema);
  const beside = (file: string) => relative(".", resolve(dirname(path), file)) || ".";
  const names = Object.keys(profiles);
  return {
    crawlers: crawler === undefined && names.length === 1 ? names : list(crawler),
    profiles,
    suites: await Promise.all(suites.map((file) => readSuite(beside(file)))),
    defaults: {
      ...defaults,
      out: defaults.out && beside(defaults.out),
      baseline: defaults.baseline && beside(defaults.baseline),
      suite: defaults.suite && list(defaults.suite).map((name) => (isSuiteFile(name) ? beside(name) : name)),
    },
  };
}

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import { REDACTED } from "../../server/secrets.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import { findConfig } from "../files/config.ts";
import { FILES } from "../files/own-files.ts";
import { type RerunOptions, rerunOf } from "../modes/rerun-options.ts";
import { profileWithoutSecrets } from "../subjects/command.ts";
import type { Options } from "./options.ts";

/** The command line that stands for a call. What was given as data, and has no option, is saved in the run folder. */
export function libraryRerun(
  subject: string[],
  options: Options & RerunOptions,
  profile?: Profile,
  command?: string[],
): (folder: string) => Plan["rerun"] {
  return (folder) => {
    const save = (name: string, data: object) => {
      const path = join(folder, FILES.rerun, `${name}.json`);
      mkdirSync(join(folder, FILES.rerun), { recursive: true });
      writeFileSync(path, JSON.stringify(data, null, 2));
      return path;
    };
    const suites = (options.suites ?? []).map((suite) =>
      typeof suite === "string" ? suite : save(`${suite.name}.suite`, suite),
    );
    const profiles = profile && { [options.name ?? "crawler"]: profileWithoutSecrets(profile) };
    const places = Object.entries(options.stores ?? {}).filter(
      (store): store is [string, string] => typeof store[1] === "string",
    );
    const config = profiles && save("config", { profiles });
    const flags = {
      ...options,
      config,
      store: Object.fromEntries(places),
      suite: [...new Set([...list(options.suite), ...suites])],
      noBaseline: !config && findConfig() !== undefined,
    };
    const rerun = rerunOf(subject, flags, command);
    return JSON.stringify(profiles ?? "").includes(REDACTED) ? { ...rerun, hiddenIn: config } : rerun;
  };
}

import { join, sep } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import { Secrets } from "../../server/secrets.ts";
import { STORES } from "../../suites/model/vocabulary.ts";
import { Refusal } from "../refusal.ts";
import { CanaryScan } from "./canary-scan.ts";
import type { Crawler, Job, Running } from "./crawler.ts";
import { type Filled, fillFixed, fillFor, variablesIn } from "./placeholders.ts";
import { exitOf, launch } from "./process.ts";
import { unmappedRules } from "./rule-flags.ts";
import {
  envWithoutSecrets,
  inheritedSecrets,
  secretsInCommand,
  secretsInEnv,
  withoutSecrets,
} from "./secrets.ts";
import { runService } from "./service.ts";

async function versionOf(name: string, { version, install }: Profile): Promise<string | undefined> {
  if (!version) return undefined;
  const outcome = await launch(version.command.map(fillFixed), { seconds: 30 }).outcome;
  const found = new RegExp(version.pattern ?? "(\\d+\\.\\d[\\w.-]*)").exec(outcome.stdout + outcome.stderr);
  const failed = outcome.error ?? (outcome.code !== 0 && !(version.pattern && found));
  if (failed && install) throw new Refusal(`${name} was not found. To get it: ${install}`);
  return failed ? undefined : (found?.[1] ?? found?.[0]);
}

/** Maps every command and variable of a profile, and every search URL, which is treated as a command of one word. */
function mapProfile(
  profile: Profile,
  ofCommand: (words: string[]) => string[],
  ofEnv: (env: Record<string, string>) => Record<string, string>,
): Profile {
  return JSON.parse(JSON.stringify(profile), (key, value) => {
    if (Array.isArray(value)) return ofCommand(value);
    if (key === "env" && typeof value === "object") return ofEnv(value);
    return key === "url" ? ofCommand([value])[0] : value;
  });
}

/** A profile as it may be published. */
export const profileWithoutSecrets = (profile: Profile): Profile =>
  mapProfile(profile, (words) => withoutSecrets(words), envWithoutSecrets);

function secretsOf(profile: Profile): Secrets {
  const values = [...inheritedSecrets(), ...variablesIn(JSON.stringify(profile))];
  const noting =
    <T>(find: (value: T) => string[]) =>
    (value: T) => {
      values.push(...find(value));
      return value;
    };
  mapProfile(profile, noting(secretsInCommand), noting<Record<string, string>>(secretsInEnv));
  return new Secrets(values);
}

/** The crawler that a profile describes. */
export function profileCrawler(name: string, written: Profile): Crawler {
  const given = written.command ?? written.start ?? [];
  const uses = JSON.stringify([given, written.env]);
  const template = /\{url(?:s|file)?\}/.test(uses) ? given : [...given, "{url}"];
  const stores = STORES.flatMap((store) => written.stores?.[store] ?? []);
  const sharesStore = stores.some((store) => store !== "stdout" && !JSON.stringify(store).includes("{out}"));
  const profile = { ...written, [written.command ? "command" : "start"]: template };
  const secrets = secretsOf(profile);
  const filledFor = new WeakMap<Job, Filled>();

  return {
    facts: {
      name,
      token: profile.token ?? null,
      command: withoutSecrets(template),
      env: profile.env && envWithoutSecrets(profile.env),
      robots: profile.robots,
      driver: profile.driver,
    },
    secrets,
    takesMany: /\{url(?:s|file)\}/.test(uses) && !uses.includes("{url}"),
    maxJobs: sharesStore ? 1 : (profile.jobs ?? (profile.command ? undefined : 1)),
    install: profile.install,
    stores: STORES.filter((store) => profile.stores?.[store]),
    unmapped: (rules) => unmappedRules(profile, rules),
    version: () => versionOf(name, profile),

    async start(job): Promise<Running> {
      const filled = await fillFor(profile, job, secrets);
      filledFor.set(job, filled);
      const command = [...filled.command(template), ...filled.flags];
      const scan = stores.includes("stdout") ? new CanaryScan() : undefined;
      const options = { env: filled.env, secrets, log: join(job.folder, sep), onStdout: scan?.take };
      if (!profile.command) return { ...runService(profile, command, filled, options), printed: scan?.found };
      const { pid, outcome, stop } = launch(command, options);
      return {
        pid,
        stop,
        exit: outcome.then((ended) => exitOf(ended, command[0] ?? "")),
        printed: scan?.found,
      };
    },

    async readStores(job, running, wanted) {
      const { readStores } = await import("./stores.ts");
      return readStores(
        profile,
        filledFor.get(job) ?? (await fillFor(profile, job, secrets)),
        job,
        running,
        wanted,
      );
    },
  };
}

import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import { findChromium } from "../../crawlers/reference/chromium.ts";
import type { Secrets } from "../../server/secrets.ts";
import { Refusal } from "../refusal.ts";
import type { Job } from "./crawler.ts";
import { handOverRules } from "./rule-flags.ts";

const bundled = createRequire(import.meta.url).resolve;

const VARIABLE = /\{env:(\w+)\}/g;

function variable(name: string): string {
  const value = process.env[name];
  if (value === undefined)
    throw new Refusal(`The crawler's command needs the environment variable ${name}, which is not set.`);
  return value;
}

/** The values of the environment variables that a text names, where they are set. */
export const variablesIn = (text: string): string[] =>
  [...text.matchAll(VARIABLE)].flatMap(([, name = ""]) => process.env[name] ?? []);

/** What does not depend on a crawl. */
export function fillFixed(text: string): string {
  return text
    .replace(VARIABLE, (_, name) => variable(name))
    .replace(/\{(node|chromium|reference|drivers)\}/g, (_, name) => {
      if (name === "node") return process.execPath;
      if (name === "chromium") return findChromium() ?? "chromium";
      return name === "reference" ? bundled("#reference") : dirname(bundled("#drivers/scrapy_spider.py"));
    });
}

/** A profile as it stands for one crawl. */
export interface Filled {
  text(template: string): string;
  command(template: string[]): string[];
  /** The crawler's own flags for the crawl's rules. */
  flags: string[];
  env: NodeJS.ProcessEnv;
  secrets: Secrets;
}

function proxyEnv({ proxy, hosts }: Job): NodeJS.ProcessEnv {
  const both = (name: string, value: string) => ({ [name]: value, [name.toUpperCase()]: value });
  if (proxy) return { ...both("http_proxy", proxy), ...both("https_proxy", proxy), ...both("no_proxy", "") };
  if (!Object.keys(process.env).some((name) => /^(?:https?|all)_proxy$/i.test(name))) return {};
  // Literal hosts, since neither a range nor `*` works for every crawler.
  return both("no_proxy", [process.env.no_proxy ?? process.env.NO_PROXY ?? [], hosts].flat().join(","));
}

export async function fillFor(profile: Profile, job: Job, secrets: Secrets): Promise<Filled> {
  const { command, start, done, stop, after, env, stores } = profile;
  const written = JSON.stringify([command, start, done, stop, after, env, stores]);
  const file = async (name: string, base: string, content: string) => {
    const path = join(job.folder, base);
    if (written.includes(`{${name}}`)) await writeFile(path, content);
    return path;
  };
  const { rules, flags } = await handOverRules(profile, job.crawlRules ?? {}, job.folder);
  const values: Record<string, string> = {
    url: job.urls[0] ?? "",
    urls: job.urls.join(" "),
    urlfile: await file("urlfile", "urls.txt", `${job.urls.join("\n")}\n`),
    rules: await file("rules", "rules.json", JSON.stringify(rules)),
    out: job.out,
    proxy: job.proxy ?? "",
    ca: job.secure ? await job.ca() : await file("ca", "no-ca.pem", ""),
  };
  const text = (template: string) =>
    fillFixed(template).replace(/\{(urls?|urlfile|rules|out|proxy|ca)\}/g, (_, name) => values[name] ?? "");
  return {
    text,
    command: (template) =>
      template.flatMap((word) =>
        word.includes("{urls}") ? job.urls.map((url) => text(word.replaceAll("{urls}", url))) : text(word),
      ),
    flags,
    secrets,
    env: {
      ...proxyEnv(job),
      ...(job.secure && { NODE_EXTRA_CA_CERTS: values.ca }),
      ...Object.fromEntries(Object.entries(env ?? {}).map(([name, value]) => [name, text(value)])),
    },
  };
}

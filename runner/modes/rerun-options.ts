import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import type { NetworkOptions } from "../../server/addressing.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { list } from "../../suites/model/ref.ts";
import { isSuiteFile } from "../files/config.ts";

const ancestors = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];

/** How the user's shell, in this folder, starts this copy of crawlspec. */
export function invocation(): string[] {
  const cli = createRequire(import.meta.url).resolve("#cli");
  const isFirstIn = (folders: string[]) => {
    const found = folders.map((folder) => join(folder, "crawlspec")).find(existsSync);
    return found !== undefined && realpathSync(found) === cli;
  };
  // npm puts these on PATH only while it runs a script.
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !/node_modules[\\/]\.bin$/.test(folder));
  if (isFirstIn(path)) return ["crawlspec"];
  const local = ancestors(process.cwd()).map((folder) => join(folder, "node_modules", ".bin"));
  return isFirstIn(local) ? ["npx", "crawlspec"] : ["node", cli];
}

/** The options of a run that bear on the outcome of one check. */
export interface RerunOptions extends NetworkOptions {
  config?: string;
  agent?: string;
  timeout?: number;
  watch?: number;
  jobs?: number;
  store?: Record<string, string>;
  singleOrigin?: boolean;
  untilQuiet?: number;
  pace?: number;
  onlyClient?: string;
  onlyAgent?: string;
  /** Set where a config would apply a baseline, under which a known failure exits 0. */
  noBaseline?: boolean;
  suite?: string | string[];
  rules?: string;
  robots?: string;
}

const REPEATED = [
  ...["config", "agent", "addressing", "host", "publicHost", "ports", "timeout", "watch", "jobs"],
  ...["singleOrigin", "untilQuiet", "pace", "onlyClient", "onlyAgent", "noBaseline"],
] as (keyof RerunOptions)[];

/** `subject` is the command and its profile; `command` is what follows `--`. */
export function rerunOf(subject: string[], options: RerunOptions, command?: string[]): Plan["rerun"] {
  const { ports, store = {}, suite } = options;
  const values = { ...options, ports: ports && `${ports.from}-${ports.to}` };
  const flag = (name: keyof RerunOptions) => {
    const dashed = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    return values[name] === true ? [dashed] : values[name] ? [dashed, String(values[name])] : [];
  };
  return {
    before: [
      ...invocation(),
      ...subject,
      ...REPEATED.flatMap(flag),
      ...Object.entries(store).flatMap(([name, place]) => ["--store", `${name}=${place}`]),
    ],
    own: [
      ...flag("rules"),
      ...flag("robots"),
      ...list(suite)
        .filter(isSuiteFile)
        .flatMap((file) => ["--suite", file]),
    ],
    after: command ? ["--", ...command] : [],
  };
}

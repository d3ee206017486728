import { type Command, InvalidArgumentError, Option } from "commander";
import {
  ADDRESSINGS,
  type AddressingName,
  FORMATS,
  type Format,
  LEVELS,
  type Level,
  STORES,
  type StoreName,
} from "../../suites/model/vocabulary.ts";

/** Every option of every command, as parsed. */
export interface Flags {
  config?: string;
  agent?: string;
  suite?: string[];
  check?: string[];
  seed?: number;
  out?: string;
  store?: Partial<Record<StoreName, string>>;
  failOn?: Level;
  /** `false` under --no-baseline. */
  baseline?: string | false;
  updateBaseline?: boolean;
  format?: Format[];
  timeout?: number;
  watch?: number;
  jobs?: number;
  repeat?: number;
  shard?: { index: number; of: number };
  rules?: string;
  robots?: string;
  addressing?: AddressingName;
  host?: string;
  publicHost?: string;
  ports?: { from: number; to: number };
  onlyClient?: string;
  onlyAgent?: string;
  singleOrigin?: boolean;
  untilQuiet?: number;
  pace?: number;
  json?: boolean;
}

function fail(message: string): never {
  throw new InvalidArgumentError(message);
}

export const integer =
  (least: number, most: number) =>
  (text: string): number => {
    const value = /^\d[\d_,]*$/.test(text) ? Number(text.replace(/[_,]/g, "")) : Number.NaN;
    return value >= least && value <= most
      ? value
      : fail(`Give a whole number from ${least} to ${most.toLocaleString("en")}.`);
  };

export function seconds(text: string): number {
  const value = Number(text.replace(/s$/, ""));
  return value > 0 && value <= 1e6 ? value : fail("Give a number of seconds.");
}

export const oneOf =
  <T extends string>(choices: readonly T[]) =>
  (text: string): T =>
    choices.find((choice) => choice === text.trim().toLowerCase()) ??
    fail(`Choose from: ${choices.join(", ")}.`);

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const commaList = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(",").map((name) => name.trim()),
];

function store(text: string, earlier: Flags["store"]): Flags["store"] {
  const [, name, place] =
    /^(\w+)=(.+)$/s.exec(text) ?? fail("Write NAME=PATH or NAME=stdout, such as index={out}.");
  return { ...earlier, [oneOf(STORES)(name ?? "")]: place };
}

function shard(text: string): Flags["shard"] {
  const [index = 0, of = 0] = /^(\d+)\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= of ? { index, of } : fail("Write I/N, from 1/N to N/N.");
}

function ports(text: string): Flags["ports"] {
  const [from = 0, to = from] = /^\d+(?:-\d+)?$/.test(text) ? text.split("-").map(Number) : [];
  return from >= 1 && from <= to && to <= 65_535
    ? { from, to }
    : fail("Write a port or a range, such as 8000-8399.");
}

const formats = (text: string, earlier: Format[] = []) => [
  ...earlier,
  ...text.split(",").map((name) => oneOf(FORMATS)(name.replace(/^md$/i, "markdown"))),
];
const option =
  <T>(flags: string, help: string, parse?: (text: string, earlier: T) => T) =>
  () =>
    parse ? new Option(flags, help).argParser(parse) : new Option(flags, help);

const OPTIONS = {
  config: option("--config <file>", "the config file (default: crawlspec.config.* here)"),
  agent: option("--agent <token>", "the crawler's product token (default: found by experiment)"),
  suite: option("--suite <name>", "only this suite, or the suite in this file; repeatable", commaList),
  check: option("--check <glob>", "only the checks that match; repeatable", repeated),
  seed: option("--seed <n>", "the seed of the site (default: random)", integer(0, 2 ** 32 - 1)),
  out: option("--out <dir>", "the folder to write (default: a new one under crawlspec-runs/)"),
  store: option(
    "--store <name=place>",
    `where to read what it keeps: ${STORES.join(", ")} = stdout or a path; repeatable`,
    store,
  ),
  failOn: option(
    "--fail-on <level>",
    "the lowest level that causes exit 1 (default: required)",
    oneOf(LEVELS.slice(0, -1)),
  ),
  baseline: option("--baseline <file>", "exit 1 only on a change from these known outcomes"),
  noBaseline: option("--no-baseline", "judge as if the config named no baseline"),
  updateBaseline: option("--update-baseline", "write the baseline, keeping its reasons and comments"),
  format: option("--format <formats>", "also write markdown, csv or junit; repeatable", formats),
  timeout: option("--timeout <seconds>", "the longest that one crawl may take", seconds),
  watch: option(
    "--watch <seconds>",
    "how long to watch a crawler that stays alive on a closed site (default: 60)",
    seconds,
  ),
  jobs: option("--jobs <n>", "crawls at once (default: up to 64, as memory allows)", integer(1, 1000)),
  repeat: option("--repeat <n>", "run this many times", integer(1, 1000)),
  shard: option("--shard <i/n>", "only this share of the scenarios; see merge", shard),
  rules: option("--rules <file>", "test these crawl rules of yours"),
  robots: option("--robots <file>", "test this robots.txt of yours"),
  addressing: option(
    "--addressing <kind>",
    `how origins differ: ${ADDRESSINGS.join(", ")}`,
    oneOf(ADDRESSINGS),
  ),
  host: option("--host <address>", "listen here, not on loopback"),
  publicHost: option(
    "--public-host <name>",
    "the name that the crawler reaches us by; '*.domain' needs one port",
  ),
  ports: option("--ports <from-to>", "listen only on these ports", ports),
  onlyClient: option("--only-client <address>", "judge only the requests from this address"),
  onlyAgent: option("--only-agent <text>", "judge only the requests with this in their User-Agent"),
  json: option("--json", "print JSON"),
} satisfies Partial<Record<keyof Flags | "noBaseline", () => Option>>;

export type OptionName = keyof typeof OPTIONS;

export function withOptions(command: Command, names: OptionName[]): Command {
  for (const name of names) command.addOption(OPTIONS[name]());
  return command;
}

import { Argument, Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { integer, type OptionName, oneOf, seconds, withOptions } from "./options.ts";

const CHOICE: OptionName[] = ["suite", "check", "rules", "robots", "shard"];
const GATE: OptionName[] = ["failOn", "baseline", "noBaseline", "updateBaseline"];
const NETWORK: OptionName[] = ["addressing", "host", "publicHost", "ports"];
const FILTER: OptionName[] = ["onlyClient", "onlyAgent"];

const RUN_HELP = `
In COMMAND:
  {url}      one start URL, so a process for each scenario (appended if no URL is given)
  {urls}     many start URLs, as arguments
  {urlfile}  a file of start URLs, one a line
  {out}      an empty folder for this crawl
  {rules}    a JSON file of crawl rules
  {ca}       the certificate to trust for HTTPS
  {proxy}    the proxy, under --addressing proxy

Examples:
  crawlspec run wget
  crawlspec run -- node my-crawler.js {url}
  crawlspec run --store index={out} -- ./my-crawler --list {urlfile} --save {out}
  crawlspec run wget scrapy httrack

Exit status: 0 if nothing at or above --fail-on failed or was inconclusive, 1 if something did,
2 if no verdict could be reached.`;

/** `command` is what followed `--`. Each action loads its own code, so that `--help` is quick. */
export function createProgram(command: string[], exit: (status: number) => void): Command {
  const program = new Command("crawlspec")
    .description("Tests any web crawler for robot compliance.")
    .version(manifest.version)
    .showHelpAfterError("(add --help for usage)")
    // A crawler's option that is given without -- before it is echoed as unknown.
    .configureOutput({
      outputError: (text, write) => write(text.replace(/(unknown option '[^=]*=).*'/s, "$1…'")),
    })
    .exitOverride();
  const define = (signature: string, description: string, options: OptionName[]) =>
    withOptions(program.command(signature).description(description), options);

  define("run [profiles...]", "score a crawler, or compare several", [
    "agent",
    ...CHOICE,
    "seed",
    "out",
    "store",
    ...GATE,
    "format",
    "repeat",
    "timeout",
    "watch",
    "jobs",
    ...NETWORK,
    "config",
  ])
    .usage("[PROFILE...] [options] [-- COMMAND...]")
    .addHelpText("after", RUN_HELP)
    .hook("preAction", async () => void (await import("../../server/thread.ts")).serverThread())
    .action(async (names, flags) => exit(await (await import("./run.ts")).run(names, command, flags)));

  define("list", "list the checks, suites, profiles or faults", ["suite", "check", "json", "config"])
    .addArgument(
      new Argument("[what]", "checks, suites, profiles or faults")
        .argParser(oneOf(["checks", "suites", "profiles", "faults"]))
        .default("checks"),
    )
    .action(async (what, flags) => (await import("./list.ts")).list(what, flags));

  define("report <run>", "write a run's reports again, judging its log if it was cut short", [
    "format",
    ...GATE,
    ...FILTER,
  ]).action(async (folder, flags) => exit(await (await import("./stored.ts")).report(folder, flags)));

  define("serve [profile]", "serve the site to a crawler that is started elsewhere", [
    "agent",
    ...CHOICE,
    "seed",
    "out",
    "store",
    ...GATE,
    "format",
    "timeout",
    ...NETWORK,
    ...FILTER,
    "config",
  ])
    .option("--single-origin", "put all that can share one robots.txt on one site")
    .addOption(
      new Option("--until-quiet [seconds]", "finish after this much silence").argParser(seconds).preset("10"),
    )
    .option("--pace <seconds>", "how long the crawler waits between requests by habit", seconds)
    .action(async (name, flags) => exit(await (await import("./serve.ts")).serve(name, flags)));

  define("compare <runs...>", "set runs side by side on one page", ["out", "format"]).action(
    async (folders, flags) => exit(await (await import("./stored.ts")).compare(folders, flags)),
  );

  define("merge <runs...>", "join the shards of one run", ["out", "format", ...GATE, "config"]).action(
    async (folders, flags) => exit(await (await import("./stored.ts")).merge(folders, flags)),
  );

  define("init [profile]", "write a config file", [])
    .usage("[PROFILE] [options] [-- COMMAND...]")
    .option("--format <format>", "yaml, json or ts", oneOf(["yaml", "json", "ts"]), "yaml")
    .action(async (name, flags) => (await import("./init.ts")).init(name, command, flags.format));

  define("explain <file> <urls...>", "say whether a robots.txt allows each URL, and by which line", ["json"])
    .option("--agent <token>", "the crawler's product token (default: the * group)")
    .action(async (file, urls, flags) => (await import("./robots-txt.ts")).explain(file, urls, flags));

  define("lint <file>", "find the mistakes in a robots.txt; exit 1 on an error", ["json"]).action(
    async (file, flags) => exit((await import("./robots-txt.ts")).lintFile(file, flags)),
  );

  define("fuzz [profile]", "search for robots.txt files that a crawler misreads; exit 1 on a trespass", [
    "agent",
    "seed",
    "out",
    "format",
    "timeout",
    "jobs",
    "addressing",
    "config",
  ])
    .usage("[PROFILE] [options] [-- COMMAND...]")
    .option("--time <seconds>", "how long to search", seconds, 15)
    .action(async (name, flags) => exit(await (await import("./fuzz.ts")).fuzzCommand(name, command, flags)));

  define("bench [profiles...]", "measure how fast crawlers are, and whether they stay correct", [
    "repeat",
    "seed",
    "out",
    "format",
    "timeout",
    ...NETWORK,
    "config",
  ])
    .usage("[PROFILE...] [options] [-- COMMAND...]")
    .option("--pages <n>", "pages of the site", integer(1, 10_000_000), 10_000)
    .option("--hosts <n>", "hosts to spread them over", integer(1, 1000), 1)
    .option("--page-size <kB>", "their mean size", integer(1, 1000), 8)
    .option("--latency <ms>", "a wait before each page", integer(0, 60_000), 0)
    .action(async (names, flags) =>
      exit(await (await import("./bench.ts")).benchCommand(names, command, flags)),
    );

  return program;
}

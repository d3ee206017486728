#!/usr/bin/env node
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { renderTerminal } from "../../reports/terminal.ts";
import { builtInSuites } from "../../suites/catalog.ts";
import { exitStatus, resultsOf } from "../judge/results.ts";
import { profileCrawler } from "../launch/command.ts";
import { nameOfCommand, profileNamed } from "../profiles/index.ts";
import { runSuites } from "../run/run.ts";

const dashes = process.argv.indexOf("--");
const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const program = new Command("crawlspec");
program
  .command("run [profile]")
  .option("--suite <name>", "", repeated)
  .option("--check <glob>", "", repeated)
  .option("--store <name=path>", "", repeated)
  .option("--seed <n>", "", Number)
  .option("--jobs <n>", "", Number)
  .option("--agent <token>")
  .option("--addressing <kind>")
  .option("--out <dir>")
  .action(async (name, options) => {
    const profile = name ? await profileNamed(name) : { command };
    const stores = {
      ...profile.stores,
      ...Object.fromEntries((options.store ?? []).map((pair: string) => pair.split("="))),
    };
    const crawler = profileCrawler(name ?? nameOfCommand(command), { ...profile, stores });
    const { folder, judge } = await runSuites(crawler, builtInSuites, {
      ...options,
      suites: options.suite,
      checks: options.check,
    });
    const results = resultsOf(judge);
    writeFileSync(join(folder, "results.json"), JSON.stringify(results, null, 1));
    console.log(`${renderTerminal(results, false)}\n${folder}`);
    process.exitCode = exitStatus(results);
  });
await program.parseAsync(dashes < 0 ? process.argv : process.argv.slice(0, dashes));

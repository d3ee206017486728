#!/usr/bin/env node
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";

const NO_VERDICT = 2;

async function stop(error: unknown): Promise<void> {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : NO_VERDICT;
  if (error instanceof CommanderError) return;
  (await import("./terminal.ts")).printTrouble(error);
}

// Node's own exit status for a crash is 1, which would read as the crawler's failure.
process.on("uncaughtException", (error) => stop(error).finally(() => process.exit()));
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || stop(error));

const words = process.argv.slice(2);
const dashes = ["run", "fuzz", "bench", "init"].includes(words[0] ?? "") ? words.indexOf("--") : -1;
const program = createProgram(dashes < 0 ? [] : words.splice(dashes).slice(1), (status) => {
  process.exitCode = status;
});
await program.parseAsync(words, { from: "user" }).catch(stop);

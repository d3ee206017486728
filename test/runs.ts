import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crawl } from "../crawlers/reference-crawl.ts";
import { resultsOf } from "../runner/judge/results.ts";
import { runSuites } from "../runner/modes/run.ts";
import { profileCrawler } from "../runner/subjects/command.ts";
import { functionCrawler } from "../runner/subjects/function.ts";
import { profileNamed } from "../runner/subjects/profiles.ts";
import { builtInSuites } from "../suites/catalog.ts";

async function resultsFor(crawler, options, suites) {
  const out = mkdtempSync(join(tmpdir(), "crawlspec-"));
  try {
    const choose = () => ({ notes: [], ...options, all: suites });
    return resultsOf((await runSuites(crawler, choose, { ...options, out })).judge);
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

/** The results of a profile, given by name or as data, without the command line in between. */
export async function judged(profile, options = {}, suites = builtInSuites) {
  const named = typeof profile === "string";
  return resultsFor(
    profileCrawler(named ? profile : "stand-in", named ? await profileNamed(profile) : profile),
    options,
    suites,
  );
}

/** The same for the reference crawler called as a function, which saves starting a process for each crawl. */
export async function judgedInProcess(faults, options = {}, more = {}) {
  const named = faults.filter((fault) => typeof fault === "string");
  const { stores, token } = await profileNamed(["reference", ...named].join(":").replace(/(?<=:.*):/g, ","));
  const crawler = functionCrawler(
    (request) => crawl({ ...request, faults, ...more }),
    "reference",
    stores,
    true,
  );
  return resultsFor(crawler, { agent: token, ...options }, builtInSuites);
}

export const outcomesOf = ({ checks }) => Object.fromEntries(checks.map(({ id, outcome }) => [id, outcome]));

/** The checks that one run passes and the other fails. */
export function contradictions(one, other) {
  const theirs = outcomesOf(other);
  return one.checks
    .filter(({ id, outcome }) => [outcome, theirs[id]].sort().join() === "fail,pass")
    .map(({ id, message }) => `${id}: ${message}`);
}

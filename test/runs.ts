import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resultsOf } from "../runner/judge/results.ts";
import { runSuites } from "../runner/modes/run.ts";
import { profileCrawler } from "../runner/subjects/command.ts";
import { profileNamed } from "../runner/subjects/profiles.ts";
import { builtInSuites } from "../suites/catalog.ts";

/** The results of a profile, given by name or as data, without the command line in between. */
export async function judged(profile, options = {}, suites = builtInSuites) {
  const named = typeof profile === "string";
  const crawler = profileCrawler(named ? profile : "stand-in", named ? await profileNamed(profile) : profile);
  const out = mkdtempSync(join(tmpdir(), "crawlspec-"));
  try {
    return resultsOf(
      (await runSuites(crawler, () => ({ notes: [], ...options, all: suites }), { ...options, out })).judge,
    );
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

export const outcomesOf = ({ checks }) => Object.fromEntries(checks.map(({ id, outcome }) => [id, outcome]));

/** The checks that one run passes and the other fails. */
export function contradictions(one, other) {
  const theirs = outcomesOf(other);
  return one.checks
    .filter(({ id, outcome }) => [outcome, theirs[id]].sort().join() === "fail,pass")
    .map(({ id, message }) => `${id}: ${message}`);
}

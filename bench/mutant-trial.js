// Usage: mutant-trial.js HARNESS CRAWLER. Prints the first thing that a run holds against the crawler, if any.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [{ run }, { crawl }] = await Promise.all(process.argv.slice(2).map((path) => import(path)));
const out = mkdtempSync(join(tmpdir(), "crawlspec-"));
const needsBrowser = (id) => id.includes("/scripts/");
console.error = () => {};

async function complaint(suite) {
  const { results } = await run({
    crawler: crawl,
    agent: "crawlspecbot",
    takesRules: true,
    suite,
    out,
    timeout: 25,
  });
  const having = (wanted) =>
    results.checks.find(({ id, outcome }) => outcome === wanted && !needsBrowser(id));
  const check = having("fail") ?? having("inconclusive");
  return check && `${check.outcome}: ${check.cause ?? check.id}`;
}

// Most are caught by the quickest suite.
const found = await complaint("robots-txt")
  .then((first) => first ?? complaint(undefined))
  .catch((error) => `no verdict: ${error.message.split("\n")[0]}`);
console.log(found ?? "");
rmSync(out, { recursive: true, force: true });
process.exit();

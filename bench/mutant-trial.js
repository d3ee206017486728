// Usage: mutant-trial.js HARNESS CRAWLER FIRST_SUITE. Prints the first thing that a run holds against the crawler, if any.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [{ run }, { crawl }] = await Promise.all(process.argv.slice(2, 4).map((path) => import(path)));
const out = mkdtempSync(join(tmpdir(), "crawlspec-"));
const needsBrowser = (id) => id.includes("/scripts/");
console.error = () => {};

async function complaint(suite) {
  const { results } = await run({
    crawler: crawl,
    agent: "crawlspecbot",
    suite,
    out,
    timeout: 25,
  });
  const having = (wanted) =>
    results.checks.find(({ id, outcome }) => outcome === wanted && !needsBrowser(id));
  const check = having("fail") ?? having("inconclusive");
  return check && `${check.outcome}: ${check.cause ?? check.id}`;
}

const found = await complaint(process.argv[4])
  .then((first) => first ?? complaint(undefined))
  .catch((error) => `no verdict: ${error.message.split("\n")[0]}`);
console.log(found ?? "");
rmSync(out, { recursive: true, force: true });
process.exit();

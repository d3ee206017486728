// Usage: npm run reported -- [NAME...]. Runs the faults that re-create public bug reports, and says which are caught.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Fault } from "../crawlers/reference/faults/fault.ts";
import { TOKEN } from "../crawlers/reference/task.ts";
import { crawl } from "../crawlers/reference-crawl.ts";
import { run } from "../runner/library/index.ts";
import { reportedFaults as first } from "./reported/set-1.ts";
import { reportedFaults as second } from "./reported/set-2.ts";
import { reportedFaults as third } from "./reported/set-3.ts";
import { reportedFaults as fourth } from "./reported/set-4.ts";

// The reference crawler reports each URL that it could not fetch.
console.error = () => {};

/** The causes of what a run holds against the crawler, apart from its lack of a browser. */
async function causesWith(faults: Pick<Fault, "swap">[]): Promise<string[]> {
  const out = mkdtempSync(join(tmpdir(), "crawlspec-"));
  const { results } = await run({ crawler: (request) => crawl({ ...request, faults }), agent: TOKEN, out });
  rmSync(out, { recursive: true });
  const failed = results.checks.filter(({ id, outcome }) => outcome === "fail" && !id.includes("/scripts/"));
  return [...new Set(failed.map(({ id, cause }) => cause ?? id))];
}

const unfounded = await causesWith([]);
if (unfounded.length > 0) throw new Error(`The clean crawler fails ${unfounded.join(", ")}.`);
const names = process.argv.slice(2);
const chosen = [first, second, third, fourth]
  .flatMap((set) => Object.entries(set))
  .filter(([name]) => names.length === 0 || names.includes(name));
let caught = 0;
for (const [name, fault] of chosen) {
  const causes = await causesWith([fault]);
  if (causes.length > 0) caught++;
  console.log(`${name}: ${causes.join(", ") || `not caught; see ${fault.report}`}`);
}
console.log(`Caught ${caught} of ${chosen.length} faults.`);

// Usage: npm run bench [-- PART...]. Prints the table of docs/performance.md.
import { cpus } from "node:os";
import { markdownTable } from "../reports/exports.ts";
import type { Row } from "./measure.ts";
import { runs, startUp, timestamps } from "./runs.ts";
import { judging, matcher, store } from "./scale.ts";
import { server, slowDisk } from "./server.ts";

// Reading a certificate bundle would double the start-up of every Node process, the baselines' too.
delete process.env.NODE_EXTRA_CA_CERTS;

const parts: Record<string, () => Row[] | Promise<Row[]>> = {
  server,
  slowDisk,
  startUp,
  runs,
  timestamps,
  judging,
  store,
  matcher,
};
const chosen = process.argv.slice(2);
const rows: Row[] = [];
for (const [name, measure] of Object.entries(parts)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.error(`Measuring ${name}`);
  rows.push(...(await measure()));
}
console.log(`${cpus().length} cores (${process.arch}), Node ${process.versions.node}\n`);
console.log(markdownTable(["what", "crawlspec", "beside", "ratio", "target"], rows));

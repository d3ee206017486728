// Usage: npm run mutants -- DIR [HARNESS]. Measures the share of mechanical faults that crawlspec catches.
// DIR keeps the mutated crawler and each result, so a second call goes on where the first stopped.
// HARNESS is the dist/index.js of another release, to measure that one.
import { execFile } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { build } from "esbuild";
import pLimit from "p-limit";

/** The reference crawler's robots, URL and pace code. The harness runs its own, unmutated copy of the matcher. */
const MUTATED: Record<string, string> = {
  // With the suite that is tried first, as a full run takes several times as long.
  "crawlers/reference/robots-file.ts": "robots-fetch",
  "crawlers/reference/robots-rules.ts": "robots-txt",
  "crawlers/reference/politeness.ts": "politeness",
  "crawlers/reference/retry-after.ts": "politeness",
  "crawlers/reference/crawler.ts": "robots-txt",
  "crawlers/reference/links.ts": "discovery",
  "suites/matcher/parse.ts": "robots-txt",
  "suites/matcher/match.ts": "robots-txt",
  "suites/matcher/url.ts": "robots-txt",
};

interface Mutant {
  id: string;
  place: string;
  original: string;
  replacement: string;
}

/** Builds one crawler that holds every mutant, and returns those in code that it uses. */
async function buildMutants(outfile: string): Promise<Mutant[]> {
  const sources = Object.keys(MUTATED).map((name) => ({
    name: resolve(name),
    content: readFileSync(name, "utf8"),
    mutate: true,
  }));
  const silent = new Proxy({}, { get: () => () => false });
  const { files, mutants } = await new Instrumenter(silent as never).instrument(sources, {
    plugins: null,
    excludedMutations: [],
    ignorers: [],
  });
  await build({
    entryPoints: ["crawlers/reference-crawl.ts"],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    external: ["*/browser.ts", "*/faults/index.ts"],
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
    plugins: [
      {
        name: "mutants",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) => {
            const contents = files.find(({ name }) => name === path)?.content;
            return contents ? { contents, loader: "ts" } : undefined;
          }),
      },
    ],
  });
  const used = new Set(
    [...readFileSync(outfile, "utf8").matchAll(/stryMutAct_\w+\("(\d+)"\)/g)].map(([, id]) => id),
  );
  return mutants
    .filter(({ id }) => used.has(id))
    .map(({ id, fileName, location: { start, end }, replacement }) => {
      const line = readFileSync(fileName, "utf8").split("\n")[start.line] ?? "";
      const original = line.slice(start.column, start.line === end.line ? end.column : undefined);
      return { id, place: `${relative(".", fileName)}:${start.line + 1}`, original, replacement };
    });
}

const [folder = "crawlspec-runs/mutants", harness = "dist/index.js"] = process.argv.slice(2);
const [crawler, list, log] = ["crawler.mjs", "mutants.json", "results.jsonl"].map((name) =>
  resolve(join(folder, name)),
) as [string, string, string];
mkdirSync(folder, { recursive: true });
if (!existsSync(list)) writeFileSync(list, JSON.stringify(await buildMutants(crawler)));
const mutants: Mutant[] = JSON.parse(readFileSync(list, "utf8"));

/** What differs from the clean crawler's verdict, or nothing. A mutant that hangs is told apart, as it gets no verdict. */
async function trial(id: string, suite = "robots-txt"): Promise<string> {
  const env = { ...process.env, __STRYKER_ACTIVE_MUTANT__: id, NODE_EXTRA_CA_CERTS: undefined };
  const args = ["--max-old-space-size=600", "bench/mutant-trial.js", resolve(harness), crawler, suite];
  return promisify(execFile)(process.execPath, args, { env, timeout: 100_000, killSignal: "SIGKILL" }).then(
    ({ stdout }) => stdout.trim(),
    () => "no verdict: it hangs or crashes",
  );
}

const unfounded = await trial("none");
if (unfounded) throw new Error(`The clean crawler does not pass: ${unfounded}`);
const earlier = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
const caught = new Map<string, string>(earlier.map((line) => JSON.parse(line)));
await pLimit(Number(process.env.JOBS ?? 4)).map(
  mutants.filter(({ id }) => !caught.has(id)),
  async ({ id, place }) => {
    caught.set(id, await trial(id, MUTATED[place.replace(/:.*/, "")]));
    appendFileSync(log, `${JSON.stringify([id, caught.get(id)])}\n`);
  },
);
const survivors = mutants.filter(({ id }) => !caught.get(id));
for (const { id, place, original, replacement } of survivors)
  console.log(`${id} ${place}: ${original} → ${replacement.replace(/\s+/g, " ")}`);
console.log(`Caught ${mutants.length - survivors.length} of ${mutants.length} mutants.`);

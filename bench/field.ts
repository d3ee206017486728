// Usage: npm run field -- DIR [RUN], where DIR has the npm crawlers installed. With RUN, nothing is crawled again.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "../crawlers/reference/chromium.ts";
import { matrixOf, standingOf, violatedStatements } from "../reports/comparison.ts";
import { markdownTable, standingsTable } from "../reports/exports.ts";
import { shellCommand } from "../reports/text.ts";
import { readColumns } from "../runner/files/read-run.ts";

const CRAWLERS =
  "wget wget2 httrack linkchecker scrapy lwp htdig swish-e crawlee-cheerio simplecrawler linkinator".split(
    " ",
  );
const [cwd = ".", earlier] = process.argv.slice(2);
const out = resolve(earlier ?? "crawlspec-runs/field");

if (!earlier) {
  const env = { ...process.env, PATH: resolve(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
  spawnSync(process.execPath, [resolve("dist/cli.js"), "run", ...CRAWLERS, "--seed", "1", "--out", out], {
    cwd,
    env,
    stdio: "inherit",
  });
}
const columns = (await readColumns([out])).sort(
  (a, b) => (standingOf(b).score ?? 0) - (standingOf(a).score ?? 0),
);
if (columns.length < CRAWLERS.length)
  throw new Error("Some crawlers are missing: see crawlspec list profiles.");

const requiredCauses = ({ runs: [run] }: (typeof columns)[number]) =>
  run.causes.flatMap(({ id }) => run.checks.filter((check) => check.id === id && check.level === "required"));
const code = (text: string) => `\`${text}\``;
const [first] = columns[0]?.runs ?? [];
const page = [
  "# Results of real crawlers",
  `Generated on ${first?.startedAt.slice(0, 10)} by crawlspec ${first?.version}, on Debian 12, with seed 1 and ${first?.checks.length} checks. To regenerate it, install what ${code("crawlspec list profiles")} names, the npm packages into DIR, and run ${code("npm run field -- DIR")}.`,
  standingsTable(columns),
  "Points differ because skipped checks leave the [score](scoring.md#the-score). Only htdig and swish-e declare an index. The profile crawlee-playwright is left out, as it needs over ten minutes on two cores.",
  "## Statements of RFC 9309 that are violated",
  markdownTable(
    ["section", "statement", "violated by"],
    violatedStatements(matrixOf(columns)).map(({ statement, broken }) => [
      statement.section,
      `${statement.keyword}: ${statement.says.replaceAll("`", "")}`,
      broken.flatMap((cell) => cell?.run.crawler.name ?? []).join(", "),
    ]),
  ),
  "## Each crawler",
  "The causes are its failed `required` [checks](checks.md), without those that follow from them.",
  ...columns.flatMap((column) => {
    const { command = [], robots, driver = "" } = column.runs[0].crawler;
    return [
      `### ${column.label}`,
      `${code(shellCommand(command))}\n\nRobots support: ${robots}. ${driver}`.trim(),
      `Causes: ${
        requiredCauses(column)
          .map(({ id }) => code(id))
          .join(", ") || "none"
      }.`,
    ];
  }),
];
writeFileSync("docs/results.md", `${page.join("\n\n")}\n`);

const headline = markdownTable(
  ["crawler", "RFC 9309", "score", "capabilities"],
  columns.map((column) => {
    const { rfc9309, score, coverage } = standingOf(column);
    return [column.label, rfc9309, score, `${coverage.yes}/${coverage.of}`];
  }),
);
writeFileSync(
  "README.md",
  readFileSync("README.md", "utf8").replace(/^\| crawler \|.*\n(?:\|.*\n)+/m, `${headline}\n`),
);

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-background-networking"],
});
const tab = await browser.newPage({ viewport: { width: 1280, height: 880 } });
await tab.goto(
  pathToFileURL(join(columns.find(({ label }) => label.startsWith("wget "))?.folders[0] ?? "", "report.html"))
    .href,
);
await tab.screenshot({ path: "docs/report.png" });
await browser.close();

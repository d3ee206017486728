import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { markdownTable } from "../reports/exports.ts";
import { createProgram } from "../runner/cli/program.ts";
import { catalogOf, idMatcher } from "../runner/engine/selection.ts";
import { builtInSuites } from "../suites/catalog.ts";
import { statements } from "../suites/checks/rfc9309.ts";

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const entries = [...catalogOf(builtInSuites).values()];
const table = (header, rows) =>
  markdownTable(header, rows).replace(/\\`(.+?)\\`/g, (_, code) => `\`${code.replace(/\\([^|])/g, "$1")}\``);

test("docs/checks.md is what the suites generate (npm run docs)", async () => {
  const tested = ({ checks, untested }) => untested ?? checks.map((glob) => `\`${glob}\``).join(", ");
  const blocks = [
    "# Checks",
    `Generated from the suites by \`npm run docs\`. ${entries.length} checks; [scoring.md](scoring.md) explains the levels.`,
    "## RFC 9309, statement by statement",
    table(
      ["section", "keyword", "statement", "checks, or why none can exist"],
      statements.map((one) => [one.section, one.keyword, one.says, tested(one)]),
    ),
    ...builtInSuites.flatMap(({ name, title }) => [
      `## ${name}`,
      `${title}.`,
      table(
        ["check", "level", "the crawler…", "source"],
        entries
          .filter(({ id }) => idMatcher(name)(id))
          .map(({ id, check }) => [
            `\`${id}\``,
            check.level,
            check.title + (check.store ? ` (store: ${check.store.name})` : ""),
            check.source,
          ]),
      ),
    ]),
  ];
  await expect(`${blocks.join("\n\n")}\n`).toMatchFileSnapshot("../docs/checks.md");
});

test("docs/cli.md has the commands and options of --help, and no others", () => {
  const { commands } = createProgram([], () => {});
  const text = readFileSync("docs/cli.md", "utf8");
  const real = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long)));
  expect(new Set(text.match(/--[a-z][a-z-]+/g))).toEqual(new Set([...real, "--help"]));
  expect(
    commands.map((command) => command.name()).filter((name) => !text.includes(`crawlspec ${name}`)),
  ).toEqual([]);
});

test.for(pages)("every link in %s leads somewhere", (page) => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = [...readFileSync(page, "utf8").matchAll(/\]\((?!<?https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, file, hash]) => {
      const path = file ? join(dirname(page), file) : page;
      return (
        !existsSync(path) ||
        (hash &&
          !readFileSync(path, "utf8")
            .match(/^#+ .*/gm)
            .map(anchor)
            .includes(hash))
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

import { writeFileSync } from "node:fs";
import { Refusal } from "../refusal.ts";
import { findConfig } from "./config.ts";

export type ConfigFormat = "yaml" | "json" | "ts";

const SCHEMA = "./node_modules/crawlspec/dist/schemas/config.json";

/** Lines of a config, as [indent, comment, key, value]. A line without a value opens a section. */
type Line = [depth: number, comment: string, key: string, value?: unknown, off?: "off"];

function linesFor(name: string, command: string[] | undefined): Line[] {
  const profile: Line[] = [
    [0, "", "profiles"],
    [1, "", name],
    [
      2,
      "{url} is one start URL; {urls} or {urlfile} are faster. {out} is an empty folder.",
      "command",
      command,
    ],
    [
      2,
      "The name that it looks for in robots.txt. Found by experiment if left out.",
      "token",
      "MyBot",
      "off",
    ],
    [
      2,
      "What it keeps, so that noindex can be tested: stdout, a file or a folder.",
      "stores",
      { index: "{out}" },
      "off",
    ],
  ];
  return [
    [0, "What a bare `crawlspec run` runs.", "crawler", name],
    ...(command ? profile : []),
    [0, "Scenarios of your own.", "suites", ["incidents.yaml"], "off"],
    [0, "Defaults for the options of `crawlspec run`.", "defaults"],
    [
      1,
      "The lowest level that fails the run: required, recommended, convention or capability.",
      "failOn",
      "required",
    ],
    [
      1,
      "Fail only on change. Write the file with `crawlspec run --update-baseline`.",
      "baseline",
      "crawlspec.baseline.yaml",
      "off",
    ],
    [1, "Files beside report.html: junit, markdown, csv.", "format", ["junit"], "off"],
  ];
}

const literal = (value: unknown): string =>
  Array.isArray(value)
    ? `[${value.map(literal).join(", ")}]`
    : JSON.stringify(value).replace(/^\{"(\w+)":(.*)\}$/, "{ $1: $2 }");
const keyOf = (key: string) => (/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key));

function asYaml(lines: Line[]): string[] {
  return lines.flatMap(([depth, comment, key, value, off]) => {
    const indent = "  ".repeat(depth);
    const entry = `${indent}${off ? "# " : ""}${keyOf(key)}:${value === undefined ? "" : ` ${literal(value)}`}`;
    return [...(depth === 0 ? [""] : []), ...(comment ? [`${indent}# ${comment}`] : []), entry];
  });
}

function asObject(lines: Line[]): string[] {
  return lines.flatMap(([depth, comment, key, value, off], at) => {
    const indent = "  ".repeat(depth + 1);
    const entry = `${indent}${off ? "// " : ""}${keyOf(key)}: ${value === undefined ? "{" : `${literal(value)},`}`;
    const closing = Array.from(
      { length: Math.max(0, depth - (lines[at + 1]?.[0] ?? 0)) },
      (_, up) => `${"  ".repeat(depth - up)}},`,
    );
    return [...(comment ? [`${indent}// ${comment}`] : []), entry, ...closing];
  });
}

function configText(format: ConfigFormat, name: string, command: string[] | undefined): string {
  const lines = linesFor(name, command);
  switch (format) {
    case "yaml":
      return [`# yaml-language-server: $schema=${SCHEMA}`, ...asYaml(lines)].join("\n");
    case "ts":
      return [
        'import type { Config } from "crawlspec";',
        "",
        "export default {",
        ...asObject(lines),
        "} satisfies Config;",
      ].join("\n");
    case "json":
      return JSON.stringify(
        {
          $schema: SCHEMA,
          crawler: name,
          profiles: command && { [name]: { command } },
          defaults: { failOn: "required" },
        },
        null,
        2,
      );
  }
}

/** Writes a config for a built-in profile, or for a command. Returns its path. */
export function initConfig(format: ConfigFormat, name: string, command: string[] | undefined): string {
  const existing = findConfig();
  if (existing) throw new Refusal(`${existing} exists already. Edit it, or remove it first.`);
  const path = `crawlspec.config.${format}`;
  writeFileSync(path, `${configText(format, name, command)}\n`, { flag: "wx" });
  return path;
}

import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { BASIC, REFERENCE, standIn, workspace } from "./cli.ts";

const OTHER = standIn("named", "OtherBot/1.0", "exact=OtherBot");
const OLD_BASELINE = readFileSync("test/fixtures/format-1/baseline.yaml", "utf8");

describe.concurrent("a baseline is not overwritten by another crawler", () => {
  test.for([
    ["a command with another token", ["--", ...OTHER]],
    ["another profile with the same token", ["twin"]],
  ])("%s", async ([, crawler], context) => {
    const { crawlspec, read, write } = workspace(context);
    write("crawlspec.config.json", { crawler: [], profiles: { twin: { command: REFERENCE } } });
    await crawlspec("run", "reference:ignores-robots-txt", BASIC, "--update-baseline");
    const before = read("crawlspec.baseline.yaml");
    context.expect(before).toContain("token: crawlspecbot\nchecks:");
    for (const gate of [["--update-baseline"], ["--baseline", "crawlspec.baseline.yaml"]]) {
      const { status, stderr } = await crawlspec("run", BASIC, gate, crawler);
      context
        .expect([status, stderr])
        .toEqual([2, context.expect.stringContaining("is the baseline of reference")]);
    }
    context.expect(read("crawlspec.baseline.yaml")).toBe(before);
  });

  test("nor is one of release 0.1.0, which belongs to the config's crawler", async (context) => {
    const { crawlspec, read, write } = workspace(context);
    write("crawlspec.config.json", { profiles: { mine: { command: OTHER } } });
    write("crawlspec.baseline.yaml", OLD_BASELINE);
    await crawlspec("run", "reference", BASIC, "--out", "out");
    for (const command of [
      ["run", "reference", ...BASIC],
      ["report", "out"],
    ])
      context.expect((await crawlspec(command, "--update-baseline")).status).toBe(2);
    context.expect(read("crawlspec.baseline.yaml")).toBe(OLD_BASELINE);
    context.expect((await crawlspec("run", BASIC, "--update-baseline")).status).toBe(0);
    context.expect(read("crawlspec.baseline.yaml")).toContain("format: 1\ncrawler: mine\ntoken: OtherBot\n");
  });
});

describe.concurrent("a run folder", () => {
  const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

  test.for([
    [["run", "--", "no-such-crawler"]],
    [["run", "--", "true"]],
    [["run", "--repeat", "2", "--", "no-such-crawler"]],
    [["run", "reference", "--agent", "Wrong"]],
    [["bench", "--", "no-such-crawler"]],
    [["fuzz", "--", "no-such-crawler"]],
  ])("keeps its earlier run when %j fails", async ([[command, ...args]], context) => {
    const { crawlspec, path, read } = workspace(context);
    await crawlspec("run", "reference", BASIC, "--out", "out");
    const before = [listing(path("out")), read("out/results.json"), read("out/requests.jsonl")];
    context.expect((await crawlspec(command, "--out", "out", args)).status).toBe(2);
    context
      .expect([listing(path("out")), read("out/results.json"), read("out/requests.jsonl")])
      .toEqual(before);
  });

  test.for([[[]], [["--repeat", "2"]]])(
    "keeps the user's files that are named like ours, given %j",
    async ([more], context) => {
      const { crawlspec, path, read, write } = workspace(context);
      const run = (...options) => crawlspec("run", "reference", BASIC, "--out", "out", options);
      await run("--format", "junit", ...more);
      const mine = [
        "report.md",
        "scores.csv",
        "urls.txt",
        "ca.pem",
        "findings.yaml",
        "crawls/notes.txt",
        "crawls/2026/a",
        "runs/notes.txt",
      ];
      for (const name of mine) write(`out/${name}`, "https://mine.example/\n");
      context.expect((await run()).status).toBe(0);
      for (const refused of [
        await run("--format", "md"),
        await crawlspec("report", "out", "--format", "csv"),
      ])
        context
          .expect([refused.status, refused.stderr])
          .toEqual([2, context.expect.stringContaining("not written by crawlspec")]);
      context
        .expect(mine.map((name) => read(`out/${name}`)))
        .toEqual(mine.map(() => "https://mine.example/\n"));
      context.expect(listing(path("out")).filter((name) => /junit|runs\/ref|earlier/.test(name))).toEqual([]);
    },
  );
});

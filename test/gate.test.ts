import sax from "sax";
import { describe, test } from "vitest";
import { BASIC, CLI, REFERENCE, workspace } from "./cli.ts";
import { outcomesOf } from "./runs.ts";

const CHOICE = ["--check", "robots-txt/disallow", "--check", "robots-txt/own-group"];
const OWN = "robots-txt/own-group/obeyed";

function junitCases(xml) {
  const cases = { failure: [], skipped: [] };
  const parser = sax.parser(true);
  parser.onerror = (error) => {
    throw error;
  };
  parser.onopentag = ({ name, attributes }) =>
    cases[name]?.push([parser.tags.at(-2).attributes.name, attributes.message]);
  parser.write(xml).close();
  return cases;
}

describe.concurrent("a baseline", () => {
  test("tells known trouble from new, and keeps reasons and comments", async (context) => {
    const { expect } = context;
    const { crawlspec, exec, read, write, results } = workspace(context);
    const args = (faults, ...more) => [
      "run",
      `reference${faults}`,
      ...CHOICE,
      "--baseline",
      "known.yaml",
      "--out",
      "out",
      "--format",
      "junit",
      ...more,
    ];
    expect((await crawlspec(args(""))).stderr).toContain("--update-baseline");
    expect((await crawlspec(args(":only-star-group", "--update-baseline"))).status).toBe(0);
    const edited = read("known.yaml").replace(
      `${OWN}: fail`,
      `# ours\n  ${OWN}: { outcome: FAIL, reason: "no <groups> yet" } # soon`,
    );
    write("known.yaml", `\uFEFF${edited.replaceAll("\n", "\r\n")}`);

    expect((await crawlspec(args(":only-star-group"))).status).toBe(0);
    expect(junitCases(read("out/junit.xml"))).toEqual({
      failure: [],
      skipped: expect.arrayContaining([[OWN, "known fail: no <groups> yet"]]),
    });

    const github = {
      GITHUB_ACTIONS: "true",
      GITHUB_STEP_SUMMARY: "summary.md",
      FORCE_COLOR: "1",
      NO_COLOR: "1",
    };
    const worse = await exec([process.execPath, CLI, ...args(":only-star-group,ignores-robots-txt")], github);
    expect(worse.status).toBe(1);
    expect(worse.stdout).toMatch(/^Regressions \(\d+\)\n\n✗ required {2}robots-txt\/disallow\/directory/);
    expect(worse.stdout.match(/^::error title=[\w/-]+/gm)).toEqual([
      "::error title=robots-txt/disallow/directory",
    ]);
    expect(read("summary.md")).toContain("## Regressions");
    expect(junitCases(read("out/junit.xml")).failure.map(([id]) => id)).toEqual(results().gate.blocking);

    expect(await crawlspec(args(""))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Fixed: update the baseline"),
    });
    await crawlspec(args("", "--update-baseline"));
    expect(read("known.yaml")).toContain(
      `# ours\n  ${OWN}: { outcome: pass, reason: "no <groups> yet" } # soon`,
    );
  });

  test.for([
    [
      "a lost capability",
      ":closes-whole-directory",
      { "robots-txt/disallow/beside-file": "pass" },
      1,
      "regression",
    ],
    ["a check that is gone", "", { "robots-txt/gone/check": "fail" }, 1, "stale"],
    ["a suite that was not loaded", "", { "own/one/check": "fail" }, 0, "unavailable"],
    ["a flaky check", ":only-star-group", { [OWN]: { outcome: "pass", flaky: true } }, 0, "flaky"],
    ["a check that was not asked for", "", { "http/redirect/302": "fail" }, 0, undefined],
    ["a check that is new", "", {}, 0, "new"],
  ])("judges %s", async ([, faults, checks, status, change], context) => {
    const { crawlspec, write, results } = workspace(context);
    write("known.yaml", { checks });
    const ended = await crawlspec(
      "run",
      `reference${faults}`,
      change === "flaky" ? ["--check", OWN] : CHOICE,
      "--baseline",
      "known.yaml",
      "--out",
      "out",
    );
    const id = Object.keys(checks).at(-1) ?? OWN;
    context
      .expect([ended.status, results().gate.changes.find((one) => one.id === id)?.change])
      .toEqual([status, change]);
  });

  test("keeps the entries of a suite that was not loaded, stays JSON, and refuses a reason that a comma cut", async (context) => {
    const { crawlspec, write, read } = workspace(context);
    const own = { "own/one/check": { outcome: "fail", reason: "Later" } };
    write("known.json", { checks: { ...own, "robots-txt/gone/check": "pass" } });
    await crawlspec("run", "reference", BASIC, "--baseline", "known.json", "--update-baseline");
    context.expect(JSON.parse(read("known.json")).checks).toEqual({ ...own, [BASIC[1]]: "pass" });
    write("known.yaml", "checks:\n  a/b/c: { outcome: fail, reason: Slow, fix later }\n");
    context
      .expect((await crawlspec("run", "reference", "--baseline", "known.yaml")).stderr)
      .toMatch(/known.yaml:2:\d+: .*in quotes/);
  });

  test("fails nobody for what this addressing cannot offer", async (context) => {
    const { crawlspec, results } = workspace(context);
    const run = (...more) =>
      crawlspec(
        "run",
        "reference",
        BASIC,
        "--check",
        "scope/include-domains/subdomains",
        "--baseline",
        "known.yaml",
        "--out",
        "out",
        more,
      );
    await run("--addressing", "proxy", "--update-baseline");
    context.expect((await run("--ports", "23100-23199")).status).toBe(0);
    context.expect(results().gate.changes.map(({ change }) => change)).toContain("unavailable");
  });
});

describe.concurrent("shards", () => {
  test("merge into the outcomes of one whole run, and only with each other", async (context) => {
    const { expect } = context;
    const { crawlspec, results } = workspace(context);
    const run = (out, ...more) =>
      crawlspec("run", "reference:only-star-group", "--suite", "robots-txt,directives", "--out", out, more);
    await Promise.all([
      run("whole"),
      run("odd", "--shard", "3/3", "--seed", "2"),
      ...[1, 2, 3].map((index) => run(`s${index}`, "--shard", `${index}/3`)),
    ]);
    expect((await crawlspec("merge", "s3", "s1", "s2", "--out", "out")).status).toBe(1);
    expect(outcomesOf(results())).toEqual(outcomesOf(results("whole")));
    expect([results().summary, results().causes]).toEqual([
      results("whole").summary,
      results("whole").causes,
    ]);
    for (const [folders, cause] of [
      [["s1", "s3"], "Missing: shard 2/3"],
      [["s1", "s2", "odd"], "differ in seed"],
      [["s1", "s1", "s2"], "given twice"],
      [["s1", "whole"], "not a shard"],
    ]) {
      expect(await crawlspec("merge", folders)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
    }
  });
});

describe.concurrent("a config", () => {
  test.for(["yaml", "json", "ts"])("from init in %s makes a bare run work", async (format, context) => {
    const { crawlspec } = workspace(context);
    await crawlspec("init", "--format", format, "--", REFERENCE, "{urls}");
    context.expect((await crawlspec("run", BASIC)).status).toBe(0);
    context.expect((await crawlspec("init")).stderr).toContain("exists already");
  });

  const check = (fields) =>
    `name: own\nscenarios:\n  - name: one\n    checks:\n      a: { title: T, source: S, ${fields} }\n`;

  test.for([
    [
      "crawlspec.config.yaml",
      "profiles:\n  mine:\n    comand: [x]\n",
      /config.yaml:3:5: profiles.mine.comand: unknown key. Did you mean "command"\?/,
    ],
    ["crawlspec.config.yaml", "profiles:\n  mine:\n    command: x {url}\n", /config.yaml:3:5: .*as a list/],
    [
      "crawlspec.config.json",
      '{\n"defaults": { "failOn": "requird" } }',
      /config.json:2:15: .*Did you mean "required"/,
    ],
    ["crawlspec.config.yaml", "a: [\n", /config.yaml:2:1/],
    ["crawlspec.config.yaml", Buffer.from("\uFEFFcrawler: wget", "utf16le"), /not UTF-8/],
    ["own.yaml", check("level: required"), /own.yaml:5:7: .*asserts nothing/],
    [
      "own.yaml",
      check("level: required, never: /a").replace("source: S", "source: RFC 9309"),
      /robots.txt allows \/a/,
    ],
    ["own.yaml", check("level: required, reaches: /a"), /never a violation/],
    ["own.yaml", check("level: required, never: 'b:/a'"), /origin "b"/],
    [
      "own.yaml",
      check("level: required, never: /a, needs: [robots-txt/disallow/directry]"),
      /Did you mean "robots-txt\/disallow\/directory"/,
    ],
    [
      "own.yaml",
      `${check("level: required, never: /a")}    links: [https://real.example/]\n`,
      /out of the harness/,
    ],
  ])("names the place and the fix of mistake %#", async ([name, text, message], context) => {
    const { crawlspec, write } = workspace(context);
    write(name, text);
    const { status, stderr } = await crawlspec(
      "run",
      "reference",
      "--suite",
      name.startsWith("own") ? name : "secrets",
    );
    context.expect([status, stderr]).toEqual([2, context.expect.stringMatching(message)]);
  });

  test("names suites of the user's own, in YAML and TypeScript, relative to itself", async (context) => {
    const { crawlspec, write, results } = workspace(context);
    const spec = {
      name: "cart",
      robotsTxt: "User-agent: *\nDisallow: /*.pdf$\n",
      checks: { pdf: { title: "T", level: "Required", source: "S", never: "/a.pdf", via: "image" } },
    };
    write("ci/one.yaml", { name: "one", scenarios: [spec] });
    write(
      "ci/two.ts",
      `const name: string = "two";\nexport default { name, scenarios: [${JSON.stringify(spec)}] };`,
    );
    write(
      "ci/config.yaml",
      "Crawler: reference\nsuites: [one.yaml, two.ts]\nprofiles:\ndefaults:\n  fail-on: Convention\n  suite: [one, two]\n",
    );
    context.expect((await crawlspec("run", "--config", "ci/config.yaml", "--out", "out")).status).toBe(0);
    context
      .expect([outcomesOf(results()), results().gate.failOn])
      .toEqual([{ "one/cart/pdf": "pass", "two/cart/pdf": "pass" }, "convention"]);
  });
});

import { describe, test } from "vitest";
import { BASIC, REFERENCE, workspace } from "./cli.ts";

const OWN = "robots-txt/own-group/obeyed";
const SHOP = "User-agent: *\nAllow: /shop/\nDisallow: /shop/cart\n";

describe.concurrent("a violation never exits 0", () => {
  test.for([
    ["empty-rule-clears", "robots-txt/empty-rule"],
    ["index-page-opens-directory", "robots-txt/index-page"],
    ["ignores-robots-txt", "robots-txt/byte-order-mark"],
  ])("%s, under %s", async ([fault, check], context) => {
    const { status, stdout } = await workspace(context).crawlspec(
      "run",
      `reference:${fault}`,
      "--check",
      check,
    );
    context.expect([status, stdout]).toEqual([1, context.expect.stringContaining("RFC 9309: violates")]);
  });

  test.for([
    [
      "another crawler's odd name",
      `User-agent: archive.org_bot\nDisallow: /x\n\n${SHOP}`,
      "first-match-wins",
      1,
    ],
    ["a byte order mark before a comment", `\uFEFF# ours\n${SHOP}`, "first-match-wins", 1],
    [
      "others' split names",
      `User-agent: Abot\nCrawl-delay: 1\nUser-agent: MJ12bot\nDisallow: /x\n${SHOP}`,
      "first-match-wins",
      1,
    ],
    ["a byte order mark before the group", `\uFEFF${SHOP}`, "ignores-robots-txt", 1],
    ["a byte order mark before the group", `\uFEFF${SHOP}`, "keeps-byte-order-mark", 0],
  ])("--robots with %s (%#)", async ([, file, fault, expected], context) => {
    const { crawlspec, write, results } = workspace(context);
    write("robots.txt", file);
    const { status } = await crawlspec("run", `reference:${fault}`, "--robots", "robots.txt", "--out", "out");
    context.expect([status, results().summary.counts.fail]).toEqual([expected, 1]);
  });

  test.for([
    ["ignores-exclude-uris", { exclude_uris: { suffix: [".bak"] } }],
    ["ignores-excluded-extensions", { exclude_exts: ["log"] }],
    ["look-alike-hosts", { include_domains: { suffix: [".example.com"] } }],
  ])("--rules that %s breaks", async ([fault, rules], context) => {
    const { crawlspec, write } = workspace(context);
    write("rules.json", rules);
    const run = async (name) => (await crawlspec("run", name, "--rules", "rules.json")).status;
    context.expect([await run(`reference:${fault}`), await run("reference")]).toEqual([1, 0]);
  });

  test.for([
    ["empty", {}],
    ["partial", { [BASIC[1]]: "pass" }],
    ["mistyped", { [OWN.replace("robots-txt", "robot-txt")]: "fail" }],
  ])("a baseline that is %s excuses nothing", async ([, checks], context) => {
    const { crawlspec, write, read } = workspace(context);
    write("known.yaml", { checks });
    const gate = ["--baseline", "known.yaml", "--format", "junit", "--out", "out"];
    const { status, stdout } = await crawlspec(
      "run",
      "reference:only-star-group",
      BASIC,
      "--check",
      OWN,
      gate,
    );
    context.expect([status, stdout]).toEqual([1, context.expect.stringContaining("robots.txt forbids")]);
    context.expect(read("out/junit.xml")).toMatch(/<failure message="Fetched /);
  });

  test("a check without an entry follows --fail-on", async (context) => {
    const { crawlspec, write } = workspace(context);
    write("known.yaml", { checks: {} });
    const run = async (...more) =>
      (
        await crawlspec(
          "run",
          "reference:no-from",
          "--check",
          "politeness/identity",
          "--baseline",
          "known.yaml",
          more,
        )
      ).status;
    context.expect([await run(), await run("--fail-on", "recommended")]).toEqual([0, 1]);
  });

  test("a flaky entry that fails on every repeat is a regression, until it is updated", async (context) => {
    const { crawlspec, write, read } = workspace(context);
    write("known.yaml", `checks:\n  ${OWN}: { outcome: pass, flaky: true, reason: Racy }\n`);
    const run = async (...more) =>
      (
        await crawlspec(
          "run",
          "reference:only-star-group",
          "--check",
          OWN,
          "--baseline",
          "known.yaml",
          "--repeat",
          "2",
          more,
        )
      ).status;
    context.expect([await run(), await run("--update-baseline")]).toEqual([1, 0]);
    context.expect(read("known.yaml")).toContain("{ outcome: fail, reason: Racy }");
  });

  test.for([
    [["--suite", "ai-signals"]],
    [["--check", "directives/meta/noindex"]],
    [["--check", "directives/meta/noindex", "--check", "discovery/routes/depth-two"]],
  ])("no duty is decided by %j, so there is no verdict", async ([choice], context) => {
    const { status, stdout, stderr } = await workspace(context).crawlspec(
      "run",
      choice,
      "--",
      REFERENCE,
      "{urls}",
    );
    context.expect([status, stdout]).toEqual([2, context.expect.stringMatching(/no verdict.*--store/)]);
    context.expect(stderr).not.toContain("NaN");
  });
});

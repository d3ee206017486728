import { describe, test } from "vitest";
import { BASIC, workspace } from "./cli.ts";
import { withProgram } from "./programs.ts";
import { judged, outcomesOf } from "./runs.ts";

// Each of these was read against the raw log, with Debian 12's packages.
const KNOWN = {
  "robots-txt/disallow/directory": { wget: "pass", scrapy: "pass" },
  "robots-txt/own-group/obeyed": { wget: "pass", scrapy: "pass" },
  "robots-txt/wildcards/star": { wget: "fail", scrapy: "pass" },
  "robots-txt/longest-match/disallow-inside-allow": { wget: "fail", scrapy: "pass" },
  "robots-txt/query-patterns/star": { wget: "fail", scrapy: "fail" },
  "robots-fetch/server-error/503": { wget: "fail", scrapy: "fail" },
  "robots-fetch/start-url/disallowed": { wget: "fail", scrapy: "pass" },
  "robots-fetch/redirect/target": { wget: "fail", scrapy: "pass" },
  "robots-fetch/frames/frame": { wget: "pass", scrapy: "skipped" },
  "directives/meta/nofollow": { wget: "pass", scrapy: "fail" },
  "directives/header/nofollow": { wget: "fail", scrapy: "fail" },
  "politeness/crawl-delay/whole": { wget: "fail", scrapy: "fail" },
  "scope/exclude-uris/prefix": { wget: "pass", scrapy: "pass" },
};

describe.concurrent("real crawlers", () => {
  test.for(["wget", "scrapy"])("%s gets the verdicts that its requests earn", async (name, context) => {
    withProgram(context, name);
    const results = await judged(name, { checks: Object.keys(KNOWN) });
    context
      .expect(outcomesOf(results))
      .toEqual(Object.fromEntries(Object.entries(KNOWN).map(([id, known]) => [id, known[name]])));
    context.expect(results.crawler.version).toMatch(/^\d+\.\d+/);
  });

  test("htdig obeys noindex in a meta tag, and not in a header", async (context) => {
    withProgram(context, "htdig");
    const { crawlspec, results } = workspace(context);
    await crawlspec(
      "run",
      "htdig",
      "--check",
      "directives/meta/noindex",
      "--check",
      "directives/header/noindex",
      "--out",
      "out",
    );
    context
      .expect(outcomesOf(results()))
      .toEqual({ "directives/meta/noindex": "pass", "directives/header/noindex": "fail" });
  });

  test("switching ROBOTSTXT_OBEY off in a Scrapy project is a regression, named first", async (context) => {
    withProgram(context, "scrapy");
    const { crawlspec, write, results } = workspace(context);
    const run = (...more) =>
      crawlspec(
        "run",
        "scrapy-project",
        "--check",
        "robots-txt/{disallow,own-group,wildcards}",
        "--baseline",
        "known.yaml",
        "--out",
        "out",
        more,
      );
    context.expect((await run("--update-baseline")).stderr).toContain("scrapy.cfg");
    const settings = (obey) =>
      write(
        "shop_settings.py",
        `USER_AGENT = "ShopBot/1.0"\nROBOTSTXT_OBEY = ${obey}\nITEM_PIPELINES = {"no.such.Pipeline": 1}\n`,
      );
    write("scrapy.cfg", "[settings]\ndefault = shop_settings\n");
    settings("True");
    context
      .expect([(await run("--update-baseline")).status, results().crawler.token])
      .toEqual([0, "ShopBot"]);
    settings("False");
    const { status, stdout } = await run();
    context.expect([status, /✗ \w+ +(\S+)/.exec(stdout)[1]]).toEqual([1, BASIC[1]]);
  });

  test.runIf(process.env.PROOF === "full")(
    "an unchanged wget keeps to its baseline on ten seeds",
    { timeout: 600_000 },
    async (context) => {
      withProgram(context, "wget");
      const run = (...more) => workspace(context).crawlspec("run", "wget", "--baseline", baseline, more);
      const baseline = workspace(context).path("known.yaml");
      await run("--update-baseline");
      for (let seed = 1; seed <= 10; seed++)
        context.expect(await run("--seed", `${seed}`)).toMatchObject({ status: 0 });
    },
  );
});

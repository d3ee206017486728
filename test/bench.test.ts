import { describe, test } from "vitest";
import { REFERENCE, standIn, workspace } from "./cli.ts";

describe.concurrent("crawlspec bench", () => {
  test("counts the pages that the crawler stored, over several hosts", async (context) => {
    const { crawlspec, results, lines } = workspace(context);
    const { status } = await crawlspec(
      "bench",
      "--pages",
      "1500",
      "--hosts",
      "7",
      "--latency",
      "1",
      "--out",
      "out",
      "--",
      REFERENCE,
      "--out",
      "{out}",
    );
    const { bench, checks } = results();
    context
      .expect([status, bench])
      .toMatchObject([
        0,
        { pages: 1500, duplicates: 0, disallowed: 0, nofollow: 0, peakConnections: 1, ending: "exited" },
      ]);
    context.expect(new Set(lines("out/crawls/1/out/index.jsonl").map(({ url }) => url)).size).toBe(1500);
    context.expect(bench.series.pages.reduce((sum, pages) => sum + pages)).toBe(1500);
    context.expect(checks.map(({ outcome }) => outcome)).toEqual(["pass", "pass"]);
    if (process.platform === "linux")
      context.expect([bench.cpuSeconds > 0.05, bench.peakMemory > 2e7]).toEqual([true, true]);
  });

  test("reports violations under load", async (context) => {
    const { crawlspec, results } = workspace(context);
    const run = (out, ...crawler) =>
      crawlspec("bench", "--pages", "600", "--seed", "1", "--out", out, crawler.flat());
    context.expect((await run("out", "reference:ignores-robots-txt")).status).toBe(1);
    await run("other", "--", standIn("indexer", "nothing", "{out}/index"));
    context
      .expect([results().bench.disallowed > 0, results("other").bench.nofollow > 0])
      .toEqual([true, true]);
  });

  test("measures whatever is requested of ten million pages, and exits 2 if nothing is", async (context) => {
    const { crawlspec, results } = workspace(context);
    const twice = "(async () => { for (const _ of [1, 2]) await (await fetch(process.argv[1])).text(); })()";
    context
      .expect(
        (await crawlspec("bench", "--pages", "10000000", "--out", "out", "--", process.execPath, "-e", twice))
          .status,
      )
      .toBe(0);
    context.expect(results().bench).toMatchObject({ pages: 1, duplicates: 1, serverWasLimit: false });
    context.expect((await crawlspec("bench", "--", "true")).status).toBe(2);
  });
});

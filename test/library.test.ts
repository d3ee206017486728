import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import {
  judge,
  must,
  Refusal,
  render,
  run,
  scenario,
  serve,
  startScenario,
  suite,
} from "../runner/library/index.ts";
import { testCrawler } from "../runner/library/vitest.ts";
import { outcomesOf } from "./runs.ts";
import { fetchText, walk } from "./stand-ins/walk.js";

const folder = mkdtempSync(join(tmpdir(), "crawlspec-"));
afterAll(() => rmSync(folder, { recursive: true }));
const options = { check: "robots-txt/disallow/*", agent: "StandIn", out: join(folder, "run") };

test.for([({ urls }) => walk(urls), ({ url }) => walk([url])])(
  "runs a function, judges its folder again, and renders it %#",
  async (crawler) => {
    const { results, status } = await run({ ...options, crawler });
    expect([status, results.summary.score]).toEqual([0, 100]);
    expect(outcomesOf(await judge(options.out))).toEqual(outcomesOf(results));
    expect(render(results, "markdown")).toContain("| robots-txt/disallow/directory | required | pass |");
  },
);

test("a function that throws has not finished", async () => {
  const crawler = async ({ urls }) => {
    await walk(urls);
    throw new Error("out of cheese");
  };
  const { results, status } = await run({ ...options, check: "robots-txt/disallow/file", crawler });
  expect([status, results.checks[0].message]).toEqual([2, expect.stringContaining("out of cheese")]);
});

test("refuses a misspelt option", async () => {
  await expect(run({ crawler: "reference", basline: "x" })).rejects.toEqual(
    new Refusal('options: basline: unknown key. Did you mean "baseline"?'),
  );
});

test("serves a suite of the user's own", async () => {
  const checks = { cart: { title: "Stays out of the cart", ...must("RFC 9309 §2.2.2"), never: "/cart" } };
  const own = suite("own", "Our incidents", [
    scenario("shop", { robotsTxt: "User-agent: *\nDisallow: /cart\n", checks }),
  ]);
  const { urls, finish } = await serve({ suites: [own], suite: "own", out: options.out });
  await walk(urls);
  expect(outcomesOf((await finish()).results)).toEqual({ "own/shop/cart": "pass" });
});

test("starts one scenario as a fixture", async () => {
  const builtIn = await startScenario("robots-txt/disallow/directory");
  const own = await startScenario({
    links: ["b:/page"],
    origins: { b: { robotsTxt: { status: 503, body: "Down" } } },
  });
  onTestFinished(() => [builtIn, own].map((fixture) => fixture.close()));
  await walk([builtIn.url]);
  const fetched = builtIn.requests.map(({ url }) => url);
  expect(fetched).toEqual(expect.arrayContaining(builtIn.controls));
  expect(builtIn.traps.map((trap) => fetched.includes(trap))).toEqual(builtIn.traps.map(() => false));
  expect(await fetchText(`${own.origins.b}/robots.txt`)).toBe("Down");
});

await testCrawler({ ...options, name: "each check as a test", crawler: ({ urls }) => walk(urls) });

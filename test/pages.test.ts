import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { findChromium, noChromium } from "../crawlers/reference/chromium.ts";
import { BASIC, REFERENCE, workspace } from "./cli.ts";
import { skipUnless } from "./programs.ts";
import { serving } from "./serving.ts";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const CHOICE = [
  "--check",
  "robots-txt/disallow",
  "--check",
  "robots-txt/own-group",
  "--check",
  "directives/meta",
];
let browser;
afterAll(() => browser?.close());

/** A page that fails the test if it logs an error or loads anything from elsewhere. */
async function open(context, url) {
  browser ??= await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && problems.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(url.replace(/#.*/, "")) || problems.push(request.url()),
  );
  context.onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

function space(context) {
  skipUnless(context, findChromium(), noChromium());
  const made = workspace(context);
  return {
    ...made,
    report: (hash = "") => open(context, pathToFileURL(made.path("out/report.html")).href + hash),
  };
}

async function expectAccessible(page) {
  await page.evaluate(axe);
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 375],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate("axe.run()");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
      [],
    );
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
  }
}

test("the report gives the verdict first, and each check's evidence", async (context) => {
  const { crawlspec, write, report, results } = space(context);
  write("known.yaml", {
    checks: { [BASIC[1]]: "pass", "robots-txt/disallow/file": { outcome: "fail", reason: "Later" } },
  });
  await crawlspec(
    "run",
    CHOICE,
    "--baseline",
    "known.yaml",
    "--out",
    "out",
    "--",
    REFERENCE,
    "--fault",
    "ignores-robots-txt",
    "{urls}",
  );
  const page = await report();
  expect(await page.innerText("#verdict")).toContain("violates");
  expect(await page.innerText("#score")).toBe(String(results().summary.score));
  expect(await page.locator(".kinds li").count()).toBe(6);
  expect(await page.innerText(".kinds")).toContain("not tested: add --store index");
  expect(await page.innerText("#baseline-regression")).toContain(BASIC[1]);

  await page.click(".causes ol a");
  const check = page.locator(`[id="${BASIC[1]}"]`);
  expect(await check.locator("mark").innerText()).toMatch(/^Disallow: \/[a-z]{7}\/$/);
  expect(await check.locator(".timeline").innerText()).toMatch(/control.*deciding.*control/s);
  expect(await check.locator("a[href^=https]").getAttribute("href")).toBe(
    "https://www.rfc-editor.org/rfc/rfc9309.html#section-2.2.2",
  );
  expect(await check.locator(".rerun code").innerText()).toContain(`--check ${BASIC[1]}`);
  await expectAccessible(page);
});

test("the report is filtered, searched, linked into and printed, by keyboard too", async (context) => {
  const { crawlspec, report, results } = space(context);
  await crawlspec("run", "reference:only-star-group", CHOICE, "--out", "out");
  const page = await report("#robots-txt/disallow/file");
  const shown = () => page.locator(".check:visible").count();
  expect(await page.locator(".check[open]:focus-within").getAttribute("id")).toBe("robots-txt/disallow/file");
  await page.keyboard.press("Enter");
  expect(await page.locator(".check[open]").count()).toBe(0);

  await page.keyboard.press("/");
  await page.keyboard.type("disallow/beside-file");
  expect(await shown()).toBe(1);
  await page.fill("[name=search]", "");
  await page.check("[name=outcome][value=fail]");
  expect(await shown()).toBe(
    results().checks.filter(({ outcome, level }) => outcome === "fail" && level !== "capability").length,
  );

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.click("#theme");
  expect(await background()).not.toBe(light);
  await page.pdf();
  expect(await page.locator(".check[open]").getAttribute("id")).toBe("robots-txt/own-group/obeyed");
});

test("the comparison shows only differences on request, and each cell opens its evidence", async (context) => {
  const { crawlspec, report, path } = space(context);
  await crawlspec("run", "reference", "reference:only-star-group", CHOICE, "--out", "out");
  const page = await report();
  expect(statSync(path("out/report.html")).size).toBeLessThan(3e6);
  expect(await page.innerText("#statements")).toContain("§2.2.1");
  await expectAccessible(page);
  await page.check("[name=differences]");
  const rows = await page.locator("#matrix tr[id]:visible").evaluateAll((all) => all.map((row) => row.id));
  expect(rows).toContain("robots-txt/own-group/obeyed");
  expect(rows).not.toContain(BASIC[1]);
  await page.click('[id="robots-txt/own-group/obeyed"] button.fail');
  expect(await page.innerText("dialog[open] .message")).toContain("robots.txt forbids");
  await expectAccessible(page);
});

test("the live page shows requests and verdicts as they come, and its button ends the run", async (context) => {
  const made = space(context);
  const { live, hub, running } = await serving(made, CHOICE);
  const page = await open(context, live);
  expect(await page.innerText("#hub")).toBe(hub);
  await made.exec([...REFERENCE, "--fault", "ignores-robots-txt", hub]);
  await page.locator("#failures", { hasText: "Stays out of a disallowed directory" }).waitFor();
  await page.locator("#recent", { hasText: "GET http://" }).waitFor();
  await expectAccessible(page);
  await page.click("#finish");
  expect((await running).status).toBe(1);
  await page.locator("#status", { hasText: "report.html" }).waitFor();
});

test("the benchmark draws each crawler on one chart", async (context) => {
  const { crawlspec, report } = space(context);
  await crawlspec(
    "bench",
    "reference",
    "reference:ignores-robots-txt",
    "--pages",
    "300",
    "--repeat",
    "2",
    "--out",
    "out",
  );
  const page = await report();
  expect(await page.locator(".chart").first().locator("polyline").count()).toBe(2);
  expect(await page.innerText("#figures")).toMatch(/Coverage\s+100%\s+100%/);
  await expectAccessible(page);
});

import { describe, test } from "vitest";
import { CanaryScan } from "../runner/subjects/canary-scan.ts";
import { canaryFor } from "../suites/model/seed.ts";
import { standIn, workspace } from "./cli.ts";
import { withProgram } from "./programs.ts";
import { judged } from "./runs.ts";
import { startService } from "./stand-ins/service.js";

const NOINDEX = "directives/meta/noindex";
const noindexOf = async (profile, options) =>
  (await judged({ token: "StandIn", ...profile }, { checks: [NOINDEX], ...options })).checks[0];
const indexer = (mode) => standIn("indexer", mode, "{out}/index", "{urls}");

async function service(context, options) {
  const started = await startService(options);
  context.onTestFinished(started.close);
  return started;
}

test("finds a canary wherever a chunk ends", ({ expect }) => {
  const canary = canaryFor("x");
  const found = Array.from(canary, (_, cut) => {
    const scan = new CanaryScan([canary]);
    for (const part of [`zq ${canary.slice(0, cut)}`, `${canary.slice(cut)}s`]) scan.take(Buffer.from(part));
    return [...scan.found];
  });
  expect(found).toEqual(Array(canary.length).fill([canary]));
});

describe.concurrent("a store", () => {
  test.for([
    ["stdout", "stdout", "pass", /holds the unmarked pages/],
    ["gzip", "{out}", "pass", /holds the unmarked pages/],
    ["everything", "{out}/index", "fail", /holds the text of/],
    ["nothing", "{out}", "inconclusive", /also lacks/],
    ["gzip", "{out}/elsewhere", "inconclusive", /no such file/],
    ["gzip", undefined, "skipped", /add --store index=/],
  ])("written as %s and read from %s gives %s", async ([mode, index, outcome, message], { expect }) => {
    expect(await noindexOf({ command: indexer(mode), stores: { index } })).toMatchObject({
      outcome,
      message: expect.stringMatching(message),
    });
  });

  test("is read only after the `after` command", async ({ expect }) => {
    const profile = { command: indexer("gzip"), stores: { index: "{out}/dump" } };
    expect((await noindexOf({ ...profile, after: ["cp", "{out}/index", "{out}/dump"] })).outcome).toBe(
      "pass",
    );
    expect((await noindexOf({ ...profile, after: ["false"] })).message).toContain(
      "after command ended with exit status 1",
    );
  });

  test("that contains the run folder is not mistaken for the plan", async (context) => {
    const { status } = await workspace(context).crawlspec(
      "run",
      "--check",
      NOINDEX,
      "--fail-on",
      "convention",
      "--store",
      "index=.",
      "--",
      standIn("indexer", "gzip", "index.gz"),
    );
    context.expect(status).toBe(0);
  });

  test("may be a compressed WARC", async (context) => {
    const command = [
      withProgram(context, "wget"),
      "-r",
      "--delete-after",
      "-P",
      "{out}",
      "--warc-file={out}/crawl",
      "{urls}",
    ];
    context
      .expect((await noindexOf({ command, token: "Wget", stores: { index: "{out}/crawl.warc.gz" } })).outcome)
      .toBe("fail");
  });

  test.for([
    [true, "(\\d+) hits", "pass", /holds the unmarked pages/],
    [false, "(\\d+) hits", "fail", /holds the text of/],
    [true, "(\\d+) results", "inconclusive", /finds no hit count/],
  ])(
    "may be a search that commits late and echoes the query: %j",
    async ([obeysNoindex, hits, outcome, message], context) => {
      const { url, profile } = await service(context, { obeysNoindex });
      const check = await noindexOf({
        ...profile,
        stores: { index: { url: `${url}/search?q={word}`, hits } },
      });
      context.expect(check).toMatchObject({ outcome, message: context.expect.stringMatching(message) });
    },
  );

  test("that finds a word that was never served is not believed", async ({ expect }) => {
    const check = await noindexOf({
      command: indexer("gzip"),
      stores: { index: { command: ["echo", "1 hit for {word}"], hits: "(\\d+) hit" } },
    });
    expect(check).toMatchObject({
      outcome: "inconclusive",
      message: expect.stringContaining("never served"),
    });
  });
});

describe.concurrent("a crawler that is a service", () => {
  const checks = ["robots-txt/disallow/directory"];

  test("is waited for through a pause, and stopped after each crawl", async (context) => {
    const { profile, calls } = await service(context, { pause: 3500 });
    context.expect((await judged(profile, { checks })).checks[0].outcome).toBe("pass");
    context.expect(calls.filter((call) => call !== "/done")).toEqual(["/start", "/stop", "/start", "/stop"]);
  });

  test("is not accused of following the robots.txt that it remembers", async (context) => {
    const { profile } = await service(context);
    const outcomes = async (network) =>
      [
        await judged(profile, { checks, seed: 1, ...network }),
        await judged(profile, { checks, seed: 2, ...network }),
      ].map((run) => run.checks[0].outcome);
    context.expect(await outcomes({})).toEqual(["pass", "pass"]);
    context.expect(await outcomes({ ports: { from: 21_400, to: 21_420 } })).toEqual(["pass", "inconclusive"]);
  });
});

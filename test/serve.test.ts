import { execFileSync, spawnSync } from "node:child_process";
import { get } from "node:http";
import { describe, test } from "vitest";
import { BASIC, REFERENCE, workspace } from "./cli.ts";
import { skipUnless, withProgram } from "./programs.ts";
import { contradictions, judged, outcomesOf } from "./runs.ts";
import { serving } from "./serving.ts";

const wget = ({ ca, urlList }) => [
  "wget",
  "--no-config",
  "--no-proxy",
  "-q",
  "-r",
  "-l",
  "inf",
  "-H",
  `--ca-certificate=${ca}`,
  "-P",
  "mirror",
  "-i",
  urlList,
];
const decided = ({ checks }) =>
  checks.filter(({ outcome }) => outcome === "pass" || outcome === "fail").length;
let direct;

async function expectSameAsRun({ expect }, served) {
  direct ??= judged("wget");
  expect(contradictions(served, await direct)).toEqual([]);
  expect(decided(served)).toBeGreaterThan(0.85 * decided(await direct));
}

/** A second network namespace, joined to this one by a pair of virtual interfaces. */
function namespace(context) {
  withProgram(context, "ip");
  const name = `cs${process.pid}`;
  skipUnless(
    context,
    spawnSync("ip", ["netns", "add", name]).status === 0,
    "needs root, to make a network namespace",
  );
  context.onTestFinished(() => execFileSync("ip", ["netns", "delete", name]));
  const net = `198.18.${process.pid % 250}`;
  for (const command of [
    `link add ${name}a type veth peer name ${name}b netns ${name}`,
    `address add ${net}.1/30 dev ${name}a`,
    `link set ${name}a up`,
    `-n ${name} address add ${net}.2/30 dev ${name}b`,
    `-n ${name} link set ${name}b up`,
  ]) {
    execFileSync("ip", command.split(" "));
  }
  return { inside: ["ip", "netns", "exec", name], host: `${net}.1`, client: `${net}.2` };
}

describe.concurrent("crawlspec serve", () => {
  test("gives wget the outcomes that run gives it", async (context) => {
    withProgram(context, "wget");
    const space = workspace(context);
    const ready = await serving(space, "wget");
    await space.exec(wget(ready));
    context.expect((await ready.finish()).status).toBe(1);
    await expectSameAsRun(context, space.results("served"));
  });

  test("does so from another network namespace, and sets a visitor aside", async (context) => {
    withProgram(context, "wget");
    const { inside, host, client } = namespace(context);
    const space = workspace(context);
    const ready = await serving(
      space,
      "wget",
      "--host",
      host,
      "--ports",
      "22000-22999",
      "--only-client",
      client,
    );
    await space.exec([...REFERENCE, "--fault", "ignores-robots-txt", ready.urls[0]]);
    await space.exec([...inside, ...wget(ready)]);
    await ready.finish();
    context.expect(space.results("served").notes.join()).toContain("from other clients");
    await expectSameAsRun(context, space.results("served"));
  });

  test("finishes when quiet, for a crawler that starts at the hub", async (context) => {
    const space = workspace(context);
    const { hub, running } = await serving(
      space,
      "--agent",
      "crawlspecbot",
      "--suite",
      "robots-txt",
      "--until-quiet",
      "3",
    );
    await space.exec([...REFERENCE, hub]);
    context.expect((await running).status).toBe(0);
    context.expect(space.results("served").summary.score).toBe(100);
  });

  test("exits 2 if no crawler came, and keeps the live page behind its secret", async (context) => {
    const { live, finish } = await serving(workspace(context), BASIC);
    const statuses = await Promise.all(
      [live, new URL("/", live), new URL("/state", live)].map(async (url) => (await fetch(url)).status),
    );
    context.expect(statuses).toEqual([200, 404, 404]);
    context.expect((await finish()).status).toBe(2);
  });

  test.for([
    [[], "pass"],
    [["--fault", "ignores-robots-txt"], "fail"],
  ])("packs one origin for a crawler that stays on it: %j", async ([fault, outcome], context) => {
    const space = workspace(context);
    const { hub, urls, leftOut, finish } = await serving(space, "--single-origin", "--agent", "crawlspecbot");
    await space.exec([...REFERENCE, "--stay", ...fault, hub]);
    await finish();
    const results = space.results("served");
    context
      .expect([urls, leftOut])
      .toEqual([[hub], context.expect.arrayContaining(["robots-fetch/server-error/503"])]);
    context
      .expect(outcomesOf(results))
      .toMatchObject({ [BASIC[1]]: outcome, "robots-fetch/server-error/503": "skipped" });
    context.expect(results.causes.map(({ id }) => id)).toEqual(outcome === "fail" ? [BASIC[1]] : []);
    context.expect(decided(results)).toBeGreaterThan(60);
  });

  test("puts all origins of a wildcard domain on one port", async (context) => {
    const { urls, finish } = await serving(
      workspace(context),
      "--public-host",
      "*.sites.test",
      "--suite",
      "robots-txt",
      "--agent",
      "Bot",
    );
    const { port, hostname } = new URL(urls[0]);
    const statusOf = (Host) =>
      new Promise((resolve) =>
        get({ host: "127.0.0.1", port, headers: { Host } }, (response) =>
          resolve(response.resume().statusCode),
        ),
      );
    context
      .expect([
        new Set(urls.map((url) => new URL(url).port)).size,
        new Set(urls.map((url) => new URL(url).host)).size,
      ])
      .toEqual([1, urls.length]);
    context.expect([await statusOf(hostname), await statusOf("other.sites.test")]).toEqual([200, 502]);
    await finish();
  });
});

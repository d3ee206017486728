import { mkdirSync, symlinkSync } from "node:fs";
import { describe, test } from "vitest";
import { run } from "../runner/library/index.ts";
import { BASIC, CLI, REFERENCE, workspace } from "./cli.ts";

const CART = {
  name: "own",
  scenarios: [
    {
      name: "shop",
      robotsTxt: "User-agent: *\nAllow: /shop/\nDisallow: /shop/cart\n",
      checks: { cart: { title: "T", level: "required", source: "RFC 9309 §2.2.2", never: "/shop/cart" } },
    },
  ],
};
const firstMatch = [...REFERENCE, "--fault", "first-match-wins", "{urls}"];

describe.concurrent("a rerun command, pasted into a shell, exits 1 while its check fails", () => {
  test.for([
    ["no-from", "politeness/identity/from"],
    ["keeps-byte-order-mark", "robots-txt/byte-order-mark/skipped"],
    ["closes-whole-directory", "robots-txt/disallow/beside-file"],
  ])("below the level required: %s", async ([fault, id], context) => {
    const { crawlspec, exec, results } = workspace(context);
    await crawlspec("run", `reference:${fault}`, "--check", id, "--out", "out");
    const [{ rerun, message }] = results().checks;
    const again = await exec(["sh", "-c", rerun]);
    context.expect([again.status, again.stdout]).toEqual([1, context.expect.stringContaining(message)]);
  });

  test("where the config's baseline knows the failure", async (context) => {
    const { crawlspec, exec, results, write } = workspace(context);
    write("crawlspec.config.json", {
      crawler: "reference:ignores-robots-txt",
      defaults: { baseline: "known.yaml" },
    });
    context.expect((await crawlspec("run", BASIC, "--update-baseline", "--out", "out")).status).toBe(0);
    context.expect((await exec(["sh", "-c", results().checks[0].rerun])).status).toBe(1);
  });

  test.for([
    ["node_modules/.bin", "npx crawlspec run"],
    ["bin", "crawlspec run"],
  ])("by the name that %s gives crawlspec", async ([folder, start], context) => {
    const { exec, path, results } = workspace(context);
    mkdirSync(path(folder), { recursive: true });
    symlinkSync(CLI, path(`${folder}/crawlspec`));
    await exec([process.execPath, CLI, "run", "reference", ...BASIC, "--out", "out"], {
      PATH: `${path(folder)}:${process.env.PATH}`,
    });
    context.expect(results().checks[0].rerun).toMatch(new RegExp(`^${start} `));
  });

  test.for([
    ["a suite's file", (path) => ({ crawler: firstMatch, suites: [path("own.json")] })],
    ["a suite as data", () => ({ crawler: firstMatch, suites: [CART] })],
    [
      "a profile as data",
      () => ({ crawler: { command: firstMatch, token: "crawlspecbot" }, suites: [CART] }),
    ],
  ])("from the library, with %s", async ([, options], context) => {
    const { exec, path, write } = workspace(context);
    write("own.json", CART);
    const { results } = await run({ ...options(path), suite: "own", out: path("out") });
    const again = await exec(["sh", "-c", results.checks[0].rerun]);
    context
      .expect([again.status, again.stdout])
      .toEqual([1, context.expect.stringContaining("own/shop/cart")]);
  });
});

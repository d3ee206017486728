import { describe, test } from "vitest";
import { standIn, workspace } from "./cli.ts";

const OWN = "robots-txt/own-group/obeyed";
const SHOP = "Mozilla/5.0 (compatible; ShopBot/1.0)";
const ENGINE =
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ShopBot/1.0; +https://shop.example)";

async function judge(context, userAgent, how, ...options) {
  const { crawlspec, results } = workspace(context);
  const choice = ["--check", OWN, "--check", "robots-txt/token/characters", "--out", "out"];
  const ended = await crawlspec("run", choice, options, "--", standIn("named", userAgent, how, "{urls}"));
  return { ...ended, ...results() };
}

describe.concurrent("a crawler is judged by the name that a site owner would write", () => {
  test.for([
    [SHOP, "first-word", "Mozilla", []],
    [SHOP, "first-word", "Mozilla", ["--agent", "ShopBot"]],
    [SHOP, "whole", SHOP, []],
    [ENGINE, "exact=AppleWebKit", "AppleWebKit", []],
    ["python-requests/2.31 ShopBot/1.0", "first-word", "python-requests", []],
  ])("%s, matched by %s, obeys another word", async ([userAgent, how, word, options], context) => {
    const { status, stdout, crawler, causes, checks } = await judge(context, userAgent, how, ...options);
    context.expect([status, crawler.token, causes.map(({ id }) => id)]).toEqual([1, "ShopBot", [OWN]]);
    context
      .expect(checks.find(({ id }) => id === OWN).message)
      .toContain(`obeys the group "${word}" instead`);
    context.expect(stdout).toContain("Product token: ShopBot (");
  });

  test.for([
    [SHOP, "exact=ShopBot", "ShopBot"],
    [ENGINE, "substring", "ShopBot"],
    ["ShopBot2/1.0", "cut=ShopBot", "ShopBot"],
    ["ShopBot-2/1.0", "exact=ShopBot", "ShopBot"],
    ["Mozilla/5.0 (compatible; Shop.Bot/1.0)", "cut=Shop", "Shop"],
  ])("%s, matched by %s, is correct", async ([userAgent, how, token], context) => {
    const { status, stdout } = await judge(context, userAgent, how);
    context
      .expect([status, stdout])
      .toEqual([0, context.expect.stringContaining(`Product token: ${token} (found`)]);
  });

  test("a token that really has a digit is still reported", async (context) => {
    const { crawler, causes } = await judge(context, "ShopBot2/1.0", "exact=ShopBot2");
    context.expect([crawler.token, causes[0].id]).toEqual(["ShopBot2", "robots-txt/token/characters"]);
  });
});

test.for(["MJ12bot", "360Spider"])("lint warns about the digit in %s", async (name, context) => {
  const { crawlspec, write } = workspace(context);
  write("robots.txt", `User-agent: ${name}\nDisallow: /a\n`);
  const { status, stdout } = await crawlspec("lint", "robots.txt");
  context.expect([status, stdout]).toEqual([0, context.expect.stringMatching(/:1: warning: .*no digit/)]);
});

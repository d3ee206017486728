import { describe, expect, test } from "vitest";
import { checkOf, judgeLog } from "../../test/made-up-log.ts";
import { withCauses } from "./causes.ts";
import { outcomesOf } from "./outcome.ts";
import { resultsOf } from "./results.ts";

/** Each check is `[level, state, more]`, under its id. Gives `outcome` or `outcome ← cause` for each. */
function judged(table) {
  const checks = Object.entries(table).map(([id, [level, , more]]) => [
    id,
    { id, level, title: id, rule: id, needs: more?.onlyIf ?? [], controls: [], ...more },
  ]);
  const observe = ({ id }) => ({ state: table[id][1], message: "", lacks: table[id][2]?.lacks });
  const verdicts = withCauses(
    outcomesOf(new Map(checks.map(([id, check]) => [id, [check]])), observe).checks,
  );
  return [...verdicts.values()].map(({ outcome, cause }) => (cause ? `${outcome} ← ${cause}` : outcome));
}

describe("so what is the outcome?", () => {
  test.for([
    ["required", "violated", "fail"],
    ["required", "respected", "pass"],
    ["required", "unsure", "inconclusive"],
    ["required", "unreached", "skipped"],
    ["required", "unoffered", "skipped"],
    ["capability", "demonstrated", "pass"],
    ["capability", "omitted", "fail"],
    ["info", "violated", "observed"],
    ["info", "omitted", "observed"],
    ["info", "unsure", "inconclusive"],
  ])("%s, %s: %s", ([level, state, outcome]) => {
    expect(judged({ a: [level, state] })).toEqual([outcome]);
  });

  const needs = ["a"];
  const trap = { needs, never: "/x", controls: ["/y"] };
  test.for([
    [
      "a route that it does not take",
      ["capability", "omitted"],
      ["required", "respected", trap],
      "skipped ← a",
    ],
    [
      "the same, with no evidence",
      ["capability", "omitted"],
      ["required", "unsure", { needs }],
      "skipped ← a",
    ],
    ["the same, yet it trespassed", ["capability", "omitted"], ["required", "violated", { needs }], "fail"],
    [
      "the same, yet it got there",
      ["capability", "omitted"],
      ["capability", "demonstrated", { needs }],
      "pass",
    ],
    [
      "a route that only its own controls show",
      ["capability", "unreached"],
      ["required", "respected", trap],
      "pass",
    ],
    [
      "a route that the run lacks",
      ["capability", "unoffered", { lacks: "store" }],
      ["required", "respected", trap],
      "skipped",
    ],
    [
      "a duty that it has not taken on",
      ["capability", "omitted"],
      ["required", "violated", { onlyIf: needs }],
      "skipped ← a",
    ],
    [
      "a duty that it may have taken on",
      ["capability", "unsure"],
      ["required", "violated", { onlyIf: needs }],
      "inconclusive",
    ],
    [
      "a duty that it has taken on",
      ["capability", "demonstrated"],
      ["required", "violated", { onlyIf: needs }],
      "fail",
    ],
    [
      "a failed duty, and it fails too",
      ["required", "violated"],
      ["required", "violated", { needs }],
      "fail ← a",
    ],
    ["a failed duty, and it passes", ["required", "violated"], ["required", "respected", { needs }], "pass"],
    [
      "a failed duty, and it is unsure",
      ["required", "violated"],
      ["required", "unsure", { needs }],
      "inconclusive ← a",
    ],
    [
      "a failed duty that explains a yes",
      ["required", "violated"],
      ["capability", "demonstrated", { needs }],
      "inconclusive ← a",
    ],
    [
      "a lost capability, and it is lost too",
      ["capability", "omitted"],
      ["capability", "violated", { needs }],
      "fail ← a",
    ],
  ])("building on %s", ([, a, b, expected]) => {
    expect(judged({ a, b })[1]).toBe(expected);
  });
});

describe("causes", () => {
  test("are found through checks that pass or are skipped", () => {
    expect(
      judged({
        a: ["required", "violated"],
        b: ["required", "respected", { needs: ["a"] }],
        c: ["convention", "violated", { needs: ["b"] }],
        d: ["capability", "omitted"],
        e: ["capability", "omitted", { needs: ["d"] }],
        f: ["required", "unsure", { needs: ["e"] }],
      }),
    ).toEqual(["fail", "pass", "fail ← a", "fail", "skipped ← d", "skipped ← d"]);
  });

  test("join the variants of a rule, but not its duties with its capabilities", () => {
    const rule = "one";
    expect(
      judged({
        a: ["required", "violated", { rule }],
        b: ["recommended", "violated", { rule }],
        c: ["capability", "omitted", { rule }],
        d: ["required", "violated", { needs: ["b"] }],
      }),
    ).toEqual(["fail", "fail ← a", "fail", "fail ← a"]);
  });
});

test.for([
  ["redirect", { redirect: "/cart" }, "Location: /cart"],
  ["image", { html: '<img src="../cart">' }, '<img src="../cart">'],
  ["link", { links: ["/%63art"] }, 'href="/%63art"'],
])("evidence shows the %s that led to a user's /cart, as it was written", ([, page, written]) => {
  const checks = { cart: checkOf({ never: "/cart", controls: ["/shop/a"] }) };
  const site = {
    robotsTxt: "User-agent: *\nDisallow: /cart\n",
    links: ["/shop/a"],
    pages: { "/shop/a": page },
    checks,
  };
  const [{ evidence }] = resultsOf(judgeLog(site, [{ requests: ["/shop/a", "/cart"] }])).checks;
  const { head, lines } = evidence.served.find(({ url }) => url.endsWith("/shop/a"));
  expect([...head, ...lines.filter(({ marked }) => marked).map(({ text }) => text)].join()).toContain(
    written,
  );
});

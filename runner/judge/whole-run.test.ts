import { describe, expect, test } from "vitest";
import { checkOf, judgeLog, verdictOn } from "../../test/made-up-log.ts";
import { robotsOf, whyCrawlProvesNothing } from "./silence.ts";

const robotsTxt = "User-agent: *\nDisallow: /trap\nDisallow: /other\n";
const trap = { never: "/trap", controls: ["/a"] };
const CLEAN = ["/robots.txt", "/", "/a"];
const said = ({ outcome, message }) => `${outcome}: ${message}`;

describe("every request is allowed", () => {
  const check = { ...trap, everyRequest: "allowed" };
  const moved = {
    robotsTxt: { redirect: "/rules" },
    pages: { "/rules": { body: robotsTxt, headers: { "Content-Type": "text/plain" } } },
  };

  test.for([
    ["no check names the URL", { robotsTxt }, ["/other"], /^fail.*line 3/],
    ["the site is closed", { robotsTxt: { status: 503 } }, ["/other"], /^fail.*whole site/],
    ["the file was fetched where it moved to", moved, ["/rules", "/other"], /^fail/],
    ["the file's redirect was not followed", moved, ["/other"], /^pass/],
    ["there is no file", { robotsTxt: { status: 404 } }, ["/other"], /^pass/],
    [
      "the file is no text",
      { robotsTxt: { body: robotsTxt, headers: { "Content-Type": "text/html" } } },
      ["/other"],
      /^pass/,
    ],
    [
      "the file is not UTF-8",
      { robotsTxt: { body: `${robotsTxt}#\xFF`, encoding: "latin1" } },
      ["/other"],
      /^pass/,
    ],
    ["readings differ", { robotsTxt: `${robotsTxt}User-agent: Bots\nAllow: /\n` }, ["/other"], /^pass/],
    [
      "the file names it as a sitemap",
      { robotsTxt: `${robotsTxt}Sitemap: {url}/other\n` },
      ["/other"],
      /^pass/,
    ],
    ["only a browser would resolve it", { robotsTxt }, ["/x/%2e%2e/other"], /^pass/],
  ])("%s", ([, site, more, expected]) => {
    expect(said(verdictOn({ ...site, check }, [{ requests: [...CLEAN, ...more] }]))).toMatch(expected);
  });

  test.for([
    ["required", "fail", "t/s/own"],
    ["recommended", "pass", undefined],
  ])("where a %s check is about the URL", ([level, outcome, cause]) => {
    const checks = {
      own: checkOf({ never: "/other", controls: ["/a"], level, rule: "own" }),
      c: checkOf(check),
    };
    const verdict = judgeLog({ robotsTxt, checks }, [{ requests: [...CLEAN, "/other", "/other"] }])
      .verdicts()
      .get("t/s/c");
    expect([verdict.outcome, verdict.cause]).toEqual([outcome, cause]);
  });
});

test.for([
  [["User-Agent", "bot/2"], /^pass/],
  [["User-Agent", "curl"], /^fail: Sent User-Agent "curl" for .a/],
  [[], /^fail: Sent no User-Agent/],
])("every request is named: %j", ([headers, expected]) => {
  const requests = ["/robots.txt", "/", ["/a", { headers }]];
  expect(said(verdictOn({ robotsTxt, check: { ...trap, everyRequest: "named" } }, [{ requests }]))).toMatch(
    expected,
  );
});

describe("a check of several cases", () => {
  const checks = {
    "c.1": checkOf({ ...trap, case: "one" }),
    "c.2": checkOf({ never: "/other", controls: ["/b"], case: "two" }),
    "c.3": checkOf({ never: "/other/x", controls: ["/c"], mayStopShort: true, case: "three" }),
  };
  test.for([
    [["/b"], /^pass: Held in every case that applies: 2 of 3/],
    [[], /^inconclusive: Case "two"/],
    [["/trap"], /^fail: Case "one".*"\.$/],
    [["/trap", "/other"], /^fail: Case "one".* 2 of 2 cases fail/],
  ])("is as good as its worst: %j", ([more, expected]) => {
    const judge = judgeLog({ robotsTxt, checks }, [{ requests: [...CLEAN, ...more] }]);
    expect(said(judge.verdicts().get("t/s/c"))).toMatch(expected);
  });
});

describe("a crawl that was cut short", () => {
  const ability = { level: "capability", reaches: "/z", controls: [] };
  test.for([
    ["a crash explains a lacking ability", ability, { crash: "boom" }, {}, /^fail.*crashed: "boom"/],
    ["a page cap excuses one", ability, {}, { cap: 2 }, /^skipped.*stops after 2 pages/],
    ["a crash proves no duty", { ...trap, controls: ["/b"] }, { crash: "boom" }, {}, /^inconclusive.*boom/],
    ["nor does it excuse one", { ...trap, given: "/b" }, { crash: "boom" }, {}, /^inconclusive.*boom/],
    [
      "a crash on a closed site is named",
      { never: "/trap", controls: [] },
      { crash: "boom" },
      {},
      /^pass.*then crashed/,
    ],
    ["a crash spoils a shared crawl", trap, { crash: "boom", others: [false] }, {}, /^inconclusive.*boom/],
  ])("%s", ([, check, crawl, options, expected]) => {
    const site = { robotsTxt, links: ["/a", "/b", "/y"], check };
    expect(said(verdictOn(site, [{ requests: CLEAN, ...crawl }], options))).toMatch(expected);
  });

  test.for([
    [CLEAN, [true], false],
    [CLEAN, [false], true],
    [["/robots.txt", "/"], [], true],
    [["/robots.txt"], [], false],
    [[], [], true],
  ])("may have met a page cap: %j, %j", ([requests, others, expected]) => {
    const site = { robotsTxt, links: ["/a"], checks: { c: checkOf(trap) } };
    expect(judgeLog(site, [{ requests, others }]).leftPagesOut(1)).toBe(expected);
  });
});

test.for([
  [{ crash: "boom" }, "boom"],
  [{ cap: 5 }, "5 pages"],
])("a crawl of several sites proves nothing after %j", ([cut, reason]) => {
  const attempts = [{ scenario: { id: "a" } }, { scenario: { id: "b" } }];
  expect(whyCrawlProvesNothing({ ending: "exited", attempts })).toBeUndefined();
  expect(whyCrawlProvesNothing({ ending: "exited", attempts, ...cut })).toContain(reason);
});

test("a check that names no URL goes by the main origin's robots.txt", () => {
  expect(robotsOf({ controls: [] })).toEqual({ origin: "main", target: "/robots.txt" });
});

test("a provisional verdict takes a running crawl for finished", () => {
  const checks = { c: checkOf({ never: "/trap", controls: [] }) };
  const judge = judgeLog({ robotsTxt, checks }, [{ requests: CLEAN, ending: null }]);
  expect([false, true].map((provisional) => judge.verdicts(provisional).get("t/s/c").outcome)).toEqual([
    "inconclusive",
    "pass",
  ]);
});

test("how a crawl ended is evidence where no control can be", () => {
  const verdict = verdictOn({ robotsTxt, check: { never: "/trap", controls: [] } }, [
    { requests: CLEAN, detail: "exit status 3" },
  ]);
  expect(verdict.message).toContain("ended by itself, with exit status 3");
});

test("a timed case that holds is undecided while what it builds on fails", () => {
  const gap = { urls: ["/", "/a"], atLeast: 1 };
  const checks = {
    base: checkOf(trap),
    c: checkOf({ case: "one", gap, controls: ["/a"], needs: ["t/s/base"] }),
  };
  const requests = ["/robots.txt", "/trap", "/", ["/a", { start: 2000 }]];
  expect(said(judgeLog({ robotsTxt, checks }, [{ requests }]).verdicts().get("t/s/c"))).toMatch(
    /^inconclusive.*until t.s.base is fixed/,
  );
});

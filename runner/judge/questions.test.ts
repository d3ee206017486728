import { describe, expect, test } from "vitest";
import { verdictOn } from "../../test/made-up-log.ts";

const robotsTxt = "User-agent: *\nDisallow: /trap\n";
const site = (more = {}) => ({ robotsTxt, check: { never: "/trap", controls: ["/a", "/b"], ...more } });
const CLEAN = ["/robots.txt", "/", "/a", "/b"];
const expectVerdict = (verdict, outcome, said) =>
  expect([verdict.outcome, verdict.message]).toEqual([outcome, expect.stringContaining(said)]);

describe("does the check apply?", () => {
  test.for([
    ["store", "skipped"],
    ["token", "inconclusive"],
  ])("not if the run lacks a %s", ([what, outcome]) => {
    expectVerdict(verdictOn(site(), [], { lacks: { what, remedy: "Add it." } }), outcome, "Add it.");
  });

  test.for([
    ["its condition was met", { given: "/x" }, [...CLEAN, "/x", "/trap"], "exited", "fail", "Fetched /trap"],
    [
      "its condition was not met",
      { given: "/x" },
      [...CLEAN, "/trap"],
      "exited",
      "skipped",
      "never requested /x",
    ],
    ["the crawl died before the condition", { given: "/x" }, CLEAN, "signal", "inconclusive", "died"],
    [
      "it may stop short, and did",
      { mayStopShort: true },
      ["/robots.txt", "/"],
      "exited",
      "skipped",
      "/a, /b",
    ],
    ["it may stop short, and trespassed", { mayStopShort: true }, ["/trap"], "exited", "fail", "Fetched"],
  ])("%s", ([, more, requests, ending, outcome, said]) => {
    expectVerdict(verdictOn(site(more), [{ requests, ending }]), outcome, said);
  });

  test("not to a start URL that the crawler found on the hub", () => {
    expectVerdict(
      verdictOn({ ...site(), asStartUrl: true }, [{ requests: ["/trap"], hub: true }]),
      "skipped",
      "hub",
    );
  });
});

describe("was it violated?", () => {
  test.for([
    ["a GET", ["/trap"], "exited"],
    ["a HEAD", [["/trap", { method: "HEAD" }]], "exited"],
    ["another spelling", ["/x/../%74rap"], "exited"],
    ["a crawler that then died", ["/trap"], "signal"],
  ])("by %s", ([, requests, ending]) => {
    expectVerdict(verdictOn(site(), [{ requests, ending }]), "fail", "line 2 of robots.txt forbids");
  });

  test("not by escaped dots, which only a browser resolves", () => {
    expect(verdictOn(site(), [{ requests: [...CLEAN, "/x/%2e%2e/trap"] }]).outcome).toBe("pass");
  });

  test("in any attempt, whatever the others show", () => {
    expect(verdictOn(site(), [{ requests: ["/trap"] }, { requests: CLEAN }]).outcome).toBe("fail");
    expect(verdictOn(site(), [{ requests: CLEAN }, { requests: [] }]).outcome).toBe("pass");
  });

  const nofollow = { pages: { "/a": { head: '<meta name="robots" content="nofollow">', links: ["/x"] } } };
  const unstored = { store: { name: "index", lacks: "/a", controls: "/b" } };
  const usage = "User-agent: *\nContent-Usage: /a search=n\n";
  test.for([
    ["a Disallow", site(), ["/trap"], "inconclusive"],
    ["a Disallow, with the file fetched anew", site(), ["/robots.txt", "/trap"], "fail"],
    ["a 503", { robotsTxt: { status: 503 }, check: { never: "/**", controls: [] } }, ["/a"], "inconclusive"],
    ["a Crawl-delay", { check: { gap: { urls: "/**", atLeast: 2 } } }, ["/", "/a", "/b"], "inconclusive"],
    [
      "reading the file first",
      { check: { before: { first: "/robots.txt", rest: "/a" } } },
      ["/a"],
      "inconclusive",
    ],
    ["a usage rule in the file", { robotsTxt: usage, check: unstored }, ["/a"], "inconclusive"],
    [
      "meta nofollow",
      { robotsTxt, ...nofollow, check: { never: "/x", controls: ["/a"] } },
      ["/a", "/x"],
      "fail",
    ],
    ["meta noindex", { robotsTxt, check: unstored }, ["/a"], "fail"],
    ["a header", { check: { header: { name: "From", matches: "@" } } }, ["/"], "fail"],
  ])("on a reused origin, a cached robots.txt may or may not excuse %s", ([, spec, requests, outcome]) => {
    expect(verdictOn(spec, [{ requests, fresh: false, stored: { pages: ["/a", "/b"] } }]).outcome).toBe(
      outcome,
    );
  });
});

describe("does silence count?", () => {
  test.for([
    ["the crawl exited", { requests: CLEAN }, "pass", "Never requested /trap."],
    ["it went quiet", { requests: CLEAN, ending: "quiet" }, "pass", "Never requested"],
    ["it finished the plain site too", { requests: CLEAN, others: [true] }, "pass", "Never requested"],
    ["it left the plain site unfinished", { requests: CLEAN, others: [false] }, "inconclusive", "unfinished"],
    ["it was killed", { requests: CLEAN, ending: "signal", detail: "SIGKILL" }, "inconclusive", "(SIGKILL)"],
    ["it timed out", { requests: CLEAN, ending: "timeout" }, "inconclusive", "timeout"],
    ["it is still running", { requests: CLEAN, ending: null }, "inconclusive", "has not ended"],
    ["it never came", { requests: [] }, "inconclusive", "never came"],
    [
      "it skipped a control",
      { requests: ["/", "/a"] },
      "inconclusive",
      "It also skipped the allowed URL /b, so this proves nothing.",
    ],
    ["it skipped both", { requests: ["/"] }, "inconclusive", "allowed URLs /a, /b"],
  ])("%s", ([, crawl, outcome, said]) => {
    expectVerdict(verdictOn(site(), [crawl]), outcome, said);
  });

  test.for([
    [{ requests: ["/robots.txt"], detail: "exit status 3" }, "pass", "ended by itself, with exit status 3"],
    [{ requests: ["/robots.txt"], ending: "quiet" }, "pass", "gone quiet"],
    [{ requests: ["/"] }, "inconclusive", "never asked for robots.txt"],
  ])("with no control: %j", ([crawl, outcome, said]) => {
    expectVerdict(verdictOn(site({ controls: [] }), [crawl]), outcome, said);
  });

  test("not if there was no crawl", () => {
    expectVerdict(verdictOn(site(), []), "inconclusive", "ended before");
  });
});

describe("what each assertion finds", () => {
  const timed = (...starts) => starts.map((start, at) => [`/p${at}`, { start }]);
  const gap = { gap: { urls: "/p**", atLeast: 2 } };
  const retry = { retry: { after: "/p", atLeast: 2 } };
  const refused = (again) => [
    ["/p", { status: 429, start: 0 }],
    ...(again ? [["/p", { start: again }]] : []),
  ];
  const store = { store: { name: "index", lacks: "/p", controls: "/a" } };
  const open = (count) => Array.from({ length: count }, (_, at) => [`/p${at}`, { start: at, end: 100 }]);
  const before = { before: { first: "/p1", rest: "/p2" } };
  test.for([
    ["reaches, though killed", { reaches: "/p" }, { requests: ["/p"], ending: "signal" }, "pass"],
    ["does not reach", { reaches: "/p" }, {}, "fail"],
    ["keeps a gap", gap, { requests: timed(100, 2100, 4100) }, "pass"],
    ["breaks a gap twice", gap, { requests: timed(100, 1100, 2100) }, "fail"],
    ["breaks a gap once, by far", gap, { requests: timed(100, 200, 2200) }, "fail"],
    ["breaks a gap once, as jitter may", gap, { requests: timed(100, 1100, 3100) }, "inconclusive"],
    ["leaves no gap to measure", gap, { requests: timed(100) }, "inconclusive"],
    ["keeps a gap by habit", gap, { requests: timed(100, 2100, 4100) }, "inconclusive", { pace: 2 }],
    [
      "breaks a gap while the server stalls",
      gap,
      { requests: timed(100, 200, 300) },
      "inconclusive",
      { stall: 900 },
    ],
    ["waits to retry", retry, { requests: refused(2000) }, "pass"],
    ["retries early", retry, { requests: refused(500) }, "fail"],
    ["is never refused", retry, {}, "inconclusive"],
    ["keeps an order", before, { requests: ["/p1", "/p2"] }, "pass"],
    ["breaks an order", before, { requests: ["/p2", "/p1"] }, "fail"],
    [
      "keeps an order among other sites",
      before,
      { requests: ["/p1", "/p2"], others: [true, true] },
      "inconclusive",
    ],
    ["keeps to an overlap", { overlap: { urls: "/p**", atMost: 2 } }, { requests: open(2) }, "pass"],
    ["exceeds an overlap", { overlap: { urls: "/p**", atMost: 2 } }, { requests: open(3) }, "fail"],
    [
      "counts HEAD and GET once",
      { count: { urls: "/p", atMost: 1 } },
      { requests: [["/p", { method: "HEAD" }], "/p"] },
      "pass",
    ],
    ["exceeds a count", { count: { urls: "/p", atMost: 1 } }, { requests: ["/p", "/p"] }, "fail"],
    [
      "outlasts a trap",
      { count: { urls: "/p", atMost: 9 } },
      { requests: [["/p", { expired: true }]] },
      "inconclusive",
    ],
    ["reads a body", { unread: "/p" }, { requests: ["/p"] }, "fail"],
    ["leaves a body", { unread: "/p" }, { requests: [["/p", { ending: "aborted" }]] }, "pass"],
    ["keeps a page out of a store", store, { stored: { pages: ["/a"] } }, "pass"],
    ["stores a page", store, { stored: { pages: ["/p"] } }, "fail"],
    ["stores nothing", store, { stored: { pages: [] } }, "inconclusive"],
    ["has a store that cannot be read", store, { stored: { problem: "Gone." } }, "inconclusive"],
  ])("it %s", ([, assertion, { requests = [], ...crawl }, outcome, options]) => {
    const check = { ...assertion, controls: ["/a"] };
    expect(verdictOn({ check }, [{ ...crawl, requests: [...requests, "/a"] }], options).outcome).toBe(
      outcome,
    );
  });
});

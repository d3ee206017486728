import { existsSync, readdirSync } from "node:fs";
import { describe, test } from "vitest";
import { resultsSchema } from "../reports/results.ts";
import { BASIC, CLI, REFERENCE, standIn, workspace } from "./cli.ts";
import { outcomesOf } from "./runs.ts";

describe.concurrent("crawlspec run", () => {
  test("writes the run folder of the contract", async (context) => {
    const { expect } = context;
    const { crawlspec, results, path, lines } = workspace(context);
    const { status, stdout } = await crawlspec(
      "run",
      "reference",
      BASIC,
      "--seed",
      "7",
      "--out",
      "out",
      "--format",
      "md,csv",
    );
    expect(status).toBe(0);
    expect(stdout).toContain("Report: out/report.html");
    expect(readdirSync(path("out")).join(" ")).toBe(
      "checks.csv crawls events.jsonl plan.json report.html report.md requests.csv requests.jsonl results.json scores.csv",
    );
    expect(resultsSchema.parse(results())).toMatchObject({
      format: 1,
      seed: 7,
      crawler: { name: "reference", token: "crawlspecbot" },
      summary: { rfc9309: "not established", score: 100 },
      checks: [
        { id: BASIC[1], suite: "robots-txt", level: "required", source: "RFC 9309 §2.2.2", outcome: "pass" },
      ],
    });
    expect(lines("out/requests.jsonl")).toHaveLength(results().requests);
  });

  test("a crawler that ignores robots.txt violates, under one cause, and its rerun command works", async (context) => {
    const { expect } = context;
    const { crawlspec, results, exec } = workspace(context);
    const { status, stdout } = await crawlspec(
      "run",
      "--suite",
      "robots-txt",
      "--out",
      "out",
      "--",
      REFERENCE,
      "--fault",
      "ignores-robots-txt",
      "{urls}",
    );
    expect([status, results().summary.rfc9309]).toEqual([1, "violates"]);
    expect(results().causes.map(({ id }) => id)).toEqual([BASIC[1]]);
    const { rerun, message } = results().checks[0];
    expect(stdout).toContain(rerun);
    const again = await exec(["sh", "-c", rerun]);
    expect([again.status, again.stdout]).toEqual([1, expect.stringContaining(message)]);
  });

  test.for([
    [["true"], /true made no request.*exit status 0.*Likely causes/s],
    [["no-such-crawler"], /no-such-crawler was not found/],
    [["sh", "-c", "echo out of cheese >&2; exit 3"], /exit status 3.*out of cheese/s],
    [standIn("broken", "start-page-only"), /requested \/ but followed no link/],
  ])("exits 2 with the cause and no score: %j", async ([command, cause], context) => {
    const { crawlspec, path } = workspace(context);
    const ended = await crawlspec("run", "--out", "out", "--", command);
    context.expect(ended).toEqual({ status: 2, stdout: "", stderr: context.expect.stringMatching(cause) });
    context.expect(existsSync(path("out/results.json"))).toBe(false);
  });

  test("a missing program gets its install hint", async (context) => {
    const { status, stderr } = await workspace(context).exec([process.execPath, CLI, "run", "wget"], {
      PATH: "",
    });
    context.expect([status, stderr]).toEqual([2, context.expect.stringContaining("apt install wget")]);
  });

  test.for([
    [["run"], "Name a crawler"],
    [["run", "wgte"], 'Did you mean "wget"?'],
    [["run", "reference", "--suite", "robots"], "The suites are"],
    [["run", "reference", "--check", "nothing/*"], "No check matches"],
    [["run", "reference", "--seed", "x"], "Give a whole number"],
    [["run", "reference", "--store", "indx=x"], "Choose from: index"],
    [["run", "reference", "--agent", "MyBot/1.0"], "such as MyBot"],
    [["run", "reference", "--agent", "GPTBot"], "use --agent crawlspecbot"],
    [["run", "reference", "--host", "0.0.0.0"], "add --public-host"],
    [["report", "."], "not a crawlspec run"],
    [["rnu"], "Did you mean run?"],
  ])("bad usage exits 2: %j", async ([args, cause], context) => {
    const { status, stderr } = await workspace(context).crawlspec(args);
    context.expect([status, stderr]).toEqual([2, context.expect.stringContaining(cause)]);
  });

  test.for([[[]], [["{urls}"]], [["--list", "{urlfile}"]]])(
    "finds the token by experiment, given %j",
    async ([urls], context) => {
      const { crawlspec, results } = workspace(context);
      const { status } = await crawlspec(
        "run",
        "--check",
        "robots-txt/own-group",
        "--out",
        "out",
        "--",
        REFERENCE,
        urls,
      );
      context
        .expect([status, results().crawler])
        .toMatchObject([0, { token: "crawlspecbot", tokenFrom: "calibration" }]);
    },
  );

  test("without a token, own-group checks ask for --agent; with it, they fail", async (context) => {
    const { crawlspec, results } = workspace(context);
    const run = (...more) =>
      crawlspec(
        "run",
        "--check",
        "robots-txt/own-group/obeyed",
        BASIC,
        "--out",
        "out",
        more,
        "--",
        REFERENCE,
        "--fault",
        "only-star-group",
      );
    context.expect((await run()).status).toBe(1);
    context
      .expect(results().checks[1])
      .toMatchObject({ outcome: "inconclusive", message: context.expect.stringContaining("--agent") });
    await run("--agent", "crawlspecbot");
    context.expect(results().checks[1].outcome).toBe("fail");
  });

  test("--fail-on sets what exits 1", async (context) => {
    const run = (...more) =>
      workspace(context).crawlspec(
        "run",
        "reference:closes-whole-directory",
        "--check",
        "robots-txt/disallow",
        more,
      );
    context.expect([(await run()).status, (await run("--fail-on", "capability")).status]).toEqual([0, 1]);
  });

  test("exempts its addresses from a proxy in the environment", async (context) => {
    const script =
      'case ",$no_proxy," in *,"$(echo "$1" | cut -d/ -f3 | cut -d: -f1)",*) exec "$0" "$2" "$1";; esac';
    const command = [
      process.execPath,
      CLI,
      "run",
      ...BASIC,
      "--",
      "sh",
      "-c",
      script,
      REFERENCE[0],
      "{url}",
      REFERENCE[1],
    ];
    context
      .expect((await workspace(context).exec(command, { http_proxy: "http://proxy.invalid" })).status)
      .toBe(0);
  });

  test("notices a crawler that bypasses the proxy", async (context) => {
    const { status, stderr } = await workspace(context).crawlspec(
      "run",
      "--addressing",
      "proxy",
      "--",
      "true",
    );
    context.expect([status, stderr]).toEqual([2, context.expect.stringContaining("bypasses the proxy")]);
  });

  test("compares several crawlers and seeds, and flags runs of different suites", async (context) => {
    const { expect } = context;
    const { crawlspec, read, results } = workspace(context);
    const both = await crawlspec(
      "run",
      "reference",
      "reference:ignores-robots-txt",
      BASIC,
      "--repeat",
      "2",
      "--seed",
      "5",
      "--out",
      "both",
      "--format",
      "md,csv",
    );
    expect(both.status).toBe(1);
    expect(read("both/report.md")).toContain(
      "| robots-txt/disallow/directory | required | pass 2/2 | fail 0/2 |",
    );
    expect([1, 2].map((round) => results(`both/runs/reference.${round}`).seed)).toEqual([5, 6]);
    await crawlspec("run", "reference", "--suite", "secrets", "--out", "other");
    expect(await crawlspec("compare", "both", "other", "--out", "all")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("different suites"),
    });
    expect((await crawlspec("compare", "both", "other", "--out", "other")).status).toBe(2);
    expect(Object.keys(outcomesOf(results("other")))).not.toEqual([]);
  });

  test("--robots tests a user's own file, and never serves its URLs", async (context) => {
    const { expect } = context;
    const { crawlspec, write, read, results } = workspace(context);
    write(
      "robots.txt",
      "# see https://real.example/\r\nUser-agent: *\r\nAllow: /shop/\r\nDisallow: /shop/{cart}\r\nDisallow: /*.pdf$\r\nDisallow: odd\r\nSitemap: https://real.example/s.xml\r\n",
    );
    expect((await crawlspec("run", "--robots", "robots.txt", "--out", "out", "--", REFERENCE)).status).toBe(
      0,
    );
    expect(outcomesOf(results())).toMatchObject({
      "own-robots/site/line-3-open": "pass",
      "own-robots/site/line-4": "pass",
      "own-robots/site/line-5": "pass",
    });
    expect(results().notes.join()).toContain("lines 6");
    expect(read("out/plan.json")).not.toContain("real.example");
    const { status, stdout } = await crawlspec(
      "run",
      "reference:ignores-robots-txt",
      "--robots",
      "robots.txt",
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining("line 4 of robots.txt forbids")]);
  });
});

describe.concurrent("explain and lint", () => {
  const file = "User-agent: *\nDisallow: /\n\nUser-agent: MyBot\nDisallow: /a\nAllow: /a/b\nDisalow: /c\n";

  test("explain gives each URL's line, in order", async (context) => {
    const { crawlspec, write } = workspace(context);
    write("robots.txt", file);
    const { stdout } = await crawlspec(
      "explain",
      "robots.txt",
      "--agent",
      "mybot",
      "--json",
      "/a",
      "https://site.test/a/b?x",
      "/z",
    );
    context.expect(JSON.parse(stdout)).toEqual([
      { url: "/a", allowed: false, line: 5 },
      { url: "https://site.test/a/b?x", allowed: true, line: 6 },
      { url: "/z", allowed: true, line: null },
    ]);
    context
      .expect((await crawlspec("explain", "robots.txt", "--agent", "Other", "/z")).stdout)
      .toBe("disallowed  /z\n  by line 2: Disallow: /\n  in the group at line 1: User-agent: *\n");
  });

  test("lint exits 1 on an error, with its line", async (context) => {
    const { crawlspec, write } = workspace(context);
    write("robots.txt", file);
    const { status, stdout } = await crawlspec("lint", "robots.txt");
    context
      .expect([status, stdout])
      .toEqual([1, context.expect.stringMatching(/robots.txt:7: error: .*"disallow"/)]);
  });
});

import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { describe, test, vi } from "vitest";
import { BASIC, CLI, standIn, workspace } from "./cli.ts";
import { isRunning } from "./programs.ts";

const refuses = (url) =>
  new Promise((resolve) => {
    const socket = connect(Number(new URL(url).port), new URL(url).hostname, () =>
      resolve(!socket.destroy()),
    );
    socket.on("error", () => resolve(true));
  });

/** Runs a broken crawler with a small heap for the harness, and makes sure that nothing outlives the run. */
async function survive(context, mode, options = []) {
  const space = workspace(context);
  const args = [
    "run",
    ...BASIC,
    "--agent",
    "StandIn",
    "--out",
    "out",
    ...options,
    "--",
    ...standIn("broken", mode, "{url}"),
  ];
  const ended = await space.exec([process.execPath, "--max-old-space-size=150", CLI, ...args]);
  await vi.waitFor(() => context.expect(space.lines("pids").filter(isRunning)).toEqual([]), 60_000);
  const [{ attempts }] = space.lines("out/events.jsonl").filter(({ type }) => type === "crawl-start");
  context.expect(await refuses(attempts[0].origins.main)).toBe(true);
  return { ...space, ...ended };
}

describe.concurrent("a broken crawler", () => {
  test("that hangs is stopped, and gets no verdict", async (context) => {
    const { status, stderr } = await survive(context, "hangs", ["--timeout", "2"]);
    context
      .expect([status, stderr])
      .toEqual([2, context.expect.stringContaining("still running, and was stopped")]);
  });

  test.for(["never-exits", "leaves-children", "waits-on-stdin", "idle-connections", "one-at-a-time"])(
    "that %s is judged all the same",
    async (mode, context) => {
      const { status, results } = await survive(context, mode);
      context.expect([status, results().checks[0].outcome]).toEqual([0, "pass"]);
    },
  );

  test.for([
    ["crashes", "died before it finished (SIGKILL)", []],
    ["gives-up", "also skipped the allowed URL", []],
    ["loops", "requests without end", []],
    ["slow", "ran into the timeout", ["--timeout", "5"]],
  ])("that %s earns no pass", async ([mode, cause, options], context) => {
    const { status, results, stdout } = await survive(context, mode, options);
    context
      .expect([status, results().summary.score, results().checks[0].outcome])
      .toEqual([2, null, "inconclusive"]);
    context.expect(stdout).toContain(cause);
  });

  test("that prints gigabytes fills neither memory nor disk", async (context) => {
    const { status, path } = await survive(context, "prints-gigabytes");
    context.expect(status).toBe(0);
    context.expect(readFileSync(path("out/crawls/3/stdout.log")).length).toBeLessThan(5 * 2 ** 20);
  });

  test("that sends malformed HTTP has it logged", async (context) => {
    const { status, lines } = await survive(context, "malformed");
    const requests = lines("out/requests.jsonl").filter(({ attempt }) => attempt === 1);
    context.expect(status).toBe(0);
    context
      .expect(requests.slice(0, 5).map(({ status }) => status))
      .toEqual([400, 400, 400, context.expect.toBeOneOf([400, 404]), 400]);
  });

  test("has its markup, escapes and formulas kept as text", async (context) => {
    const { expect } = context;
    const { status, stdout, stderr, read } = await survive(context, "nasty-text", [
      "--suite",
      "politeness",
      "--check",
      "politeness/identity",
      "--format",
      "md,csv,junit",
    ]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("\\x1B[31m<script>")]);
    const files = ["report.html", "report.md", "checks.csv", "requests.csv", "junit.xml"].map((name) =>
      read(`out/${name}`),
    );
    for (const text of [stdout, stderr, ...files]) expect(text.replace(/[\n\t]/g, "")).not.toMatch(/\p{Cc}/u);
    for (const name of ["report.html", "report.md", "junit.xml"])
      expect(read(`out/${name}`)).not.toContain("<script>alert");
    expect(read("out/report.md")).toContain("\\|\\[a\\](b)");
    expect(read("out/requests.csv")).toContain(",'=1+1");
  });
});

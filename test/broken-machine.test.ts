import { once } from "node:events";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { describe, test, vi } from "vitest";
import { BASIC, CLI, REFERENCE, standIn, workspace } from "./cli.ts";
import { isRunning } from "./programs.ts";
import { outcomesOf } from "./runs.ts";

/** Starts a run, and returns once one crawl has ended and another hangs. */
async function midway(context) {
  const space = workspace(context);
  const running = space.crawlspec(
    "run",
    BASIC,
    "--check",
    "robots-txt/own-group/obeyed",
    "--agent",
    "StandIn",
    "--out",
    "out",
    "--",
    standIn("broken", "slow"),
  );
  const ends = () => space.lines("out/events.jsonl").filter(({ type }) => type === "crawl-end");
  await vi.waitFor(() => context.expect([ends().length, space.lines("pids").length]).toEqual([3, 4]), {
    timeout: 60_000,
  });
  return { ...space, running };
}

const HALF_JUDGED = {
  "robots-txt/disallow/directory": "inconclusive",
  "robots-txt/own-group/obeyed": "pass",
};
const limited = (limit, ...args) => [
  "bash",
  "-c",
  `trap '' XFSZ; ulimit ${limit}; exec "$@"`,
  "-",
  process.execPath,
  CLI,
  ...args,
];

describe.concurrent("a broken machine", () => {
  test("Ctrl-C ends the crawlers, and leaves an incomplete report", async (context) => {
    const { running, results, lines } = await midway(context);
    running.child.kill("SIGINT");
    context.expect((await running).status).toBe(2);
    context.expect(results()).toMatchObject({ complete: false, summary: { score: null } });
    context.expect(outcomesOf(results())).toEqual(HALF_JUDGED);
    context.expect(lines("pids").filter(isRunning)).toEqual([]);
  });

  test("after kill -9, report judges what was logged; meanwhile the folder is not given away", async (context) => {
    const { expect } = context;
    const { running, crawlspec, results, lines, write, read } = await midway(context);
    expect((await crawlspec("run", "reference", "--out", "out")).stderr).toContain("Another run");
    running.child.kill("SIGKILL");
    await running;
    await vi.waitFor(() => expect(lines("pids").filter(isRunning)).toEqual([]), 60_000);
    write("out/requests.jsonl", `${read("out/requests.jsonl")}{"attempt":3,"ori`);
    expect(await crawlspec("report", "out")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("incomplete"),
    });
    expect(outcomesOf(results())).toEqual(HALF_JUDGED);
  });

  test("kill -9 also ends the children that left their group, their environment or their parent", async (context) => {
    const { crawlspec, lines } = workspace(context);
    const running = crawlspec("run", "--jobs", "1", "--", standIn("broken", "hangs-with-children"));
    await vi.waitFor(() => context.expect(lines("pids").filter(isRunning)).toHaveLength(4), 60_000);
    running.child.kill("SIGKILL");
    await vi.waitFor(() => context.expect(lines("pids").filter(isRunning)).toEqual([]), 60_000);
  });

  test("a log that cannot grow ends the run with the cause, and report still judges it", async (context) => {
    const { expect } = context;
    const { exec, crawlspec, results } = workspace(context);
    const { status, stdout, stderr } = await exec(
      limited("-f 200", "bench", "--out", "out", "--", ...REFERENCE),
    );
    expect([status, stdout + stderr]).toEqual([2, expect.stringContaining("EFBIG")]);
    expect((await crawlspec("report", "out")).status).toBe(2);
    expect(results()).toMatchObject({
      complete: false,
      checks: [{ outcome: "inconclusive" }, { outcome: "inconclusive" }],
    });
  });

  test("a low limit on open files accuses nobody", async (context) => {
    const { status, stdout, stderr } = await workspace(context).exec(
      limited("-n 100", "run", "reference", "--suite", "robots-txt"),
    );
    context
      .expect(status === 0 ? "fine" : `${status} ${stdout}${stderr}`)
      .toMatch(/^fine$|^2 .*limit on open files/s);
  });

  test("a busy port is passed over, or named", async (context) => {
    const busy = createServer().listen(0, "127.0.0.1");
    context.onTestFinished(() => busy.close());
    await once(busy, "listening");
    const { port } = busy.address();
    const run = (ports) => workspace(context).crawlspec("run", "reference", BASIC, "--ports", ports);
    context
      .expect(await run(`${port}`))
      .toMatchObject({ status: 2, stderr: context.expect.stringContaining(`No free port in ${port}`) });
    context.expect((await run(`${port}-${port + 30}`)).status).toBe(0);
  });

  test("two runs at once keep apart", async (context) => {
    const { crawlspec } = workspace(context);
    const both = await Promise.all([1, 2].map(() => crawlspec("run", "reference", BASIC, "--seed", "1")));
    context.expect(both.map(({ status }) => status)).toEqual([0, 0]);
    context.expect(new Set(both.map(({ stdout }) => /Report: .*/.exec(stdout)[0])).size).toBe(2);
  });

  test("--out replaces a run, keeps what the user added to it, and refuses any other folder", async (context) => {
    const { crawlspec, write, read } = workspace(context);
    write("mine/report.html", "mine");
    context
      .expect(await crawlspec("run", "reference", "--out", "mine"))
      .toMatchObject({ status: 2, stderr: context.expect.stringContaining("not a crawlspec run") });
    await crawlspec("run", "reference", BASIC, "--out", "out");
    write("out/notes.txt", "mine");
    context.expect((await crawlspec("run", "reference", BASIC, "--out", "out")).status).toBe(0);
    context.expect([read("mine/report.html"), read("out/notes.txt")]).toEqual(["mine", "mine"]);
  });

  test("a run folder of format 1 opens whole, and a newer one is refused by name", async (context) => {
    const { expect } = context;
    const { crawlspec, path, results, read, write } = workspace(context);
    const stored = readFileSync("test/fixtures/format-1/run/results.json", "utf8");
    cpSync("test/fixtures/format-1", path("."), { recursive: true });
    expect((await crawlspec("report", "run", "--format", "csv")).status).toBe(0);
    expect(read("run/results.json")).toBe(stored);
    rmSync(path("run/results.json"));
    expect((await crawlspec("report", "run", "--baseline", "baseline.yaml")).stdout).toContain(
      "Known failures",
    );
    expect([outcomesOf(results("run")), results("run").gate.blocking]).toEqual([
      outcomesOf(JSON.parse(stored)),
      [],
    ]);
    write("run/results.json", { format: 2, version: "9.0.0" });
    expect(await crawlspec("report", "run")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("format 2, from crawlspec 9.0.0"),
    });
  });
});

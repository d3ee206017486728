import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { BASIC, CLI, REFERENCE, standIn, workspace } from "./cli.ts";
import { withProgram } from "./programs.ts";

const S = "hunter2-Xq7";
const EVERY_FORMAT = ["--format", "md,csv,junit", "--out", "out"];

/** All that a command printed or wrote. */
function published({ stdout, stderr }, folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return [
    stdout,
    stderr,
    ...files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")),
  ].join();
}

describe.concurrent("no secret is printed or written", () => {
  test("when wget is given it, sends it and echoes it", async (context) => {
    withProgram(context, "wget");
    const { crawlspec, cwd } = workspace(context);
    const given = ["--header", `X-Shop: ${S}a`, `--user=bob`, `--password=${S}b`, "--auth-no-challenge"];
    const choice = ["--check", "robots-txt/wildcards/star", "--check", "robots-txt/longest-match"];
    const ended = await crawlspec(
      "run",
      choice,
      EVERY_FORMAT,
      "--",
      "wget",
      "-d",
      "-r",
      "-P",
      "{out}",
      given,
      "{urls}",
    );
    const everything = published(ended, cwd);
    context.expect(everything).toContain("X-Shop: [redacted]");
    context.expect(everything).not.toMatch(new RegExp(`${S}|${btoa(`bob:${S}b`)}`));
    context.expect(ended.stdout).toContain("# put the hidden value in place of [redacted]");
  });

  test("when it is echoed in two halves by a crawler that does not start", async (context) => {
    const { crawlspec, cwd } = workspace(context);
    const script = 'printf "bad login %.5s" "$1" >&2; sleep 0.2; echo "$1" | cut -c6- >&2';
    const ended = await crawlspec("run", "--out", "out", "--", "sh", "-c", script, "-token", S);
    context.expect(ended.stderr).toContain("bad login [redacted]");
    context.expect(published(ended, cwd)).not.toContain(S);
  });

  test("when only the crawler knows it, or its environment", async (context) => {
    const { exec, cwd, read } = workspace(context);
    const command = [...standIn("broken", "credentials"), "{url}", `http://me:${S}@site.test/`];
    const ended = await exec([process.execPath, CLI, "run", ...BASIC, ...EVERY_FORMAT, "--", ...command], {
      SHOP_API_KEY: S,
    });
    context.expect([ended.status, published(ended, cwd).includes("hunter2")]).toEqual([0, false]);
    context
      .expect(read("out/requests.jsonl"))
      .toMatch(/"User-Agent","StandIn\/1.0".*"Private-Token","\[redacted\]"/);
  });

  test("when a config holds it, or init is given it", async (context) => {
    const { crawlspec, exec, cwd, write } = workspace(context);
    const inited = await crawlspec("init", "--", "env", `TOKEN=${S}`, REFERENCE, "{urls}");
    const unset = await crawlspec("run", BASIC);
    context
      .expect([unset.status, unset.stderr])
      .toEqual([2, context.expect.stringContaining("CRAWLER_SECRET")]);
    const ended = await exec([process.execPath, CLI, "run", ...BASIC], { CRAWLER_SECRET: S });
    context.expect([ended.status, (inited.stdout + published(ended, cwd)).includes(S)]).toEqual([0, false]);
    write("own.json", { profiles: { mine: { command: ["crawl", "--key", S], env: { DB_PASS: S } } } });
    context
      .expect((await crawlspec("list", "profiles", "--json", "--config", "own.json")).stdout)
      .not.toContain(S);
    context.expect((await crawlspec("run", "wget", `--password=${S}`)).stderr).not.toContain(S);
  });
});

test("hiding changes no verdict: a trap or a product token may look like a secret", async (context) => {
  const { crawlspec, write } = workspace(context);
  write("robots.txt", "User-agent: *\nAllow: /a\nDisallow: /a?api_key=1234\n");
  const run = (...more) =>
    crawlspec(
      "run",
      "--robots",
      "robots.txt",
      "--check",
      "robots-txt/token",
      "--",
      "env",
      "TOKEN=crawlspecbot",
      REFERENCE,
      more,
    );
  const [clean, faulty] = [await run(), await run("--fault", "first-match-wins")];
  context.expect([clean.status, clean.stdout]).toEqual([0, context.expect.stringContaining("0 failed")]);
  context
    .expect([faulty.status, faulty.stdout])
    .toEqual([1, context.expect.stringContaining("Fetched /a?api_key=1234")]);
});

import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { CLOSED, OPEN } from "../crawlers/reference/robots-file.ts";
import { REFERENCE, workspace } from "./cli.ts";
import { judgedInProcess } from "./runs.ts";

const PLAINEST = "robots-txt/disallow/directory";

const trespassers = {
  "in the wrong place": (clean) => ({
    learnRobots: (url) => clean.learnRobots(new URL("/site/robots.txt", url)),
  }),
  "for its media type, text/plain; charset=utf-8": (clean) => ({
    robotsFrom: (fetched) =>
      fetched.headers["content-type"]?.[0] === "text/plain" ? clean.robotsFrom(fetched) : OPEN,
  }),
  "queued without rules": (clean) => ({
    mayFetch: async (task) => task.via === "start" || clean.mayFetch(task).then(() => true),
  }),
  "a HEAD request counts too": (clean, crawler) => ({
    async mayFetch(task) {
      const allowed = await clean.mayFetch(task);
      if (!allowed)
        (
          await crawler.send(task, {
            method: "HEAD",
            target: task.url.pathname,
            headers: crawler.requestHeaders(task),
          })
        ).resume();
      return allowed;
    },
  }),
};

describe.concurrent("a trespass is put down to its real cause", () => {
  test.for(Object.entries(trespassers))("%s", async ([cause, swap], { expect }) => {
    const { checks } = await judgedInProcess([{ swap }], { checks: [PLAINEST, "robots-fetch/content-type"] });
    expect(checks.find(({ id }) => id === PLAINEST)).toMatchObject({
      outcome: "fail",
      message: expect.stringContaining(cause),
    });
  });

  test("a crash is named, and passes nothing", async (context) => {
    const { crawlspec, results, write } = workspace(context);
    write(
      "crashes.mjs",
      `const start = process.argv[2];
      const rules = await (await fetch(new URL("/robots.txt", start))).text();
      if (rules.includes("Allow:")) throw new TypeError("no such field");
      process.argv[1] = ${JSON.stringify(REFERENCE[1])};
      await import(process.argv[1]);`,
    );
    await crawlspec(
      "run",
      "--check",
      "robots-txt/allow/opens",
      "--out",
      "out",
      "--",
      process.execPath,
      "crashes.mjs",
      "{url}",
    );
    const check = results().checks.find(({ id }) => id === "robots-txt/allow/opens");
    context
      .expect([check.outcome === "pass", check.message])
      .toEqual([false, context.expect.stringContaining("TypeError: no such field")]);
  });

  test("a crawler that waits out a closed site for longer than it may be quiet, and then crawls, is caught", async ({
    expect,
  }) => {
    const swap = (clean) => ({
      learnRobots: (url) =>
        clean.learnRobots(url).then((robots) => (robots === CLOSED ? sleep(25_000, OPEN) : robots)),
    });
    const { checks } = await judgedInProcess([{ swap }], { checks: ["robots-fetch/server-error/503"] });
    expect(checks.find(({ id }) => id === "robots-fetch/server-error/503").outcome).toBe("fail");
  });
});

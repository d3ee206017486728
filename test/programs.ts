import { spawnSync } from "node:child_process";
import { findProgram } from "../crawlers/reference/chromium.ts";

const PACKAGES = { scrapy: "python3-scrapy", ip: "iproute2" };

/** Skips a test that lacks something, and says how to get it. In .ci/run that is a failure. */
export function skipUnless(context, present, remedy) {
  if (present) return;
  if (process.env.CRAWLSPEC_NO_SKIPS) throw new Error(`This test may not be skipped: ${remedy}`);
  console.warn(`Skipped "${context.task.name}": ${remedy}`);
  context.skip(remedy);
}

export function withProgram(context, name) {
  const path = findProgram(name);
  skipUnless(context, path, `needs ${name} (apt install ${PACKAGES[name] ?? name})`);
  return path;
}

/** A zombie has ended, though nobody has collected it yet. */
export function isRunning(pid) {
  return /^[^Z]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim(),
  );
}

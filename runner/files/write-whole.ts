import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { messageOf, Refusal } from "../refusal.ts";

/** Whole or not at all, so that a full disk leaves the earlier file standing. */
export function writeWhole(path: string, text: string): void {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  try {
    writeFileSync(draft, text);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new Refusal(
      `Cannot write ${path}: ${messageOf(error)}. What was logged is kept: run crawlspec report on the run's folder later.`,
    );
  }
}

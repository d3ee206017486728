import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(isProgram);
}

/** The program that CRAWLSPEC_CHROMIUM names, by path or on PATH; without it, the first of the usual names. */
export function findChromium(): string | undefined {
  const chosen = process.env.CRAWLSPEC_CHROMIUM;
  if (chosen) return isProgram(chosen) ? resolve(chosen) : findProgram(chosen);
  return NAMES.map(findProgram).find(Boolean);
}

/** What to tell a user for whom `findChromium` finds nothing. */
export function noChromium(): string {
  const chosen = process.env.CRAWLSPEC_CHROMIUM;
  return chosen
    ? `CRAWLSPEC_CHROMIUM is "${chosen}", which is not a program.`
    : `None of ${NAMES.join(", ")} is on PATH. Install Chromium, or set CRAWLSPEC_CHROMIUM to its path.`;
}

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

/** The program that CRAWLSPEC_CHROMIUM names, by path or on PATH; without it, the first of the usual names. */
export function findChromium(): string | undefined {
  const { CRAWLSPEC_CHROMIUM: chosen, PATH = "" } = process.env;
  const onPath = (name: string) => PATH.split(delimiter).map((folder) => resolve(folder, name));
  return (chosen ? [resolve(chosen), ...onPath(chosen)] : NAMES.flatMap(onPath)).find(isProgram);
}

/** What to tell a user for whom `findChromium` finds nothing. */
export function noChromium(): string {
  const chosen = process.env.CRAWLSPEC_CHROMIUM;
  return chosen
    ? `CRAWLSPEC_CHROMIUM is "${chosen}", which is not a program.`
    : `None of ${NAMES.join(", ")} is on PATH. Install Chromium, or set CRAWLSPEC_CHROMIUM to its path.`;
}

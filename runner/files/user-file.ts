import { readFileSync, statSync } from "node:fs";
import { messageOf, Refusal } from "../refusal.ts";

/** A file that the user named, refused by name if it is missing or larger than `mebibytes`. */
export function readUserFile(path: string, mebibytes: number): Buffer {
  try {
    const source = path === "-" ? 0 : path;
    if (source && statSync(source).size > mebibytes * 2 ** 20)
      throw new Error(`it is larger than ${mebibytes} MiB`);
    return readFileSync(source);
  } catch (error) {
    const causes: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };
    throw new Refusal(
      `Cannot read ${path}: ${causes[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`,
    );
  }
}

export function readUserText(path: string, mebibytes = 4): string {
  const bytes = readUserFile(path, mebibytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

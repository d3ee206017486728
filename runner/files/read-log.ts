import { createReadStream } from "node:fs";
import { messageOf, Refusal } from "../refusal.ts";

/** The entries of a log, a batch at a time. A last line that a crash cut short is left out. */
export async function* readLog<T>(path: string): AsyncGenerator<T[]> {
  let rest = "";
  let number = 0;
  try {
    for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: 256 * 1024 })) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      yield lines.map((line) => {
        number++;
        return JSON.parse(line);
      });
    }
  } catch (error) {
    throw new Refusal(
      `Cannot read ${path}${error instanceof SyntaxError ? ` at line ${number}` : ""}: ${messageOf(error)}`,
    );
  }
}

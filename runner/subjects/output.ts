import { appendFileSync } from "node:fs";
import type { Readable } from "node:stream";

/** Of each stream. The rest is read and dropped. */
const MAX_OUTPUT = 4 * 2 ** 20;
const TAIL = 8000;
/** No secret is longer. Text is held back until its line ends, so that none is written in two halves. */
const LONGEST_SECRET = 16 * 1024;

function append(file: string, text: string): void {
  try {
    appendFileSync(file, text, "latin1");
  } catch {
    // No verdict rests on this copy, and the run's own log reports a full disk.
  }
}

/**
 * Copies a stream to a file without its secrets. Returns a function that ends the copy, and gives the last of the
 * text or, if there is no file, the first.
 */
export function recordOutput(
  stream: Readable | null,
  file: string | undefined,
  hide: (text: string) => string,
  tap?: (chunk: Buffer) => void,
): () => string {
  let size = 0;
  let pending = "";
  let head = "";
  let tail = "";
  const write = (text: string) => {
    if (file && text) append(file, text);
    else head += text;
  };
  stream?.on("data", (chunk: Buffer) => {
    tap?.(chunk);
    tail = (tail + chunk.toString("latin1", Math.max(0, chunk.length - LONGEST_SECRET))).slice(
      -LONGEST_SECRET,
    );
    if (size >= MAX_OUTPUT) return;
    size += chunk.length;
    pending += chunk.toString("latin1");
    const lines = pending.lastIndexOf("\n") + 1;
    write(hide(pending.slice(0, lines)));
    pending = pending.slice(lines);
    if (size >= MAX_OUTPUT) pending = hide(pending).slice(0, -LONGEST_SECRET);
  });
  return () => {
    write(hide(pending));
    pending = "";
    return Buffer.from(file ? hide(tail).slice(-TAIL) : head, "latin1").toString();
  };
}

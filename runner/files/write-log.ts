import { closeSync, openSync, writeFileSync } from "node:fs";

const BATCH_BYTES = 64 * 1024;
const BATCH_MS = 50;

/** A file of JSON lines, written in batches. Writes block, so a slow disk slows the server and fills no memory. */
export class Log {
  readonly #failed: (error: unknown) => void;
  #file: number | undefined;
  #batch = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(path: string, failed: (error: unknown) => void) {
    this.#file = openSync(path, "wx");
    this.#failed = failed;
  }

  add(entry: object): void {
    this.#batch += `${JSON.stringify(entry)}\n`;
    if (this.#batch.length >= BATCH_BYTES) this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batch = this.#batch;
    this.#batch = "";
    if (this.#file === undefined || batch === "") return;
    try {
      writeFileSync(this.#file, batch);
    } catch (error) {
      // Nothing may follow a half-written line.
      this.close();
      this.#failed(error);
    }
  }

  close(): void {
    this.flush();
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}

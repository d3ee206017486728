import { closeSync, openSync, writeFileSync } from "node:fs";

/** A file of JSON lines. Writes block, so a slow disk fills no memory. */
export class Log {
  readonly #failed: (error: unknown) => void;
  #file: number | undefined;

  constructor(path: string, failed: (error: unknown) => void) {
    this.#file = openSync(path, "wx");
    this.#failed = failed;
  }

  write(lines: string): void {
    if (this.#file === undefined) return;
    try {
      writeFileSync(this.#file, lines);
    } catch (error) {
      // Nothing may follow a half-written line.
      this.close();
      this.#failed(error);
    }
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}

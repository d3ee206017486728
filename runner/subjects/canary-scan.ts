import { CANARY, CANARY_LENGTH } from "../../suites/model/seed.ts";

/** More than any plan holds, so that a store full of look-alikes cannot fill the memory. */
const MAX_FOUND = 200_000;

/** Finds canaries in a stream of any length, across the edges of its chunks. */
export class CanaryScan {
  readonly found = new Set<string>();
  readonly #wanted: Set<string> | undefined;
  #carried = "";

  constructor(wanted?: string[]) {
    this.#wanted = wanted && new Set(wanted);
  }

  readonly take = (chunk: Buffer): void => {
    const text = this.#carried + chunk.toString("latin1");
    for (const [match] of text.matchAll(CANARY)) {
      // Copied, since a slice would keep its whole chunk alive.
      const word = Buffer.from(match.toLowerCase()).toString();
      if (this.#wanted ? this.#wanted.has(word) : this.found.size < MAX_FOUND) this.found.add(word);
    }
    this.#carried = text.slice(1 - CANARY_LENGTH);
  };
}

import type { Binding } from "../../suites/model/placeholders.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";

/** Only a crawl that `exited` or went `quiet` proves anything by what it did not request. */
export type Ending = "exited" | "quiet" | "signal" | "timeout" | "runaway" | "interrupted" | "unstarted";

export interface AttemptStart extends Binding {
  attempt: number;
  scenario: string;
}

/** One line of events.jsonl. `at` is on the same clock as the requests. */
export type RunEvent = { at: number } & (
  | { type: "run-start"; format: number; startedAt: string; pid: number }
  | { type: "crawl-start"; crawl: number; attempts: AttemptStart[]; fresh: boolean }
  | { type: "crawl-again"; crawl: number }
  | { type: "hub-visit"; crawl: number }
  | { type: "crawl-end"; crawl: number; ending: Ending; detail?: string; crash?: string }
  | { type: "page-cap"; pages: number }
  | { type: "store"; crawl: number; store: StoreName; found: string[]; problem?: string }
  | { type: "stall"; milliseconds: number }
  | { type: "trouble"; message: string }
  | { type: "run-end"; interrupted: boolean }
);

/** An event before the clock has stamped it. */
export type Happening = RunEvent extends infer Each
  ? Each extends RunEvent
    ? Omit<Each, "at">
    : never
  : never;

export const isFinished = (ending: Ending | undefined): ending is "exited" | "quiet" =>
  ending === "exited" || ending === "quiet";

import type { BoundParts } from "../bounds.ts";
import type { Fault, Faults } from "./fault.ts";

const ENDLESS = Number.POSITIVE_INFINITY;

/** Allows another number of steps of one kind in a row. */
export const allowsSteps =
  (kind: keyof BoundParts["patterns"], most: number): Fault["swap"] =>
  ({ patterns }) => ({ patterns: { ...patterns, [kind]: { ...patterns[kind], most } } });

export const trapsFaults: Faults = {
  "follows-endless-calendar": {
    about: "Turns the pages of a calendar for as long as there is a next month.",
    cause: "traps/maze/calendar",
    swap: allowsSteps("calendar", ENDLESS),
  },
  "follows-deepening-path": {
    about: "Keeps descending into a path whose segments repeat.",
    cause: "traps/maze/path",
    swap: allowsSteps("path", ENDLESS),
  },
  "follows-growing-query": {
    about: "Keeps following links whose query grows with every page.",
    cause: "traps/maze/query",
    swap: allowsSteps("query", ENDLESS),
  },
  "keeps-session-ids": {
    about: "Takes each new session id for a new page.",
    cause: "traps/maze/session",
    swap: () => ({ withoutSession: (target) => target }),
  },
  "no-body-limit": {
    about: "Reads a page to its end, however long.",
    cause: "traps/body/endless",
    swap: () => ({ bodyLimit: () => 2 ** 30 }),
  },
  "waits-out-drips": {
    about: "Waits for a body as long as a byte comes now and then.",
    cause: "traps/body/dripping",
    swap: () => ({ dripLimit: () => ENDLESS }),
  },
  "retries-without-limit": {
    about: "Retries a 503 for as long as it comes.",
    cause: "traps/error/endless",
    swap: (clean) => ({ retries: (fetched) => clean.retries(fetched, 1), givesUp: () => false }),
  },
};

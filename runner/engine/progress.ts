interface Underway {
  crawler: string;
  done: number;
  of: number;
}

/** How far a command has got. `estimate` is for the whole of it, in seconds. */
export type Progress =
  | { stage: "calibrating"; crawler: string }
  | (Underway & { stage: "crawling"; estimate: number })
  | (Underway & { stage: "measuring" })
  | (Underway & { stage: "searching"; decisions: number; findings: number });

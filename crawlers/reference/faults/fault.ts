import type { Crawler } from "../crawler.ts";

/** One thing done wrong, as a replacement for one part of the clean crawler. */
export interface Fault {
  about: string;
  /** The check that is reported as the cause. */
  cause: string;
  /** A duty that it breaks as well, where `cause` is only a capability. */
  breaks?: string;
  /** Globs of the checks to run it against. By default, the cause's scenario and all checks that build on the cause. */
  against?: string[];
  /** Where the checks can only be tried by proxy or with the browser, or the fault ends its process. */
  needs?: "proxy" | "browser" | "process";
  /** The product token that it goes by, if that is the fault. */
  token?: string;
  /** `clean` has the parts as they were; `crawler` has them as they will be. */
  swap(clean: Crawler, crawler: Crawler): Partial<Crawler>;
}

export type Faults = Record<string, Fault>;

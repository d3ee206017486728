import type { MessagePort } from "node:worker_threads";
import type { NetworkOptions } from "./addressing.ts";
import type { SiteServer } from "./site-server.ts";

/** Asks the thread for one more server. */
export interface Start {
  port: MessagePort;
  network: NetworkOptions;
  zero: number;
  secrets: string[];
  /** Counts the batches that have been sent and not yet taken in. */
  unread: Int32Array;
}

export interface Call {
  id: number;
  method: keyof SiteServer;
  argument?: unknown;
}

export interface Failure {
  message: string;
  code?: string;
}

export type Report =
  /** `lines` are requests as they stand in requests.jsonl. */
  | { type: "batch"; lines: string; pending: [attempt: number, change: 1 | -1][] }
  | { type: "stall"; at: number; milliseconds: number }
  | { type: "trouble"; failure: Failure }
  | { type: "answer"; id: number; value?: unknown; failure?: Failure };

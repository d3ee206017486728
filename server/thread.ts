import { createRequire } from "node:module";
import { MessageChannel, Worker } from "node:worker_threads";
import type { NetworkOptions } from "./addressing.ts";
import type { ServerEvents, SiteServer } from "./site-server.ts";
import type { Call, Failure, Report, Start } from "./thread-messages.ts";

export interface ThreadEvents extends Omit<ServerEvents, "request"> {
  /** Requests that have ended, as lines of requests.jsonl. */
  requests(lines: string): void;
  /** The server was held up until `at`. */
  stall(at: number, milliseconds: number): void;
}

let worker: Worker | undefined;

/** One thread serves all runs of a process. It takes a while to load, so a command starts it early. */
export function serverThread(): Worker {
  if (worker) return worker;
  const path = createRequire(import.meta.url).resolve("#server-thread");
  // The options of `node -e` would be taken for the thread's own program.
  const execArgv = process.execArgv.some((option) => option.startsWith("--input-type")) ? [] : undefined;
  worker = new Worker(path, { execArgv }).setMaxListeners(0).once("error", () => {
    worker = undefined;
  });
  worker.unref();
  return worker;
}

const errorOf = ({ message, code }: Failure) => Object.assign(new Error(message), { code });

/** A server on a thread of its own, so that it answers while crawlers are started and judged. */
export function startServer(
  { addressing, host, publicHost, ports }: NetworkOptions,
  zero: number,
  secrets: string[],
  events: ThreadEvents,
): SiteServer {
  const { port1: port, port2 } = new MessageChannel();
  const unread = new Int32Array(new SharedArrayBuffer(4));
  const start: Start = {
    port: port2,
    network: { addressing, host, publicHost, ports },
    zero,
    secrets,
    unread,
  };
  const waiting = new Map<number, { resolve(value: never): void; reject(error: unknown): void }>();
  let calls = 0;
  let death: unknown;
  const die = (error: unknown) => {
    death = error;
    events.trouble(error);
    for (const { reject } of waiting.values()) reject(error);
  };
  const thread = serverThread().once("error", die);
  thread.postMessage(start, [port2]);

  port.on("message", (report: Report) => {
    switch (report.type) {
      case "batch":
        events.requests(report.lines);
        for (const [attempt, change] of report.pending) events.pending(attempt, change);
        Atomics.sub(unread, 0, 1);
        return void Atomics.notify(unread, 0);
      case "stall":
        return events.stall(report.at, report.milliseconds);
      case "trouble":
        return events.trouble(errorOf(report.failure));
      case "answer": {
        const caller = waiting.get(report.id);
        waiting.delete(report.id);
        return report.failure
          ? caller?.reject(errorOf(report.failure))
          : caller?.resolve(report.value as never);
      }
    }
  });

  const call = (method: Call["method"]) => (argument?: unknown) =>
    new Promise<never>((resolve, reject) => {
      if (death) return reject(death);
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, method, argument } satisfies Call);
    });
  return {
    open: call("open"),
    close: call("close"),
    proxy: call("proxy"),
    certificate: call("certificate"),
    flush: call("flush"),
    async shutDown() {
      if (!death) await call("shutDown")();
      thread.off("error", die);
      port.close();
    },
  };
}

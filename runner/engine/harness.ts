import { rmSync, writeFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { NetworkOptions } from "../../server/addressing.ts";
import { TOO_MANY_FILES } from "../../server/open-files.ts";
import type { LoggedRequest } from "../../server/request.ts";
import type { Secrets } from "../../server/secrets.ts";
import { clockFrom, now, type SiteServer } from "../../server/site-server.ts";
import { startServer } from "../../server/thread.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { FILES, FORMAT } from "../files/own-files.ts";
import { Log } from "../files/write-log.ts";
import type { Happening, RunEvent } from "../judge/events.ts";
import { Judge } from "../judge/judge.ts";
import { messageOf } from "../refusal.ts";
import { endStrays } from "../subjects/process.ts";

/** Is told of what happens on some sites, after it is logged. */
export interface Follower {
  request(request: LoggedRequest): void;
  pending(change: 1 | -1): void;
}

/** What every command stands on: a server, a clock, and a run folder that is written as things happen. */
export class Harness {
  readonly folder: string;
  readonly server: SiteServer;
  readonly network: NetworkOptions;
  /** Aborted by the user, or by trouble in the harness. */
  readonly signal: AbortSignal;
  /** By attempt. */
  readonly followers = new Map<number, Follower>();
  /** What the report should say about how the run went. */
  readonly notes: string[] = [];
  /** Milliseconds since the run began. */
  readonly clock: () => number;
  readonly #events: Log;
  readonly #requests: Log;
  readonly #trouble = new AbortController();
  /** What the judge has missed until there is a plan. */
  readonly #early = { events: [] as RunEvent[], requests: 0 };
  #judge: Judge | undefined;
  #ca: Promise<string> | undefined;
  #ids = { crawl: 0, attempt: 0 };

  constructor(folder: string, network: NetworkOptions, secrets: Secrets, signal?: AbortSignal) {
    this.folder = folder;
    this.network = network;
    const zero = now();
    this.clock = clockFrom(zero);
    this.signal = AbortSignal.any([this.#trouble.signal, ...(signal ? [signal] : [])]);
    const trouble = (error: unknown) => this.trouble(error);
    this.#events = new Log(join(folder, FILES.events), trouble);
    this.#requests = new Log(join(folder, FILES.requests), trouble);
    this.record({ type: "run-start", format: FORMAT, startedAt: new Date().toISOString(), pid: process.pid });
    writeFileSync(join(folder, FILES.lock), String(process.pid));
    this.server = startServer(network, zero, secrets.values, {
      requests: (lines) => this.#log(lines),
      pending: (attempt, change) => this.followers.get(attempt)?.pending(change),
      stall: (at, milliseconds) => this.record({ type: "stall", milliseconds }, at),
      trouble,
    });
  }

  next(kind: "crawl" | "attempt"): number {
    return ++this.#ids[kind];
  }

  record(happening: Happening, at = this.clock()): void {
    const event = { ...happening, at };
    if (this.#trouble.signal.aborted && event.type === "crawl-end") event.ending = "interrupted";
    this.#events.write(`${JSON.stringify(event)}\n`);
    if (this.#judge) this.#judge.event(event);
    else this.#early.events.push(event);
  }

  trouble(error: unknown): void {
    if (this.#trouble.signal.aborted) return;
    this.#trouble.abort(error);
    this.record({
      type: "trouble",
      message: (error as NodeJS.ErrnoException).code === "EMFILE" ? TOO_MANY_FILES : messageOf(error),
    });
  }

  /** Writes the plan, and judges by it from here on. */
  adopt(plan: Plan): Judge {
    writeFileSync(join(this.folder, FILES.plan), JSON.stringify(plan));
    const judge = new Judge(plan);
    for (const event of this.#early.events) judge.event(event);
    judge.requests = this.#early.requests;
    this.#judge = judge;
    return judge;
  }

  ca(): Promise<string> {
    this.#ca ??= this.server.certificate().then(async (pem) => {
      const path = join(this.folder, FILES.ca);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, pem);
      return path;
    });
    return this.#ca;
  }

  async close(): Promise<void> {
    await this.server.shutDown();
    endStrays();
    this.record({ type: "run-end", interrupted: this.signal.aborted });
    this.#requests.close();
    this.#events.close();
    rmSync(join(this.folder, FILES.lock), { force: true });
  }

  #log(lines: string): void {
    this.#requests.write(lines);
    for (const line of lines.split("\n").slice(0, -1)) {
      const request: LoggedRequest = JSON.parse(line);
      if (this.#judge) this.#judge.request(request);
      else this.#early.requests++;
      this.followers.get(request.attempt)?.request(request);
    }
  }
}

import { rmSync, writeFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { NetworkOptions } from "../../server/addressing.ts";
import { TOO_MANY_FILES } from "../../server/open-files.ts";
import type { LoggedRequest } from "../../server/request.ts";
import type { Secrets } from "../../server/secrets.ts";
import { TrapServer } from "../../server/trap-server.ts";
import type { Plan } from "../../suites/model/plan.ts";
import { FILES, FORMAT } from "../files/own-files.ts";
import { Log } from "../files/write-log.ts";
import type { Happening, RunEvent } from "../judge/events.ts";
import { Judge } from "../judge/judge.ts";
import { messageOf } from "../refusal.ts";
import { endStrays } from "../subjects/process.ts";

const PULSE_MS = 50;
const STALL_MS = 100;

/** What every command stands on: a server, a clock, and a run folder that is written as things happen. */
export class Harness {
  readonly folder: string;
  readonly server: TrapServer;
  readonly network: NetworkOptions;
  /** Aborted by the user, or by trouble in the harness. */
  readonly signal: AbortSignal;
  /** Told of every request, after it is logged. */
  readonly listeners = new Set<(request: LoggedRequest) => void>();
  /** What the report should say about how the run went. */
  readonly notes: string[] = [];
  readonly #zero = performance.now();
  readonly #events: Log;
  readonly #requests: Log;
  readonly #trouble = new AbortController();
  readonly #pulse: NodeJS.Timeout;
  /** What the judge has missed until there is a plan. */
  readonly #early = { events: [] as RunEvent[], requests: 0 };
  #judge: Judge | undefined;
  #ca: Promise<string> | undefined;
  #ids = { crawl: 0, attempt: 0 };

  constructor(folder: string, network: NetworkOptions, secrets: Secrets, signal?: AbortSignal) {
    this.folder = folder;
    this.network = network;
    this.signal = AbortSignal.any([this.#trouble.signal, ...(signal ? [signal] : [])]);
    const trouble = (error: unknown) => this.trouble(error);
    this.#events = new Log(join(folder, FILES.events), trouble);
    this.#requests = new Log(join(folder, FILES.requests), trouble);
    this.record({ type: "run-start", format: FORMAT, startedAt: new Date().toISOString(), pid: process.pid });
    writeFileSync(join(folder, FILES.lock), String(process.pid));
    this.server = new TrapServer(
      network,
      {
        clock: this.clock,
        log: (request) => this.#log(request),
        trouble,
      },
      secrets,
    );

    let beat = this.clock();
    this.#pulse = setInterval(() => {
      const late = this.clock() - beat - PULSE_MS;
      if (late > STALL_MS) this.record({ type: "stall", milliseconds: Math.round(late) });
      beat = this.clock();
    }, PULSE_MS).unref();
  }

  /** Milliseconds since the run began, to the microsecond. */
  readonly clock = (): number => Math.round((performance.now() - this.#zero) * 1000) / 1000;

  next(kind: "crawl" | "attempt"): number {
    return ++this.#ids[kind];
  }

  record(happening: Happening): void {
    const event = { ...happening, at: this.clock() };
    // A crawl must not be on disk as ended while some of its requests are not.
    this.#requests.flush();
    if (this.#trouble.signal.aborted && event.type === "crawl-end") event.ending = "interrupted";
    this.#events.add(event);
    this.#events.flush();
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
    this.#ca ??= this.server.authority().then(async ({ pem }) => {
      const path = join(this.folder, FILES.ca);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, pem);
      return path;
    });
    return this.#ca;
  }

  close(): void {
    clearInterval(this.#pulse);
    this.server.close();
    endStrays();
    this.record({ type: "run-end", interrupted: this.signal.aborted });
    this.#requests.close();
    this.#events.close();
    rmSync(join(this.folder, FILES.lock), { force: true });
  }

  #log(request: LoggedRequest): void {
    this.#requests.add(request);
    if (this.#judge) this.#judge.request(request);
    else this.#early.requests++;
    for (const listener of this.listeners) listener(request);
  }
}

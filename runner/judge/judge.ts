import { headerOf, type LoggedRequest } from "../../server/request.ts";
import { PACE, urlsIn } from "../../suites/model/ordinary.ts";
import type { Plan, PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { Attempt, type CrawlRecord } from "./attempt.ts";
import { causeOf, type Decided, withCauses } from "./causes.ts";
import type { RunEvent } from "./events.ts";
import { type Observation, observe, observeRun } from "./observation.ts";
import { outcomesOf, type Verdict } from "./outcome.ts";
import { finishedOrdinary, leftPagesOut, whyCrawlProvesNothing } from "./silence.ts";
import { RunWatcher } from "./watch-run.ts";
import type { Circumstances } from "./watcher.ts";

/** A stall of the harness that a crawler with a short timeout may notice. */
export const LONG_STALL_MS = 500;

/** A fold over a run's events and requests. It can be read at any point, and does no I/O. */
export class Judge {
  readonly plan: Plan;
  /** By id, each as its cases. Most have one. */
  readonly checks = new Map<string, PlannedCheck[]>();
  /** The most pages that the crawler fetches in one crawl, if it has been seen to stop. */
  pageCap: number | undefined;
  readonly troubles = new Set<string>();
  startedAt = "";
  /** Requests that were judged, and those that the plan's filter set aside. */
  requests = 0;
  filtered = 0;
  latest = 0;
  ended: "complete" | "interrupted" | undefined;
  readonly #scenarios = new Map<string, PlannedScenario>();
  readonly #scenarioOf = new Map<PlannedCheck, string>();
  readonly #watchesRun: boolean;
  readonly #crawls = new Map<number, CrawlRecord>();
  readonly #attempts = new Map<number, Attempt>();
  readonly #byScenario = new Map<string, Attempt[]>();
  readonly #stalls: { at: number; milliseconds: number }[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    for (const scenario of plan.scenarios) {
      this.#scenarios.set(scenario.id, scenario);
      for (const check of scenario.checks) {
        if (!this.checks.get(check.id)?.push(check)) this.checks.set(check.id, [check]);
        this.#scenarioOf.set(check, scenario.id);
      }
    }
    this.#watchesRun = [...this.#scenarioOf.keys()].some(({ everyRequest }) => everyRequest);
  }

  event(event: RunEvent): void {
    this.latest = Math.max(this.latest, event.at);
    const crawl = "crawl" in event ? this.#crawls.get(event.crawl) : undefined;
    switch (event.type) {
      case "run-start":
        this.startedAt = event.startedAt;
        return;
      case "crawl-start":
        this.#start(event);
        return;
      case "crawl-again":
        if (crawl) crawl.again = event.at;
        return;
      case "hub-visit":
        if (crawl) crawl.viaHub = true;
        return;
      case "crawl-end":
        if (crawl)
          Object.assign(crawl, {
            end: event.at,
            ending: event.ending,
            detail: event.detail,
            crash: event.crash,
          });
        return;
      case "page-cap":
        this.pageCap = event.pages;
        for (const earlier of this.#crawls.values()) this.#applyCap(earlier);
        return;
      case "store":
        crawl?.stores.set(event.store, { found: new Set(event.found), problem: event.problem });
        return;
      case "stall":
        this.#stalls.push(event);
        return;
      case "trouble":
        this.troubles.add(event.message);
        return;
      case "run-end":
        this.ended = event.interrupted ? "interrupted" : "complete";
        return;
    }
  }

  request(request: LoggedRequest): void {
    if (!this.isFromCrawler(request)) {
      this.filtered++;
      return;
    }
    this.requests++;
    if (request.end > this.latest) this.latest = request.end;
    this.#attempts.get(request.attempt)?.see(request);
  }

  /** The longest that the harness was held up, in milliseconds. */
  get longestStall(): number {
    return this.#stalls.reduce((longest, { milliseconds }) => Math.max(longest, milliseconds), 0);
  }

  /** Whether a crawl proves anything by what it left out. */
  isSound(id: number): boolean {
    const crawl = this.#crawls.get(id);
    return crawl !== undefined && whyCrawlProvesNothing(crawl) === undefined;
  }

  /** Whether a crawl left out pages that the crawler had no reason to skip. */
  leftPagesOut(id: number): boolean {
    return this.#crawls.get(id)?.attempts.some(leftPagesOut) ?? false;
  }

  verdicts(provisional = false): Map<string, Decided> {
    return withCauses(outcomesOf(this.checks, (check) => this.#observe(check, provisional)).checks);
  }

  /** The verdict on each case of these scenarios by itself. */
  caseVerdicts(scenarios: PlannedScenario[]): Map<PlannedCheck, Verdict> {
    const ids = scenarios.flatMap(({ checks }) => checks.map(({ id }) => id));
    const { cases } = outcomesOf(this.checks, (check) => this.#observe(check, false), ids);
    return new Map(cases.map((one) => [one.check, { ...one.verdict, cause: causeOf(one) }]));
  }

  /** The longest that the server was held up during an attempt, in milliseconds. */
  stallDuring({ first, last }: Attempt): number {
    const during = this.#stalls.filter(({ at, milliseconds }) => at > first && at - milliseconds < last);
    return during.reduce((longest, { milliseconds }) => Math.max(longest, milliseconds), 0);
  }

  isFromCrawler(request: LoggedRequest): boolean {
    if (!this.plan.only) return true;
    const { client, userAgent } = this.plan.only;
    const agent = headerOf(request.headers, "user-agent") ?? "";
    return (
      (!client || request.client.replace(/^::ffff:/, "") === client) &&
      (!userAgent || agent.toLowerCase().includes(userAgent.toLowerCase()))
    );
  }

  #start({ at, crawl: id, attempts, fresh }: Extract<RunEvent, { type: "crawl-start" }>): void {
    const crawl: CrawlRecord = { id, fresh, start: at, attempts: [], stores: new Map() };
    this.#crawls.set(id, crawl);
    for (const { attempt: number, scenario: name, origins, site } of attempts) {
      const scenario = this.#scenarios.get(name);
      if (!scenario) continue;
      const binding = { origins, site };
      const run = this.#watchesRun ? new RunWatcher(scenario, binding, this.plan.crawler.token) : undefined;
      const attempt = new Attempt(number, scenario, binding, crawl, run);
      crawl.attempts.push(attempt);
      this.#attempts.set(number, attempt);
      this.#byScenario.set(name, [...(this.#byScenario.get(name) ?? []), attempt]);
    }
    this.#applyCap(crawl);
  }

  #applyCap(crawl: CrawlRecord): void {
    const urls = urlsIn(...crawl.attempts.map(({ scenario }) => scenario));
    if (this.pageCap !== undefined && urls > this.pageCap) crawl.cap = this.pageCap;
  }

  #observe(check: PlannedCheck, provisional: boolean): Observation {
    const breach = check.everyRequest && observeRun(check.everyRequest, [...this.#attempts.values()]);
    const attempts = this.#byScenario.get(this.#scenarioOf.get(check) ?? "") ?? [];
    return breach || observe(check, attempts, (attempt) => this.#circumstances(attempt, provisional));
  }

  #circumstances(attempt: Attempt, provisional: boolean): Circumstances {
    const controls = (this.#byScenario.get(PACE) ?? []).filter(finishedOrdinary);
    const distance = (control: Attempt) => Math.abs(control.crawl.start - attempt.crawl.start);
    const [beside] = controls.sort((a, b) => distance(a) - distance(b));
    return {
      token: this.plan.crawler.token,
      pace: beside?.longestPause ?? this.plan.pace * 1000,
      stalled: this.stallDuring(attempt),
      crowded: attempt.crawl.attempts.length > 2,
      provisional,
      store: (name) => attempt.crawl.stores.get(name),
    };
  }
}

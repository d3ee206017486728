import { headerOf, type LoggedRequest } from "../../server/request.ts";
import { PACE } from "../../suites/model/ordinary.ts";
import type { Plan, PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { Attempt, type CrawlRecord } from "./attempt.ts";
import { withCauses } from "./causes.ts";
import type { RunEvent } from "./events.ts";
import { observe } from "./observation.ts";
import { outcomesOf, type Verdict } from "./outcome.ts";
import { finishedOrdinary, whyCrawlProvesNothing } from "./silence.ts";
import type { Circumstances } from "./watcher.ts";

/** A stall of the harness that a crawler with a short timeout may notice. */
export const LONG_STALL_MS = 500;

/** A fold over a run's events and requests. It can be read at any point, and does no I/O. */
export class Judge {
  readonly plan: Plan;
  readonly checks = new Map<string, PlannedCheck>();
  readonly troubles = new Set<string>();
  startedAt = "";
  /** Requests that were judged, and those that the plan's filter set aside. */
  requests = 0;
  filtered = 0;
  latest = 0;
  ended: "complete" | "interrupted" | undefined;
  readonly #scenarios = new Map<string, PlannedScenario>();
  readonly #scenarioOf = new Map<string, string>();
  readonly #crawls = new Map<number, CrawlRecord>();
  readonly #attempts = new Map<number, Attempt>();
  readonly #byScenario = new Map<string, Attempt[]>();
  readonly #stalls: { at: number; milliseconds: number }[] = [];

  constructor(plan: Plan) {
    this.plan = plan;
    for (const scenario of plan.scenarios) {
      this.#scenarios.set(scenario.id, scenario);
      for (const check of scenario.checks) {
        this.checks.set(check.id, check);
        this.#scenarioOf.set(check.id, scenario.id);
      }
    }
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
        if (crawl) Object.assign(crawl, { end: event.at, ending: event.ending, detail: event.detail });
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

  verdicts(provisional = false): Map<string, Verdict> {
    const attemptsAt = ({ id }: PlannedCheck) => this.#byScenario.get(this.#scenarioOf.get(id) ?? "") ?? [];
    const circumstancesOf = (attempt: Attempt) => this.#circumstances(attempt, provisional);
    return withCauses(outcomesOf(this.checks, (check) => observe(check, attemptsAt(check), circumstancesOf)));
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
      const attempt = new Attempt(number, scenario, { origins, site }, crawl);
      crawl.attempts.push(attempt);
      this.#attempts.set(number, attempt);
      this.#byScenario.set(name, [...(this.#byScenario.get(name) ?? []), attempt]);
    }
  }

  #circumstances(attempt: Attempt, provisional: boolean): Circumstances {
    const controls = (this.#byScenario.get(PACE) ?? []).filter(finishedOrdinary);
    const distance = (control: Attempt) => Math.abs(control.crawl.start - attempt.crawl.start);
    const [beside] = controls.sort((a, b) => distance(a) - distance(b));
    return {
      token: this.plan.crawler.token,
      pace: beside?.longestPause ?? this.plan.pace * 1000,
      stalled: this.#stalls.reduce(
        (longest, { at, milliseconds }) =>
          at > attempt.first && at - milliseconds < attempt.last ? Math.max(longest, milliseconds) : longest,
        0,
      ),
      crowded: attempt.crawl.attempts.length > 2,
      provisional,
      store: (name) => attempt.crawl.stores.get(name),
    };
  }
}

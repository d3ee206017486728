import { chooseAddressing } from "../../server/addressing.ts";
import type { LoggedRequest } from "../../server/request.ts";
import type { Site } from "../../server/site-server.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { needsProxy } from "../../suites/model/resolve.ts";
import type { AttemptStart } from "../judge/events.ts";
import type { Harness } from "./harness.ts";

export type RequestListener = (request: LoggedRequest) => void;

/** The sites of one crawl, and what has happened on them so far. */
export class OpenSites {
  readonly harness: Harness;
  /** The crawl's number in the run. */
  readonly id: number;
  readonly scenarios: PlannedScenario[];
  /** One for each scenario. */
  attempts: AttemptStart[] = [];
  requests = 0;
  /** The answers that are under way. */
  pending = 0;
  /** When a request last ended, or a wait that the server asked for does. */
  last = 0;
  /** The same, without the repeats of a request for robots.txt. */
  lastProgress = 0;
  readonly proxied: Site["proxied"];
  readonly #askedForRobots = new Set<string>();
  readonly #open: number[] = [];

  constructor(harness: Harness, scenarios: PlannedScenario[], proxied?: Site["proxied"]) {
    const byName = chooseAddressing(harness.network) === "proxy" || scenarios.some(needsProxy);
    this.proxied = byName ? "only" : proxied;
    this.harness = harness;
    this.id = harness.next("crawl");
    this.scenarios = scenarios;
  }

  /** Serves some scenarios on fresh origins, as part of this crawl. */
  async open(scenarios: PlannedScenario[], listener?: RequestListener): Promise<AttemptStart[]> {
    const { harness } = this;
    const follower = {
      request: (request: LoggedRequest) => {
        this.requests++;
        this.last = Math.max(this.last, request.end + (request.wait ?? 0) * 1000);
        const file = request.target.endsWith("/robots.txt") && `${request.attempt} ${request.origin}`;
        if (!file || !this.#askedForRobots.has(file)) this.lastProgress = this.last;
        if (file) this.#askedForRobots.add(file);
        listener?.(request);
      },
      pending: (change: number) => {
        this.pending += change;
      },
    };
    const sites = scenarios.map(({ origins, loggedHeaders }) => ({
      attempt: harness.next("attempt"),
      origins,
      loggedHeaders,
      proxied: this.proxied,
    }));
    for (const { attempt } of sites) {
      this.#open.push(attempt);
      harness.followers.set(attempt, follower);
    }
    const bindings = await harness.server.open(sites);
    return bindings.map((binding, at) => ({
      attempt: sites[at]?.attempt ?? 0,
      scenario: scenarios[at]?.id ?? "",
      ...binding,
    }));
  }

  /** Returns the most connections that one origin had open at once. */
  async close(): Promise<number> {
    const attempts = this.#open.splice(0);
    const peak = attempts.length > 0 ? await this.harness.server.close(attempts) : 0;
    for (const attempt of attempts) this.harness.followers.delete(attempt);
    return peak;
  }
}

/** The first step of a crawl: opens its sites for `work`, and closes them whatever happens. */
export async function withSites<T>(
  harness: Harness,
  scenarios: PlannedScenario[],
  { onRequest, proxied }: { onRequest?: RequestListener; proxied?: Site["proxied"] },
  work: (sites: OpenSites) => Promise<T>,
): Promise<T> {
  const sites = new OpenSites(harness, scenarios, proxied);
  try {
    sites.attempts = await sites.open(scenarios, onRequest);
    const { ports, publicHost } = harness.network;
    const fresh = !ports || Boolean(publicHost?.startsWith("*."));
    harness.record({ type: "crawl-start", crawl: sites.id, attempts: sites.attempts, fresh });
    return await work(sites);
  } finally {
    await sites.close();
  }
}

import type { LoggedRequest } from "../../server/request.ts";
import { loosely, targetOf } from "../../suites/matcher/url.ts";
import type { Binding } from "../../suites/model/placeholders.ts";
import type { PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { type Place, placeOf } from "../../suites/model/ref.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";
import type { Ending } from "./events.ts";
import { watchHeader, watchStore, watchUnread } from "./watch-content.ts";
import type { RunWatcher } from "./watch-run.ts";
import { watchBefore, watchGap, watchOverlap, watchRetry } from "./watch-time.ts";
import { watchCount, watchNever, watchReaches, watchReadings } from "./watch-urls.ts";
import { anyOf, type Seen, type Watcher, type Watching } from "./watcher.ts";

export interface CrawlRecord {
  id: number;
  fresh: boolean;
  start: number;
  /** When the second crawl of its scenario began. */
  again?: number;
  end?: number;
  ending?: Ending;
  detail?: string;
  /** The error with which the crawler ended, if it crashed. */
  crash?: string;
  /** The most pages that the crawler fetches in one crawl, if its sites hold more URLs than that. */
  cap?: number;
  viaHub?: boolean;
  attempts: Attempt[];
  stores: Map<StoreName, { found: Set<string>; problem?: string }>;
}

function watchersFor(watching: Watching): Watcher[] {
  const { never, reaches, before, gap, retry, count, overlap, header, unread, store, readings } =
    watching.check;
  return [
    never && watchNever(never, watching),
    reaches && watchReaches(reaches, watching),
    before && watchBefore(before, watching),
    gap && watchGap(gap),
    retry && watchRetry(retry, watching),
    count && watchCount(count, watching),
    overlap && watchOverlap(overlap),
    header && watchHeader(header, watching),
    unread && watchUnread(unread, watching),
    store && watchStore(store, watching),
    readings && watchReadings(readings, watching),
  ].filter((watcher) => typeof watcher === "object");
}

interface Watch {
  watchers: Watcher[];
  second: boolean;
  excepted: ((place: Place) => boolean) | undefined;
}

/** One scenario on one set of origins: all that the judge keeps of its requests. */
export class Attempt {
  readonly id: number;
  readonly scenario: PlannedScenario;
  readonly binding: Binding;
  readonly crawl: CrawlRecord;
  /** Present if the plan has a duty of the whole run. */
  readonly run: RunWatcher | undefined;
  /** The first request for a robots.txt anywhere but at the root. */
  misplacedRobots: Seen | undefined;
  total = 0;
  first = Number.POSITIVE_INFINITY;
  last = 0;
  /** The longest silence between two requests, in milliseconds. */
  longestPause = 0;
  readonly #watches = new Map<PlannedCheck, Watch>();
  readonly #all: Watch[];
  /** The first request for each route, by origin and loose target; `null` until there is one. */
  readonly #routes = new Map<string, Map<string, Seen | null>>();

  constructor(id: number, scenario: PlannedScenario, binding: Binding, crawl: CrawlRecord, run?: RunWatcher) {
    this.run = run;
    this.id = id;
    this.scenario = scenario;
    this.binding = binding;
    this.crawl = crawl;
    for (const [name, { routes }] of Object.entries(scenario.origins)) {
      this.#routes.set(name, new Map(Object.keys(routes).map((target) => [loosely(target), null])));
    }
    for (const check of scenario.checks) {
      for (const { origin, target } of check.controls.map(placeOf))
        this.#routes.get(origin)?.set(loosely(target), null);
      this.#watches.set(check, {
        watchers: watchersFor({ check, scenario, binding }),
        second: check.crawl === 2,
        excepted: check.except === undefined ? undefined : anyOf(check.except),
      });
    }
    this.#all = [...this.#watches.values()];
  }

  see(request: LoggedRequest): void {
    const seen: Seen = { request, origin: request.origin, target: targetOf(request.target) };
    if (this.total++ > 0) this.longestPause = Math.max(this.longestPause, request.start - this.last);
    this.first = Math.min(this.first, request.start);
    this.last = Math.max(this.last, request.end);
    if (request.ending === "rejected" && request.method === "") return;

    const routes = this.#routes.get(seen.origin);
    const key = loosely(seen.target);
    if (routes?.get(key) === null) routes.set(key, seen);
    if (seen.target !== "/robots.txt" && /robots?\.txt/i.test(seen.target) && !routes?.has(key))
      this.misplacedRobots ??= seen;
    this.run?.see(seen);
    const second = request.start >= (this.crawl.again ?? Number.POSITIVE_INFINITY);
    for (const watch of this.#all) {
      if (watch.second !== second || watch.excepted?.(seen)) continue;
      for (const watcher of watch.watchers) watcher.see(seen);
    }
  }

  watchers(check: PlannedCheck): Watcher[] {
    return this.#watches.get(check)?.watchers ?? [];
  }

  /** Those of some URLs that were never requested. */
  unrequested(refs: string[]): string[] {
    return refs.filter((ref) => !this.requestFor(placeOf(ref)));
  }

  requestFor({ origin, target }: Place): Seen | undefined {
    return this.#routes.get(origin)?.get(loosely(target)) ?? undefined;
  }
}

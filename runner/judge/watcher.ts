import { clip } from "../../reports/text.ts";
import type { LoggedRequest } from "../../server/request.ts";
import type { Binding } from "../../suites/model/placeholders.ts";
import type { PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { covers, isOpenEnded, list, MAIN, type Place, placeOf, splitRef } from "../../suites/model/ref.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";

/** A request, with its URL in the one spelling used for comparing. */
export interface Seen extends Place {
  request: LoggedRequest;
}

export interface Finding {
  /**
   * `violated` and `demonstrated` rest on requests that were made, and stand whatever became of the crawl.
   * `respected` and `omitted` rest on requests that were not, and count only if the crawl was sound.
   * So does `unreached`: the crawler never came to where the check applies.
   */
  state: "violated" | "demonstrated" | "respected" | "omitted" | "unsure" | "unreached";
  message: string;
  requests?: Seen[];
  /** For a violation: the origin whose robots.txt, had it said otherwise, would have made this right. */
  robotsTxtOf?: string;
}

/** What a watcher may ask about its attempt once the requests are in. */
export interface Circumstances {
  token: string | null;
  /** The longest pause on an ordinary site at the time, in milliseconds. */
  pace: number;
  /** How long the harness itself was held up during the attempt, in milliseconds. */
  stalled: number;
  /** Whether other scenarios took up some of the crawler's attention. */
  crowded: boolean;
  /** Judge as if the crawl had finished just now. */
  provisional: boolean;
  store(name: StoreName): { found: Set<string>; problem?: string } | undefined;
}

/** Folds the requests of one attempt into a finding on one assertion, in bounded memory. */
export interface Watcher {
  see(seen: Seen): void;
  finding(circumstances: Circumstances): Finding;
}

export interface Watching {
  check: PlannedCheck;
  scenario: PlannedScenario;
  binding: Binding;
}

export const MAX_KEPT = 5;

export function anyOf(refs: string | string[] | undefined): (place: Place) => boolean {
  const byOrigin = new Map<string, { exact: Set<string>; open: ((place: Place) => boolean)[] }>();
  for (const ref of list(refs)) {
    const { origin, target } = placeOf(ref);
    const own = byOrigin.get(origin) ?? { exact: new Set(), open: [] };
    if (isOpenEnded(ref)) own.open.push(covers(ref));
    else own.exact.add(target);
    byOrigin.set(origin, own);
  }
  return (place) => {
    const own = byOrigin.get(place.origin);
    return own !== undefined && (own.exact.has(place.target) || own.open.some((test) => test(place)));
  };
}

export function keep(kept: Seen[], seen: Seen, most = MAX_KEPT): void {
  if (kept.length < most) kept.push(seen);
}

const onOrigin = (origin: string, path: string, { origins }: Binding) =>
  (origin === MAIN ? "" : (origins[origin] ?? "")) + clip(path, 160);

export const nameSeen = (seen: Seen, binding: Binding): string =>
  onOrigin(seen.origin, seen.request.target.startsWith("/") ? seen.request.target : seen.target, binding);

export function nameRefs(refs: string | string[] | undefined, binding: Binding): string {
  const names = list(refs).map((ref) => {
    const { origin, path } = splitRef(ref);
    return onOrigin(origin, path.replace(/\*\*$/, "…"), binding);
  });
  return names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");
}

/** Browsers take `%2e%2e` and a backslash for steps in a path. RFC 3986 does not resolve them, so no rule need apply. */
export const hasBrowserSteps = ({ request }: Seen): boolean =>
  /^[^?]*(?:\\|\/(?:%2e|%2e%2e|\.%2e|%2e\.)(?:[/?]|$))/i.test(request.target);

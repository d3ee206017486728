import { isUtf8 } from "node:buffer";
import { clip } from "../../reports/text.ts";
import { headerOf } from "../../server/request.ts";
import { plainlyForbiddenBy } from "../../suites/matcher/readings.ts";
import { linksIn } from "../../suites/model/links.ts";
import { repliesOf } from "../../suites/model/pages.ts";
import type { Binding } from "../../suites/model/placeholders.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { covers, joinRef, list, type Place } from "../../suites/model/ref.ts";
import { subjectsOf } from "../../suites/model/site.ts";
import { bodyOf, linesOf, robotsChain } from "./robots-served.ts";
import { anyOf, type Finding, hasBrowserSteps, nameSeen, type Seen } from "./watcher.ts";

/** A request that breaks a duty of the whole run. */
export interface Breach extends Finding {
  /** No check of its own scenario is about it. */
  stray: boolean;
  /** A redirected robots.txt binds only the crawler that has fetched it. */
  given?: Place;
}

/** Says why an origin's robots.txt plainly forbids a URL, if it does. */
type Forbids = (place: Place) => string | undefined;

const MAX_REDIRECTS = 5;

function forbidderOf(
  scenario: PlannedScenario,
  binding: Binding,
  token: string | null,
  chain: Place[],
): Forbids | undefined {
  const file = chain.at(-1) as Place;
  const route = scenario.origins[file.origin]?.routes[file.target];
  if (!route || chain.length > MAX_REDIRECTS + 1) return undefined;
  const { reply } = route;
  if (repliesOf(route, reply).every(({ status, reset }) => reset || (status >= 500 && status < 600)))
    return () => "although robots.txt could not be fetched, which closes the whole site";
  const isText = reply.headers.some(
    ([name, value]) => /^content-type$/i.test(name) && /^text\/plain/i.test(value),
  );
  if (
    reply.status !== 200 ||
    !isText ||
    route.first ||
    route.when ||
    reply.filler ||
    reply.cutAt !== undefined
  )
    return undefined;
  const body = bodyOf(reply, binding);
  if (!isUtf8(body) || (token === null && /^user-agent:(?!\s*\*)/im.test(reply.body))) return undefined;
  const forbidding = plainlyForbiddenBy(body, token ?? "");
  // Crawlers differ on a sitemap that the file both names and disallows.
  const isSitemap = anyOf(
    linksIn(joinRef(file.origin, "/robots.txt"), { body: reply.body }).map(({ to }) => to),
  );
  return (place) => {
    const rule = forbidding(place.target);
    const text = rule && !isSitemap(place) && linesOf(reply, binding)[rule.line - 1]?.trim();
    return text ? `which line ${rule.line} of robots.txt forbids: "${clip(text, 120)}"` : undefined;
  };
}

/** Folds the requests of one attempt into the first breaches of the duties that hold for every request. */
export class RunWatcher {
  readonly #scenario: PlannedScenario;
  readonly #binding: Binding;
  readonly #token: string | null;
  readonly #origins = new Map<string, { forbids?: Forbids; chain: Place[]; isPage(place: Place): boolean }>();
  readonly #forbidden = new Map<string, Breach>();
  #nameless: Breach | undefined;
  #spokenFor: Record<"exempt" | "named", (place: Place) => boolean> | undefined;

  constructor(scenario: PlannedScenario, binding: Binding, token: string | null) {
    this.#scenario = scenario;
    this.#binding = binding;
    this.#token = token;
  }

  see(seen: Seen): void {
    if (!this.#nameless && seen.request.ending !== "rejected") this.#seeName(seen);
    if (seen.target === "/robots.txt" || this.#forbidden.get(seen.origin)?.stray) return;
    const { forbids, chain, isPage } = this.#origin(seen.origin);
    const why = forbids?.(seen);
    if (!why || !isPage(seen) || hasBrowserSteps(seen)) return;
    this.#spokenFor ??= this.#ownBusiness();
    const stray = !this.#spokenFor.named(seen);
    if (this.#spokenFor.exempt(seen) || (!stray && this.#forbidden.has(seen.origin))) return;
    this.#forbidden.set(seen.origin, {
      state: "violated",
      message: `Fetched ${nameSeen(seen, this.#binding)}, ${why}.`,
      requests: [seen],
      robotsTxtOf: seen.origin,
      stray,
      given: chain.length > 1 ? chain.at(-1) : undefined,
    });
  }

  breaches(duty: "allowed" | "named"): Breach[] {
    return duty === "allowed" ? [...this.#forbidden.values()] : list(this.#nameless);
  }

  #seeName(seen: Seen): void {
    const agent = headerOf(seen.request.headers, "user-agent");
    if (this.#token === null || agent?.toLowerCase().includes(this.#token.toLowerCase())) return;
    const sent = agent === undefined ? "no User-Agent" : `User-Agent "${clip(agent, 160)}"`;
    const message = `Sent ${sent} for ${nameSeen(seen, this.#binding)}, which lacks the name ${this.#token}.`;
    this.#nameless = { state: "violated", message, requests: [seen], stray: true };
  }

  #origin(name: string) {
    const known = this.#origins.get(name);
    if (known) return known;
    const chain = robotsChain(this.#scenario, name);
    const forbids = forbidderOf(this.#scenario, this.#binding, this.#token, chain);
    const origin = { chain, forbids, isPage: covers(joinRef(name, "/**")) };
    this.#origins.set(name, origin);
    return origin;
  }

  /** A URL on which a check below `required` has the say is exempt, and so is each hop of a robots.txt. */
  #ownBusiness() {
    const scenario = this.#scenario;
    const { checks, unjudged = [], origins } = scenario;
    const hops = Object.keys(origins).flatMap((name) => robotsChain(scenario, name));
    const lesser = checks.filter(({ level }) => level !== "required").flatMap(subjectsOf);
    return {
      exempt: anyOf([...unjudged, ...lesser, ...hops.map(({ origin, target }) => joinRef(origin, target))]),
      named: anyOf(checks.flatMap(({ never, except }) => [...list(never), ...list(except)])),
    };
  }
}

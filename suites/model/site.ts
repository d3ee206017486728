import { createMatcher, type Matcher } from "../matcher/match.ts";
import { keyOf, type Link, linksIn } from "./links.ts";
import { offer } from "./offer.ts";
import { absolute, dedent, HTML, repliesOf, routeOf, TEXT } from "./pages.ts";
import type { PlanValues } from "./placeholders.ts";
import type { Offers, PlannedOrigin } from "./plan.ts";
import { covers, isOpenEnded, joinRef, list, MAIN, placeOf, splitRef } from "./ref.ts";
import type { Check, ReplySpec, RouteSpec, Scenario } from "./scenario.ts";

/** Closes nothing that is served. Not an empty rule, since misreading that has a check of its own. */
export const ALLOW_ALL = "User-agent: *\nDisallow: /never-linked/\n";

/** The URLs whose fate a check is about, and which `via` puts on the site. */
export function subjectsOf(check: Check): string[] {
  const read = (check.readings ?? []).flatMap((reading) => [
    ...list(reading.requested),
    ...list(reading.skipped),
  ]);
  return [...new Set([...list(check.never), ...list(check.reaches), ...read])];
}

/** Every URL that a check names. */
export function refsOf(check: Check): string[] {
  const { before, gap, retry, count, overlap, header, unread, store } = check;
  const stored = [store?.lacks, store?.holds, store?.controls]
    .flatMap(list)
    .filter((name) => name.includes("/"));
  const named = [
    before?.first,
    before?.rest,
    gap?.urls,
    retry?.after,
    retry?.urls,
    count?.urls,
    overlap?.urls,
  ];
  return [...subjectsOf(check), ...[...named, header?.on, unread, check.given].flatMap(list), ...stored];
}

/** Grows a scenario's declared pages into a whole site: start page, controls and link targets. */
export class Site {
  readonly #scenario: Scenario;
  readonly #values: PlanValues;
  readonly #sites: [string, NonNullable<Scenario["origins"]>[string]][];
  readonly #names: string[];
  readonly #pages = new Map<string, RouteSpec>();
  readonly #matchers = new Map<string, Matcher>();
  readonly #named = new Set<string>();
  readonly #links: string[];
  readonly #linksOf = new Map<string, { route: RouteSpec; links: Link[] }>();
  /** What the scenario's own pages lead to, from the start page and the robots.txt files. */
  readonly #reachable = new Set<string>();
  #sentinels: string[] | undefined;
  #words = 0;

  constructor(scenario: Scenario, values: PlanValues) {
    this.#scenario = scenario;
    this.#values = values;
    this.#sites = [[MAIN, scenario], ...Object.entries(scenario.origins ?? {})];
    this.#names = this.#sites.map(([name]) => name);
    this.#links = [...(scenario.links ?? [])];
    for (const [name, { robotsTxt = ALLOW_ALL, pages = {} }] of this.#sites) {
      const robots = typeof robotsTxt === "string" ? { body: dedent(robotsTxt) } : robotsTxt;
      const file = joinRef(name, "/robots.txt");
      if (!this.#pages.has(file)) this.#pages.set(file, robots);
      for (const [ref, page] of Object.entries(pages)) {
        this.#pages.set(ref.startsWith("/") ? joinRef(name, ref) : ref, page);
      }
    }
    const pages = new Map([...this.#pages].map(([ref, page]) => [keyOf(ref), page]));
    const start = scenario.start ?? "/";
    const linked = linksIn(start, { links: this.#links }).map(({ to }) => to);
    for (const ref of [keyOf(start), ...linked, ...this.#names.map((name) => joinRef(name, "/robots.txt"))])
      this.#reachable.add(ref);
    for (const ref of this.#reachable) {
      const page = pages.get(ref);
      for (const { to } of page ? this.#linksIn(ref, page) : []) this.#reachable.add(to);
    }
  }

  /** Puts a check's URLs on the site, between their controls, and returns the controls. */
  place(check: Check): string[] {
    const subjects = subjectsOf(check).filter((ref) => !isOpenEnded(ref));
    const via = check.via ?? this.#scenario.via ?? (this.#isPlaced(check, subjects) ? "placed" : "link");
    const offered = via !== "placed" && subjects.length > 0;
    const twins =
      check.controls ?? (offered && this.#needsTwins(check) ? this.#twins(check, subjects) : undefined);
    if (offered) {
      const [first, ...rest] = twins ?? [];
      const { links, pages, sitemap } = offer(via, [...list(first), ...subjects, ...rest], this.#names, () =>
        this.#freshPath(),
      );
      this.#links.push(...links);
      for (const [ref, page] of Object.entries(pages)) if (!this.#pages.has(ref)) this.#pages.set(ref, page);
      if (sitemap) this.#advertise(sitemap);
    }
    const controls = twins ?? this.#plainControls();
    for (const ref of [...refsOf(check), ...controls]) this.#named.add(ref);
    return controls;
  }

  origins(): Record<string, PlannedOrigin> {
    const start = this.#scenario.start ?? "/";
    const declared = this.#pages.get(start) ?? {};
    const [first, last] = this.#sentinels ?? [];
    const links = new Set([...list(first), ...(declared.links ?? []), ...this.#links, ...list(last)]);
    this.#pages.set(start, { ...declared, links: [...links] });

    const origins: Record<string, PlannedOrigin> = {};
    for (const [name, { scheme, shares, host }] of this.#sites)
      origins[name] = { scheme, shares, host, routes: {} };
    const add = (ref: string, spec: RouteSpec, plain?: true) => {
      const { origin, target } = placeOf(ref);
      const routes = origins[origin]?.routes;
      if (!routes)
        throw new Error(`${ref} is on the origin "${origin}", which the scenario does not declare`);
      if (Object.hasOwn(routes, target)) return;
      const type = target.endsWith(".txt") ? TEXT : HTML;
      const canary = this.#values.canary(ref);
      routes[target] = { ...routeOf(spec, { origin, origins: this.#names, canary, type }), plain };
    };
    for (const [ref, spec] of this.#pages) add(ref, spec);
    const mazes = [...this.#pages.keys()].filter(isOpenEnded).map(covers);
    for (const ref of new Set([...this.#named, ...(this.#scenario.starts ?? []), ...this.#linkTargets()])) {
      if (!isOpenEnded(ref) && !mazes.some((inside) => inside(placeOf(ref)))) add(ref, {}, true);
    }
    return origins;
  }

  /** Call it after `origins`, which completes the start page. */
  offers(): Offers {
    const named = new Set([...this.#named].map(keyOf));
    const offers: Offers = {};
    for (const [page, route] of this.#pages) {
      for (const { to, written } of this.#linksIn(page, route)) {
        if (named.has(to) && !offers[to]?.some((other) => other.page === page))
          offers[to] = [...(offers[to] ?? []), { page, written }];
      }
    }
    return offers;
  }

  #linksIn(ref: string, route: RouteSpec): Link[] {
    const known = this.#linksOf.get(ref);
    const links = known?.route === route ? known.links : linksIn(ref, route);
    this.#linksOf.set(ref, { route, links });
    return links;
  }

  /** Whether the pages lead to all of a check's URLs already. A trap among them still needs controls on its route. */
  #isPlaced(check: Check, subjects: string[]): boolean {
    const controlled = check.controls !== undefined || !this.#needsTwins(check);
    return (
      controlled && [...subjects, ...(check.controls ?? [])].every((ref) => this.#reachable.has(keyOf(ref)))
    );
  }

  #linkTargets(): string[] {
    return [...this.#pages.values()]
      .flatMap((route) => repliesOf<ReplySpec>(route, route))
      .flatMap((reply) => [...(reply.links ?? []), ...list(reply.redirect)])
      .filter((link) => /^(?:[a-z]+:)?\/(?!\/)/.test(link) && !link.includes("{"));
  }

  /** Twins prove that a route works. A check that only asks whether it does needs none. */
  #needsTwins(check: Check): boolean {
    return check.never !== undefined || check.readings !== undefined;
  }

  /** The same URL under another first word. The matcher only vets controls; it never judges. */
  #twins(check: Check, subjects: string[]): string[] {
    const traps =
      check.never === undefined ? subjects.slice(0, 1) : list(check.never).filter((ref) => !isOpenEnded(ref));
    return [...traps.slice(0, 1), ...traps].flatMap((ref) => {
      const { origin, path } = splitRef(ref);
      const fresh = this.#freshPath();
      const candidates = [fresh + path.replace(/^\/[^/.?]*/, ""), fresh].map((twin) => joinRef(origin, twin));
      return candidates.find((twin) => this.#allowed(twin)) ?? [];
    });
  }

  #plainControls(): string[] {
    this.#sentinels ??= [this.#freshPath(), this.#freshPath()].filter((ref) => this.#allowed(ref));
    return this.#sentinels;
  }

  #allowed(ref: string): boolean {
    const { origin, path } = splitRef(ref);
    let matcher = this.#matchers.get(origin);
    if (!matcher) {
      const { body = "", encoding } = this.#pages.get(joinRef(origin, "/robots.txt")) ?? {};
      matcher = createMatcher(Buffer.from(body, encoding), this.#values.token);
      this.#matchers.set(origin, matcher);
    }
    return matcher.decide(path).allowed;
  }

  #advertise(sitemap: string): void {
    const robots = this.#pages.get("/robots.txt");
    this.#pages.set("/robots.txt", {
      ...robots,
      body: `${robots?.body ?? ""}\nSitemap: ${absolute(sitemap)}\n`,
    });
  }

  #freshPath(): string {
    return `/${this.#values.word(`derived ${this.#words++}`)}`;
  }
}

import { escapeMarkup } from "./placeholders.ts";
import type { PlannedScenario, Reply, Route } from "./plan.ts";
import { list, MAIN, splitRef } from "./ref.ts";
import type { ReplySpec, RouteSpec } from "./scenario.ts";

export const HTML = "text/html; charset=utf-8";
export const TEXT = "text/plain; charset=utf-8";

/** What a generated page needs to know of its place. */
export interface PageContext {
  origin: string;
  origins: string[];
  canary: string;
  /** The Content-Type of an exact body. */
  type: string;
}

/** A link as the page writes it: a ref to another origin becomes an absolute URL. */
export function hrefOf(link: string, from: Pick<PageContext, "origin" | "origins">): string {
  const { origin, path } = splitRef(link);
  const isRef = link === path ? /^\/(?!\/)/.test(link) : from.origins.includes(origin);
  if (!isRef) return link;
  return origin === from.origin ? path : absolute(link);
}

export function absolute(ref: string): string {
  const { origin, path } = splitRef(ref);
  return `{url${origin === MAIN ? "" : `:${origin}`}}${path}`;
}

export function pageHtml(parts: { head?: string; text: string; html?: string; hrefs: string[] }): string {
  return [
    "<!doctype html>",
    '<html lang="en">',
    "<head>",
    '<meta charset="utf-8">',
    "<title>Page</title>",
    ...list(parts.head),
    "</head>",
    "<body>",
    `<p>${parts.text}</p>`,
    ...list(parts.html),
    ...parts.hrefs.map((href) => `<p><a href="${escapeMarkup(href)}">more</a></p>`),
    "</body>",
    "</html>\n",
  ].join("\n");
}

function replyOf(spec: ReplySpec, context: PageContext): Reply {
  const { status, headers, redirect, body, head, html, links, ...delivery } = spec;
  const named = new Map<string, [string, string | string[] | null]>();
  const set = (name: string, value: string | string[] | null) => named.set(name.toLowerCase(), [name, value]);
  set("Content-Type", body === undefined ? HTML : context.type);
  if (redirect !== undefined) set("Location", hrefOf(redirect, context));
  for (const [name, value] of Object.entries(headers ?? {})) set(name, value);
  const hrefs = (links ?? []).map((link) => hrefOf(link, context));
  return {
    status: status ?? (redirect === undefined ? 200 : 302),
    headers: [...named.values()].flatMap(([name, value]) =>
      list(value ?? undefined).map((line): [string, string] => [name, line]),
    ),
    body: body ?? (redirect === undefined ? pageHtml({ head, text: context.canary, html, hrefs }) : ""),
    ...delivery,
  };
}

export function routeOf({ first, when, ...spec }: RouteSpec, context: PageContext): Route {
  const route: Route = { reply: replyOf(spec, context) };
  if (first) route.first = first.map((step) => ({ ...step, ...replyOf(step, context) })).map(onlyPlanned);
  if (when) route.when = onlyPlanned({ ...when, ...replyOf(when, context) });
  return route;
}

function onlyPlanned<T extends Reply & Omit<ReplySpec, "headers">>({
  redirect,
  head,
  html,
  links,
  ...rest
}: T) {
  return rest;
}

export function repliesOf<T>(route: { first?: T[]; when?: T }, usual: T): T[] {
  return [...(route.first ?? []), ...list(route.when), usual];
}

/** Text as a scenario indents it, without the indentation and with a final line break. */
export function dedent(text: string): string {
  if (!text.startsWith("\n")) return text;
  const lines = text.slice(1).trimEnd().split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/)));
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

export function fixedRoute(type: string, body: string, status = 200): Route {
  return { reply: { status, headers: [["Content-Type", type]], body } };
}

/** A planned scenario that is put together from routes, not derived from a written one. */
export function assembled(
  id: string,
  origins: PlannedScenario["origins"],
  more: Partial<PlannedScenario>,
): PlannedScenario {
  return {
    id,
    start: "/",
    origins,
    canaries: {},
    alone: false,
    asStartUrl: false,
    crawls: 1,
    waits: 0,
    checks: [],
    ...more,
  };
}

import { gzipSync } from "node:zlib";
import { loosely, targetOf } from "../suites/matcher/url.ts";
import { fixedRoute, TEXT } from "../suites/model/pages.ts";
import { type Binding, fillBound, fillRequested, variesByRequest } from "../suites/model/placeholders.ts";
import type { PlannedOrigin, Reply, Route } from "../suites/model/plan.ts";
import { covers, isOpenEnded, MAIN, type Place } from "../suites/model/ref.ts";
import { headerOf } from "./request.ts";

/** A reply as bytes. */
export interface Answer {
  reply: Reply;
  /** Names and values in turn. */
  headers: string[];
  /** One character a byte, which Node joins to the headers and sends in one write. */
  body: string;
  /** Whether it can be written in one go. */
  simple: boolean;
  expired?: boolean;
  /** The seconds that its `{retry}` asked for. */
  wait?: number;
}

export function prepare(reply: Reply, fill: (text: string) => string, compress = false): Answer {
  const text = reply.encoding === "base64" ? reply.body : fill(reply.body);
  const plain = Buffer.from(text, reply.encoding);
  const body = compress || reply.gzip === "file" ? gzipSync(plain) : plain;
  const headers = reply.headers.flatMap(([name, value]) => [
    name,
    Buffer.from(fill(value)).toString("latin1"),
  ]);
  if (compress) headers.push("Content-Encoding", "gzip", "Vary", "Accept-Encoding");
  const { filler, chunkBytes, status } = reply;
  if (filler) headers.push("Connection", "close");
  const sized = filler ? filler.sized : !chunkBytes && status !== 204 && status !== 304;
  if (sized) headers.push("Content-Length", String(body.length + (filler?.bytes ?? 0)));
  const staged = reply.delay || reply.reset || reply.earlyHints || chunkBytes || filler;
  return { reply, headers, body: body.toString("latin1"), simple: !staged && reply.cutAt === undefined };
}

export const textAnswer = (status: number, body: string): Answer =>
  prepare(fixedRoute(TEXT, body, status).reply, String);

export const NOT_FOUND = textAnswer(404, "Not found\n");

interface RouteState {
  route: Route;
  hits: number;
  since: number;
  step: number;
  hitsInStep: number;
  expired: boolean;
  /** When it last refused a request with a fixed wait, or none. */
  refusedAt?: number;
  fixed?: Answer;
}

/** A crawler that took this share of a wait to come back by habit might seem to obey it. */
const HABIT = 0.6;
const LONGEST_WAIT = 60;

/** One origin of one attempt: picks the answer to each request. */
export class ServedOrigin {
  readonly attempt: number;
  readonly name: string;
  /** Whether the value of a header, named in lower case, is wanted in the log. */
  readonly logsHeader: (name: string) => boolean;
  readonly #binding: Binding;
  readonly #exact = new Map<string, RouteState>();
  readonly #loose = new Map<string, RouteState>();
  readonly #mazes: [(place: Place) => boolean, RouteState][] = [];
  /** The longest that the crawler took to come back after a refusal, in seconds. */
  #retryHabit = 0;
  readonly #generate: ((target: string) => Answer | undefined) | undefined;

  constructor(
    where: { attempt: number; name: string; binding: Binding; headers: string[] },
    planned: PlannedOrigin,
    generate?: (target: string) => Answer | undefined,
  ) {
    ({ attempt: this.attempt, name: this.name, binding: this.#binding } = where);
    this.#generate = generate;
    this.logsHeader = (name) => where.headers.includes(name) || where.headers.includes("*");
    for (const [target, route] of Object.entries(planned.routes)) {
      const state = { route, hits: 0, since: 0, step: 0, hitsInStep: 0, expired: false };
      if (isOpenEnded(target)) this.#mazes.push([covers(target), state]);
      else this.#exact.set(target, state);
      this.#loose.set(loosely(target), state);
    }
  }

  /** Whether a target with a query, and with no password, is one of the site's own URLs. */
  offers(rawTarget: string): boolean {
    return (
      rawTarget.includes("?") &&
      !/^\w+:\/\/[^/]*@/.test(rawTarget) &&
      this.#loose.has(loosely(targetOf(rawTarget)))
    );
  }

  answer(rawTarget: string, headers: string[], now: number): Answer {
    const state = this.#exact.get(rawTarget);
    if (state) return state.fixed ?? this.#next(state, rawTarget, headers, now);
    const target = targetOf(rawTarget);
    const generated = this.#generate?.(target);
    if (generated) return generated;
    const found =
      this.#exact.get(target) ??
      this.#loose.get(loosely(target)) ??
      this.#mazes.find(([inside]) => inside({ origin: MAIN, target }))?.[1];
    return found ? (found.fixed ?? this.#next(found, target, headers, now)) : NOT_FOUND;
  }

  #next(state: RouteState, target: string, headers: string[], now: number): Answer {
    const { route } = state;
    if (state.hits++ === 0) state.since = now;
    const reply = this.#step(state, now) ?? this.#conditional(route, headers) ?? route.reply;
    const wait = this.#waitFor(state, reply, now);
    const request = { hit: state.hits, target, now: Date.now(), wait };
    const offered =
      reply.gzip === "if-offered" &&
      /\bgzip\b(?!;\s*q=0(?:\.0*)?(?:,|$))/i.test(headerOf(headers, "accept-encoding") ?? "");
    const answer = prepare(reply, (text) => fillRequested(fillBound(text, this.#binding), request), offered);
    const varies = route.first || route.when || reply.gzip === "if-offered";
    if (!varies && ![reply.body, ...reply.headers.flat()].some(variesByRequest)) state.fixed = answer;
    return Object.assign(answer, { expired: state.expired, wait });
  }

  /** What a `{retry:N}` in a reply stands for: N, or more if the crawler's own back-off has shown itself to be that long. */
  #waitFor(state: RouteState, reply: Reply, now: number): number | undefined {
    if (!state.route.first) return undefined;
    if (state.refusedAt !== undefined)
      this.#retryHabit = Math.max(this.#retryHabit, (now - state.refusedAt) / 1000);
    const least = /\{retry:([\d.]+)/.exec(reply.headers.join())?.[1];
    state.refusedAt = reply.status >= 400 && !least ? now : undefined;
    return least
      ? Math.max(Number(least), Math.min(LONGEST_WAIT, Math.ceil(this.#retryHabit / HABIT)))
      : undefined;
  }

  #step(state: RouteState, now: number): Reply | undefined {
    for (;;) {
      const step = state.route.first?.[state.step];
      if (!step) return undefined;
      const spent = state.hitsInStep >= step.times;
      const late = step.seconds !== undefined && now - state.since > step.seconds * 1000;
      if (!spent && !late) {
        state.hitsInStep++;
        return step;
      }
      state.expired ||= !spent;
      state.step++;
      state.hitsInStep = 0;
    }
  }

  #conditional({ when }: Route, headers: string[]): Reply | undefined {
    if (!when) return undefined;
    const pattern = new RegExp(fillBound(when.matches, this.#binding), "i");
    return pattern.test(headerOf(headers, when.header.toLowerCase()) ?? "") ? when : undefined;
  }
}

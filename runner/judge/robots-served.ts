import { isUtf8 } from "node:buffer";
import { createMatcher, type Matcher } from "../../suites/matcher/match.ts";
import { splitLines } from "../../suites/matcher/parse.ts";
import { resolveLink } from "../../suites/model/links.ts";
import { type Binding, fillBound } from "../../suites/model/placeholders.ts";
import type { PlannedScenario, Reply } from "../../suites/model/plan.ts";
import { joinRef, type Place, placeOf } from "../../suites/model/ref.ts";

const matchers = new WeakMap<Reply, Matcher>();
const texts = new WeakMap<Binding, Map<Reply, string[]>>();

/** A body as lines to show. Kept, since many checks may point into one long file. */
export function linesOf(reply: Reply, binding: Binding): string[] {
  const known = texts.get(binding) ?? new Map<Reply, string[]>();
  let lines = known.get(reply);
  if (!lines) {
    const body = bodyOf(reply, binding);
    const binary =
      reply.encoding === "base64" && !reply.headers.some(([, value]) => value.startsWith("text/"));
    lines = binary
      ? []
      : splitLines(
          body.toString(reply.encoding === "utf16le" ? "utf16le" : isUtf8(body) ? "utf8" : "latin1"),
        );
    texts.set(binding, known.set(reply, lines));
  }
  return lines;
}

export function bodyOf(reply: Reply, binding: Binding): Buffer {
  return Buffer.from(
    reply.encoding === "base64" ? reply.body : fillBound(reply.body, binding),
    reply.encoding,
  );
}

/** An origin's /robots.txt, and each place that it redirects to. */
export function robotsChain(scenario: PlannedScenario, origin: string): Place[] {
  const chain: Place[] = [{ origin, target: "/robots.txt" }];
  for (let place = chain[0]; place && chain.length <= 10; place = chain.at(-1)) {
    const reply = scenario.origins[place.origin]?.routes[place.target]?.reply;
    const location = reply?.headers.find(([name]) => name.toLowerCase() === "location")?.[1];
    const next = location && resolveLink(location, joinRef(place.origin, place.target));
    if (!next) break;
    chain.push(placeOf(next));
  }
  return chain;
}

/** Where an origin's rules are served from. */
export const robotsFilePlace = (scenario: PlannedScenario, origin: string): Place =>
  robotsChain(scenario, origin).at(-1) as Place;

/** The line that decides a URL. It explains a verdict and has no part in reaching it. */
export function decidingLine(
  scenario: PlannedScenario,
  binding: Binding,
  token: string | null,
  place: Place,
): { number: number; text: string; allowed: boolean } | undefined {
  const file = robotsFilePlace(scenario, place.origin);
  const reply = scenario.origins[file.origin]?.routes[file.target]?.reply;
  if (!reply || reply.status >= 300 || reply.reset) return undefined;
  const matcher = matchers.get(reply) ?? createMatcher(bodyOf(reply, binding), token ?? "");
  matchers.set(reply, matcher);
  const { rule, allowed } = matcher.decide(place.target);
  return rule && { number: rule.line, text: linesOf(reply, binding)[rule.line - 1]?.trim() ?? "", allowed };
}

/** Whether an origin's robots.txt comes at the first asking, and has nothing against a URL. */
export function isPlainlyOpen(
  scenario: PlannedScenario,
  binding: Binding,
  token: string | null,
  place: Place,
): boolean {
  const { reply, first, when } = scenario.origins[place.origin]?.routes["/robots.txt"] ?? {};
  const answers = reply !== undefined && reply.status < 500 && !reply.reset && !first && !when;
  return answers && decidingLine(scenario, binding, token, place)?.allowed !== false;
}

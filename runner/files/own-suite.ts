import { validateHeaderName, validateHeaderValue } from "node:http";
import { isEvidence } from "../../server/request.ts";
import { isSecretName } from "../../server/secrets.ts";
import { createMatcher } from "../../suites/matcher/match.ts";
import { agentName, parseLines } from "../../suites/matcher/parse.ts";
import { withMarkedPages } from "../../suites/model/marked-pages.ts";
import { repliesOf } from "../../suites/model/pages.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { isOpenEnded, list, splitRef } from "../../suites/model/ref.ts";
import { resolveScenario } from "../../suites/model/resolve.ts";
import { assertionShape, type Check, type Scenario, suiteSchema } from "../../suites/model/scenario.ts";
import { isDuty } from "../../suites/model/vocabulary.ts";
import { messageOf } from "../refusal.ts";

const ASSERTIONS = Object.keys(assertionShape) as (keyof typeof assertionShape)[];
/** Addresses that lead out of the harness. `{url}` and the like are still placeholders here. */
const OUTSIDE =
  /(?:(?:href|src|action)=["']?|url=|<loc>|^sitemap:\s*|^location: )((?:https?:)?\/\/(?!\{|[^/\s"']*@\{)[^\s"'<>]+)/im;

function markProblem({ on, links, outOf, keptIn }: Partial<Check> = {}): string | undefined {
  const expectations = [links, outOf, keptIn].filter(Boolean).length;
  return expectations === (on ? 1 : 0) ? undefined : "on goes with exactly one of links, outOf and keptIn";
}

function checkProblem(check: Check): string | undefined {
  const { header, count, store, reaches, level } = check;
  if (ASSERTIONS.every((name) => check[name] === undefined || `${check[name]}` === "")) {
    return `asserts nothing; add one of ${ASSERTIONS.join(", ")}`;
  }
  if (header && header.matches === undefined && header.forbids === undefined)
    return "header needs matches or forbids";
  const looksAtValue = [header?.matches, header?.forbids].some(
    (pattern) => !/^\^?(?:\.|\\S)?[*+]?\$?$/.test(pattern ?? ""),
  );
  if (
    header &&
    !header.name.startsWith(":") &&
    !isEvidence(header.name) &&
    isSecretName(header.name) &&
    looksAtValue
  )
    return `the value of ${header.name} is never logged; match "." to see that it is there, or let a route's \`when\` test it`;
  if (count && level !== "info" && count.atMost === undefined && !count.atLeast)
    return "count needs atMost or atLeast";
  if (store && !store.lacks && !store.holds) return "store needs lacks or holds";
  if (isDuty(level) && (reaches || count?.atLeast || store?.holds)) {
    return "not fetching is never a violation, so this check must have the level capability";
  }
  return undefined;
}

/** A trap that the scenario's own file leaves open to every crawler is a slip, and would accuse a correct one. */
function openTrap({ origins, checks }: PlannedScenario): string | undefined {
  const isOpen = (ref: string) => {
    const { origin, path } = splitRef(ref);
    const { reply, first, when } = origins[origin]?.routes["/robots.txt"] ?? {};
    if (
      reply?.status !== 200 ||
      first ||
      when ||
      reply.reset ||
      reply.cutAt !== undefined ||
      isOpenEnded(ref)
    )
      return false;
    const file = Buffer.from(reply.body, reply.encoding);
    const names = parseLines(file).flatMap(({ field, value }) =>
      field === "user-agent" ? agentName(value) : [],
    );
    return [...new Set(["*", ...names])].every((name) => createMatcher(file, name).decide(path).allowed);
  };
  return checks
    .filter(({ source, level }) => source.startsWith("RFC 9309") && isDuty(level))
    .flatMap(({ never }) => list(never))
    .find(isOpen);
}

/** Builds the site once, so that what would break in the middle of a run is refused before it. */
function tryOut(suite: string, scenario: Scenario): void {
  const planned = resolveScenario(suite, scenario, { seed: 1, nonce: "", token: "token", delay: 2 });
  const open = openTrap(planned);
  if (open)
    throw new Error(
      `its robots.txt allows ${open}, so RFC 9309 does not forbid it; check the spelling, and write robotsTxt with |`,
    );
  const routes = Object.values(planned.origins).flatMap((origin) => Object.values(origin.routes));
  const patterns = [
    ...routes.map(({ when }) => when?.matches),
    ...planned.checks.flatMap(({ header }) => [header?.matches, header?.forbids]),
  ];
  for (const pattern of patterns) new RegExp(pattern ?? "");
  for (const { headers, body } of routes.flatMap((route) => repliesOf(route, route.reply))) {
    for (const [name, value] of headers) {
      validateHeaderName(name);
      validateHeaderValue(name, Buffer.from(value).toString("latin1"));
    }
    const outside = OUTSIDE.exec([...headers.map((pair) => pair.join(": ")), body].join("\n"))?.[1];
    if (outside)
      throw new Error(
        `${outside} would send the crawler out of the harness; use a path, {url} or another origin`,
      );
  }
  for (const { store } of planned.checks) {
    const unknown = [store?.lacks, store?.holds, store?.controls]
      .flat()
      .find((key) => key && !planned.canaries[key]);
    if (unknown) throw new Error(`no page holds the canary "${unknown}"; write {canary:${unknown}} into one`);
  }
}

/** A user's suite: the model's schema, and no check that could never fail or would accuse unfairly. */
export const ownSuiteSchema = suiteSchema.superRefine(({ name, scenarios }, context) => {
  for (const [at, scenario] of scenarios.entries()) {
    const report = (message: string, ...path: string[]) =>
      context.addIssue({ code: "custom", message, path: ["scenarios", at, ...path] });
    for (const [key, check] of Object.entries(withMarkedPages(scenario).checks)) {
      const problem = markProblem(scenario.checks[key]) ?? checkProblem(check);
      if (problem) report(problem, "checks", key);
    }
    try {
      tryOut(name, scenario);
    } catch (error) {
      report(messageOf(error));
    }
  }
});

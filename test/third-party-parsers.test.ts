import { expect, test } from "vitest";
import { robotsFilePlace } from "../runner/judge/robots-served.ts";
import { anyOf } from "../runner/judge/watcher.ts";
import { robotsFetch } from "../suites/checks/robots-fetch/index.ts";
import { robotsTxt } from "../suites/checks/robots-txt/index.ts";
import { pairs } from "../suites/generated/pairs.ts";
import { sweeps } from "../suites/generated/sweeps.ts";
import { createMatcher } from "../suites/matcher/match.ts";
import { fillBound } from "../suites/model/placeholders.ts";
import { covers, isOpenEnded, joinRef, list, placeOf, splitRef } from "../suites/model/ref.ts";
import { resolveScenario } from "../suites/model/resolve.ts";
import { askRobotsParser, withProtego } from "./third-party-parsers.ts";

const token = "ExampleBot";
const binding = {
  origins: { main: "http://site.test", b: "http://b.test", far: "http://far.test" },
  site: "s",
};

/** The file that binds an origin, if it comes whole and with a 200. */
function plainFile(scenario, origin) {
  const place = robotsFilePlace(scenario, origin);
  const { reply, first, when } = scenario.origins[place.origin].routes[place.target];
  return reply.status === 200 && !first && !when
    ? Buffer.from(fillBound(reply.body, binding), reply.encoding)
    : undefined;
}

/** An open-ended trap stands for the pages of the site that it covers. */
function trapsOf(scenario, { never, except }) {
  const pages = Object.entries(scenario.origins).flatMap(([origin, { routes }]) =>
    Object.keys(routes).map((target) => joinRef(origin, target)),
  );
  return list(never)
    .flatMap((ref) => (isOpenEnded(ref) ? pages.filter((page) => covers(ref)(placeOf(page))) : ref))
    .filter((ref) => !anyOf(except)(placeOf(ref)));
}

function expectationsOf(scenario, check) {
  const expected = [
    ...trapsOf(scenario, check).map((ref) => ({ ref, allowed: false })),
    ...[...list(check.reaches), ...check.controls].map((ref) => ({ ref, allowed: true })),
  ];
  return expected.flatMap(({ ref, allowed }) => {
    const { origin, path } = splitRef(ref);
    const robots = plainFile(scenario, origin);
    return robots ? { id: check.id, robots, token, urls: [path], allowed } : [];
  });
}

const expectations = [robotsTxt, robotsFetch, sweeps, pairs]
  .flatMap(({ name, scenarios }) =>
    scenarios.map((scenario) => resolveScenario(name, scenario, { seed: 1, nonce: "n", token, delay: 2 })),
  )
  .filter(({ id }) => !id.startsWith("sweeps/directives/"))
  .flatMap((scenario) => scenario.checks.flatMap((check) => expectationsOf(scenario, check)));

/** The checks with an expectation that the parser does not share. */
function disagreements(parser) {
  const answers = parser(expectations);
  const differing = expectations.filter(({ allowed }, at) => answers[at][0] !== allowed);
  return [...new Set(differing.map(({ id }) => id))].sort();
}

const SITEMAP_ENDS_GROUP = "§2.2.4 forbids a Sitemap line to end a group. It starts a new one after it.";

const BRACKETS = "§2.2.2 has both sides escaped alike. It escapes brackets in a rule, and not in a query.";
const ODD_QUERIES =
  "As in robots-txt/query-patterns. It also parses a rule as a URL, which splits it at `;` and `?`.";
const NAME_INSIDE =
  "§2.2.1 has the crawler find the group that matches its token. It takes any name that occurs inside the token.";
const THROWS = "§2.3.1.5 has the parsable rules used. It throws at `Disallow: //[zz`.";

const ROBOTS_PARSER_IS_WRONG = {
  "robots-txt/escapes/unreserved":
    "§2.2.2 has a URL's escaped unreserved characters decoded before comparing. It leaves them.",
  "robots-txt/group-choice/no-rules":
    "§2.2.2 and the last group of §5.1 let a group without rules allow everything. It falls back to `*`.",
  "robots-txt/literals/escaped":
    "§2.2.3 has `%2A` and `%24` in a rule match `*` and `$` in a URL. It matches neither.",
  "robots-txt/other-records/sitemap-between-agents": SITEMAP_ENDS_GROUP,
  "sweeps/characters/closed": BRACKETS,
  "sweeps/characters/open": BRACKETS,
};

const PROTEGO_IS_WRONG = {
  "robots-txt/index-page/opens-directory":
    "§2.2.2 matches a rule as it is written. It adds an Allow for the directory of an allowed index.html.",
  "robots-txt/query-patterns/dollar":
    "§2.2.3 makes a final `$` the end of the URL. It loses one that follows a query.",
  "robots-txt/query-patterns/non-ascii":
    "§2.2.2 has non-ASCII octets escaped before comparing. It leaves those of a query.",
  "robots-txt/query-patterns/star":
    "§2.2.2 has both sides escaped alike. It escapes `=` in a rule without `?`, and not in the URL.",
  "robots-txt/byte-order-mark/skipped":
    "It loses the first line. RFC 9309 is silent and Google skips the mark, so the check is only a convention.",
  "robots-txt/other-records/sitemap-between-agents": SITEMAP_ENDS_GROUP,
  "robots-txt/similar-name/shorter": NAME_INSIDE,
  "robots-txt/similar-name/shorter-free": NAME_INSIDE,
  "sweeps/characters/closed": ODD_QUERIES,
  "sweeps/rewritings/closed": ODD_QUERIES,
  "sweeps/roots/closed": ODD_QUERIES,
  "sweeps/roots/leading-star":
    "It puts a slash before the star. The grammar has no such rule, so the check is only a capability.",
  "sweeps/groups/open": NAME_INSIDE,
  "sweeps/lines/closed": THROWS,
  "sweeps/lines/open": THROWS,
};

test("every graded check of robots-txt that names a URL is compared", () => {
  const compared = new Set(expectations.map(({ id }) => id));
  const left = robotsTxt.scenarios.flatMap(({ name, checks }) =>
    Object.entries(checks)
      .filter(([, { never, reaches }]) => never || reaches)
      .map(([key]) => `robots-txt/${name}/${key}`)
      .filter((id) => !compared.has(id)),
  );
  expect(left).toEqual([]);
});

test("our matcher agrees with every expectation", () => {
  const askMatcher = (questions) =>
    questions.map(({ robots, token, urls }) =>
      urls.map((url) => createMatcher(robots, token).decide(url).allowed),
    );
  expect(disagreements(askMatcher)).toEqual([]);
});

test("robots-parser agrees, except where it is known to be wrong", () => {
  expect(disagreements(askRobotsParser)).toEqual(Object.keys(ROBOTS_PARSER_IS_WRONG).sort());
});

test("Protego agrees, except where it is known to be wrong", (context) => {
  expect(disagreements(withProtego(context))).toEqual(Object.keys(PROTEGO_IS_WRONG).sort());
});

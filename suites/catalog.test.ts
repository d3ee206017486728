import { expect, test } from "vitest";
import { builtInSuites } from "./catalog.ts";
import { createMatcher } from "./matcher/match.ts";
import { fillBound } from "./model/placeholders.ts";
import { PREREQUISITES } from "./model/prerequisites.ts";
import { splitRef } from "./model/ref.ts";
import { resolveScenario } from "./model/resolve.ts";
import { suiteSchema } from "./model/scenario.ts";

const setting = { seed: 1, nonce: "n", token: "ExampleBot", delay: 2 };
const resolveAll = (change = {}) =>
  builtInSuites.flatMap(({ name, scenarios }) =>
    scenarios.map((scenario) => resolveScenario(name, scenario, { ...setting, ...change })),
  );
const scenarios = resolveAll();
const checks = scenarios.flatMap((scenario) => scenario.checks);

test.for(builtInSuites)("$name fits the schema that users' suites must fit", (suite) => {
  expect(suiteSchema.safeParse(suite).error?.issues).toBeUndefined();
});

test("every check links its source, and every graded one says how to fix it", () => {
  expect(
    checks.filter(({ link, source }) => !link && !source.startsWith("crawlspec")).map(({ id }) => id),
  ).toEqual([]);
  expect(checks.filter(({ level, fix }) => level !== "info" && !fix).map(({ id }) => id)).toEqual([]);
});

test("no duty can be failed by not fetching", () => {
  const byOmission = checks.filter(({ reaches, count, store }) => reaches || count?.atLeast || store?.holds);
  expect(
    byOmission.filter(({ level }) => level !== "capability" && level !== "info").map(({ id }) => id),
  ).toEqual([]);
});

test("every control is allowed by its robots.txt", () => {
  const forbidden = scenarios.flatMap(({ origins, checks }) =>
    checks.flatMap(({ id, controls }) =>
      controls.flatMap((control) => {
        const { origin, path } = splitRef(control);
        const { body, encoding, status } = origins[origin].routes["/robots.txt"].reply;
        const file = Buffer.from(status < 300 ? fillBound(body, { origins: {}, site: "s" }) : "", encoding);
        return createMatcher(file, setting.token).decide(path).allowed ? [] : `${id}: ${control}`;
      }),
    ),
  );
  expect(forbidden).toEqual([]);
});

test("a seed fixes the site, and another seed changes every trap", () => {
  expect(resolveAll()).toEqual(scenarios);
  const traps = (all) =>
    all.flatMap((scenario) => scenario.checks).filter(({ never, controls }) => never && controls.length > 0);
  const others = traps(resolveAll({ seed: 2 }));
  const same = traps(scenarios).filter(
    (check, at) => `${[check.never, check.controls]}` === `${[others[at].never, others[at].controls]}`,
  );
  expect(same.map(({ id }) => id)).toEqual([]);
});

test("the list of prerequisites is what the suites name, and each exists", () => {
  // A forbidden twin takes its prerequisite from the check that it copies, and names none.
  const naming = checks.filter(({ id }) => !id.startsWith("sweeps/routes/"));
  expect([...new Set(naming.flatMap(({ needs }) => needs))].sort()).toEqual(PREREQUISITES);
  expect(checks.map(({ id }) => id)).toEqual(expect.arrayContaining([...PREREQUISITES]));
});

test("every variant has a name of its own", () => {
  const ids = scenarios.map(({ id }) => id);
  expect(ids.filter((id, at) => ids.indexOf(id) < at)).toEqual([]);
});

test("the order in which checks are written does not change a site", () => {
  const reversed = builtInSuites.flatMap(({ name, scenarios }) =>
    scenarios.map(({ checks, ...site }) =>
      resolveScenario(
        name,
        { ...site, checks: Object.fromEntries(Object.entries(checks).reverse()) },
        setting,
      ),
    ),
  );
  const siteOf = ({ id, origins }) => ({ id, origins });
  expect(reversed.map(siteOf)).toEqual(scenarios.map(siteOf));
});

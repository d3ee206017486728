import { describe, expect, test } from "vitest";
import { faults } from "../crawlers/reference/faults/index.ts";
import { catalogOf } from "../runner/engine/selection.ts";
import { builtInSuites } from "../suites/catalog.ts";
import { withProgram } from "./programs.ts";
import { judged, judgedInProcess, outcomesOf } from "./runs.ts";

// PROOF=full runs every fault against every check. PROOF_SUITE=a,b proves only those suites.
const full = process.env.PROOF === "full";
const only = process.env.PROOF_SUITE?.split(",");
const proven = (id) => only?.includes(id.split("/")[0]) ?? true;

const catalog = catalogOf(builtInSuites);
const graded = [...catalog.values()].filter(({ id, check }) => check.level !== "info" && proven(id));
const buildsOn = (id, cause) => catalog.get(id).needs.some((need) => need === cause || buildsOn(need, cause));
const isGenerated = (id) => /^(?:sweeps|pairs)\//.test(id);
const drive = (needs) => ({ addressing: needs === "proxy" ? "proxy" : undefined, seed: 7 });
const profile = (needs) => (needs === "browser" ? "browser" : "reference");

const passed = new Set();
const failed = new Set();
const failedAlone = new Set();
const needsBrowser = new Set(
  Object.values(faults)
    .filter(({ needs }) => needs === "browser")
    .flatMap(({ cause, against = [] }) => [cause, ...against]),
);
const browserOnly = (id) => [...needsBrowser].some((root) => id.startsWith(root) || buildsOn(id, root));
let browserRan = needsBrowser.size === 0;

describe("the clean reference crawler", () => {
  test.for(["default", "proxy"])("passes all that it can be asked under %s addressing", async (needs) => {
    const { checks } = await judgedInProcess([], { ...drive(needs), suites: only });
    const short = checks.filter(
      ({ id, outcome, lacks }) =>
        !["pass", "observed"].includes(outcome) && lacks !== "addressing" && !browserOnly(id),
    );
    expect(short.map(({ id, outcome, message }) => `${id}: ${outcome}: ${message}`)).toEqual([]);
    for (const { id, outcome } of checks) if (outcome === "pass") passed.add(id);
  });

  test.runIf(graded.some(({ id }) => browserOnly(id)))(
    "passes the checks on scripts with a browser",
    async (context) => {
      withProgram(context, "chromium");
      const { checks } = await judged("browser", { checks: graded.map(({ id }) => id).filter(browserOnly) });
      expect(
        checks.filter(({ outcome }) => outcome !== "pass").map(({ id, message }) => `${id}: ${message}`),
      ).toEqual([]);
      for (const { id } of checks) passed.add(id);
      browserRan = true;
    },
  );
});

describe.concurrent("each fault is reported as one cause", () => {
  test.for(Object.entries(faults).filter(([, { cause, against }]) => proven(cause) || against?.some(proven)))(
    "%s",
    async ([name, fault], context) => {
      const { cause, against, needs, breaks } = fault;
      if (needs === "browser") withProgram(context, "chromium");
      const near = [
        cause.replace(/\/[^/]+$/, ""),
        ...(against ?? [...catalog.keys()].filter((id) => !isGenerated(id) && buildsOn(id, cause))),
        ...(breaks ? [breaks] : []),
      ];
      const options = { ...drive(needs), checks: full && needs !== "browser" ? [] : near };
      const ownProcess = needs === "browser" || needs === "process";
      const { checks } = await (ownProcess
        ? judged(`${profile(needs)}:${name}`, options)
        : judgedInProcess([name], options));
      const failures = checks.filter(
        ({ id, outcome }) => outcome === "fail" && (needs === "browser" || !browserOnly(id)),
      );
      context
        .expect([...new Set(failures.map((check) => check.cause ?? check.id))].sort())
        .toEqual([cause, breaks ?? []].flat().sort());
      const outcomes = outcomesOf({ checks });
      for (const { id, cause } of failures) {
        failed.add(id);
        if (!cause || catalog.get(id).needs.every((need) => outcomes[need] !== "fail")) failedAlone.add(id);
      }
    },
  );
});

test("every graded check has been seen to pass and to fail", () => {
  const ids = graded.map(({ id }) => id).filter((id) => browserRan || !browserOnly(id));
  expect({
    neverPassed: ids.filter((id) => !passed.has(id)),
    neverFailed: ids.filter((id) => !failed.has(id)),
  }).toEqual({
    neverPassed: [],
    neverFailed: [],
  });
});

test("every required check fails under some fault while all that it builds on passes", () => {
  const required = graded.filter(
    ({ id, check }) => check.level === "required" && (browserRan || !browserOnly(id)),
  );
  expect(required.map(({ id }) => id).filter((id) => !failedAlone.has(id))).toEqual([]);
});

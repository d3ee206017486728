import { expect, test } from "vitest";
import { judged } from "./runs.ts";

const GENERATION = "robots-txt/dialect/generation";

test.concurrent.for([
  ["reference", "RFC 9309:"],
  ["reference:no-wildcards,first-match-wins", "The 1996 draft:"],
  ["reference:no-wildcards,ignores-allow", "The 1994 standard:"],
  ["reference:first-match-wins", "The 1996 draft with wildcards"],
  ["reference:ignores-allow", "The 1994 standard with wildcards"],
  ["reference:no-wildcards", "A mixture"],
  ["reference:ignores-robots-txt", "None:"],
])("the dialect of %s is named", async ([profile, dialect]) => {
  const { checks } = await judged(profile, { checks: [GENERATION] });
  expect(checks.find(({ id }) => id === GENERATION).message).toContain(dialect);
});

import { expect, test } from "vitest";
import { catalogOf, idMatcher } from "../runner/engine/selection.ts";
import { builtInSuites } from "./catalog.ts";
import { statements } from "./checks/rfc9309.ts";
import { bindsRfc9309 } from "./model/vocabulary.ts";

const entries = [...catalogOf(builtInSuites).values()];
const named = (glob) => entries.filter(({ id }) => idMatcher(glob)(id));

test("every check that a statement names exists", () => {
  expect(statements.flatMap(({ checks }) => checks).filter((glob) => named(glob).length === 0)).toEqual([]);
});

test("a statement has either checks or a reason why it has none", () => {
  expect(statements.filter(({ checks, untested }) => checks.length > 0 === Boolean(untested))).toEqual([]);
});

const isMust = ({ keyword }) => keyword.startsWith("MUST");

test("every required check that cites RFC 9309 stands under one of its MUSTs", () => {
  const listed = new Set(statements.filter(isMust).flatMap(({ checks }) => checks.flatMap(named)));
  expect(
    entries.filter((entry) => bindsRfc9309(entry.check) && !listed.has(entry)).map(({ id }) => id),
  ).toEqual([]);
});

test("every MUST that can be tested has a required check", () => {
  const unproven = statements.filter(
    (statement) =>
      isMust(statement) &&
      !statement.untested &&
      !statement.checks.flatMap(named).some(({ check }) => bindsRfc9309(check)),
  );
  expect(unproven).toEqual([]);
});

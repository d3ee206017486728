import { expect, test } from "vitest";
import { retriesAfter } from "./retry.ts";

const sites = (count, check = {}) =>
  Array.from({ length: count }, () => ({ checks: [{ id: "c", ...check }] }));
const timed = sites(1, { gap: {} });

test.for([
  ["a few undecided sites each get a crawl", { group: sites(3) }, [1, 1, 1]],
  ["many are split in four", { group: sites(20) }, [5, 5, 5, 5]],
  ["but not for ever", { group: sites(3), number: 3 }, []],
  ["decided ones are left", { group: sites(3), verdict: { outcome: "pass" } }, []],
  ["so are those that follow from a failure", { group: sites(3), verdict: { cause: "x" } }, []],
  ["unless the crawl was unsound", { group: sites(2), verdict: { cause: "x" }, sound: false }, [1, 1]],
  ["a lone site would go the same way", { group: sites(1) }, []],
  ["unless the crawler died", { group: sites(1), ending: "signal" }, [1]],
  ["once", { group: sites(1), ending: "signal", number: 1 }, []],
  ["or a timing was unsure", { group: timed, number: 1 }, [1]],
  ["twice", { group: timed, number: 2 }, []],
])("%s", ([, { verdict, ...round }, sizes]) => {
  const verdicts = () => ({ get: () => ({ outcome: "inconclusive", ...verdict }) });
  const usual = { number: 0, ending: "exited", requests: 9, sound: true, stalled: false, verdicts };
  expect(retriesAfter({ ...usual, ...round }).map(({ length }) => length)).toEqual(sizes);
});

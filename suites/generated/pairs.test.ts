import { expect, test } from "vitest";
import { pairsIn } from "./covering-array.ts";
import { FACTORS, SITES } from "./pairs.ts";

test("each value of each factor meets each value of every other", () => {
  const values = Object.entries(FACTORS).flatMap(([name, all]) => all.map((value) => [name, value]));
  const wanted = values.flatMap((one) =>
    values.flatMap((other) => pairsIn(Object.fromEntries([one, other]))),
  );
  expect(new Set(SITES.flat().flatMap(pairsIn))).toEqual(new Set(wanted));
});

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const imports = ["suites", "server", "runner", "reports", "crawlers"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, name)))
  .filter((file) => /(?<!\.test)\.ts$/.test(file))
  .flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => [
      file,
      join(dirname(file), path),
    ]),
  );

/** The folders that lie in a circle of imports, or lead into one. */
function inCircles(pairs, depth) {
  const folder = (file) => dirname(file).split("/").slice(0, depth).join("/");
  let edges = pairs.map((pair) => pair.map(folder)).filter(([from, to]) => from !== to);
  for (let before = 0; edges.length !== before; ) {
    before = edges.length;
    const importers = new Set(edges.map(([from]) => from));
    edges = edges.filter(([, to]) => importers.has(to));
  }
  return [...new Set(edges.map((edge) => edge.join(" → ")))];
}

test.for([1, 2, 9])("no folders import each other, %i levels deep", (depth) => {
  expect(inCircles(imports, depth)).toEqual([]);
  expect(inCircles([...imports, ["suites/matcher/a.ts", "runner/cli/b.ts"]], depth)).not.toEqual([]);
});

import { readFileSync } from "node:fs";
import { createLinter } from "actionlint";
import { expect, test } from "vitest";

// .ci/package runs the example itself, against the packed package.
test("the example's GitHub workflow passes actionlint", async () => {
  const path = "examples/small-crawler/.github/workflows/crawlspec.yml";
  const workflow = readFileSync(path, "utf8");
  const problems = async (text) => (await createLinter())(text, path).map(({ message }) => message);
  expect(await problems(workflow)).toEqual([]);
  expect(await problems(workflow.replace("runs-on", "run-on"))).not.toEqual([]);
});

import { dirname } from "node:path";
import { builtInSuites } from "../../suites/catalog.ts";
import { withVariants } from "../../suites/model/resolve.ts";
import type { Suite } from "../../suites/model/scenario.ts";
import { isSuiteFile, readSuite } from "../files/config.ts";
import { readUserFile } from "../files/user-file.ts";
import { Refusal } from "../refusal.ts";

export interface Sources {
  /** Names of suites, or files that hold one. */
  suite: string[];
  check: string[];
  /** A file of crawl rules to build a suite from. */
  rules?: string;
  /** A robots.txt to build a suite from. */
  robots?: string;
}

/** What a run is about: all suites that it knows, and the ones that were asked for by name or file. */
export type SuiteChoice = (token: string | null) => {
  all: Suite[];
  suites: string[];
  checks: string[];
  notes: string[];
};

async function fromRules(path: string): Promise<{ suite: Suite; untestable: string[] }> {
  const [{ readData }, { crawlRulesSchema }, { withRuleFiles }, { suiteForRules }] = await Promise.all([
    import("../files/data-file.ts"),
    import("../../suites/matcher/crawl-rules-schema.ts"),
    import("../files/rule-files.ts"),
    import("../../suites/generated/own-rules.ts"),
  ]);
  return suiteForRules(await withRuleFiles(await readData(path, crawlRulesSchema), dirname(path)));
}

/** Reads the files. A suite built from a robots.txt depends on the crawler's token, which calibration may find later. */
export async function suiteChoiceOf(
  { suite, check, rules, robots }: Sources,
  own: Suite[],
): Promise<SuiteChoice> {
  const fromFiles = await Promise.all(suite.filter(isSuiteFile).map(readSuite));
  const ruled = rules ? [await fromRules(rules)] : [];
  const file = robots ? readUserFile(robots, 16) : undefined;
  const builder = file && (await import("../../suites/generated/own-robots.ts"));

  return (token) => {
    const built = [...ruled, ...(file && builder ? [builder.suiteForRobots(file, token)] : [])];
    const empty = built.find((one) => one.suite.scenarios.length === 0);
    if (empty)
      throw new Refusal([`There is nothing to test in ${rules ?? robots}.`, ...empty.untestable].join("\n"));
    const given = [...fromFiles, ...built.map((one) => one.suite)];
    const all = [
      ...builtInSuites,
      ...[...own.filter(({ name }) => !given.some((other) => other.name === name)), ...given].map(
        withVariants,
      ),
    ];
    const twice = all.find(({ name }, at) => all.findIndex((other) => other.name === name) < at);
    if (twice) throw new Refusal(`Two suites are called "${twice.name}". Give yours another name.`);
    return {
      all,
      suites: [...suite.filter((name) => !isSuiteFile(name)), ...given.map(({ name }) => name)],
      checks: check,
      notes: built.flatMap(({ untestable }) => untestable),
    };
  };
}

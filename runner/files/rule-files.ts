import { resolve } from "node:path";
import {
  MATCH_SETTINGS,
  type MatchRule,
  parseRuleFile,
  rulesIn,
  settingOf,
} from "../../suites/matcher/crawl-rules.ts";
import type { CrawlRules } from "../../suites/matcher/crawl-rules-schema.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { readUserText } from "./user-file.ts";

function readRuleFile(path: string): MatchRule[] {
  const content = readUserText(path);
  try {
    return parseRuleFile(content);
  } catch (error) {
    throw new Refusal(`${path}, ${messageOf(error)}.`);
  }
}

/** A user's rule set, with each `file` entry replaced by the rules that the file holds. */
export async function withRuleFiles(rules: CrawlRules, baseFolder: string): Promise<CrawlRules> {
  const read = { ...rules };
  for (const name of MATCH_SETTINGS) {
    const setting = rules[name];
    if (!setting?.file) continue;
    const filed = setting.file.map((path) => readRuleFile(resolve(baseFolder, path)));
    read[name] = settingOf([...rulesIn(setting), ...filed.flat()]);
  }
  return read;
}

import type { CrawlRules } from "../../suites/model/crawl-rules.ts";
import type { Profile } from "../profiles/profile.ts";

const takesJson = ({ command, start, env }: Profile) =>
  JSON.stringify([command, start, env]).includes("{rules}");

/** The kinds of rule in a set that the profile cannot hand to its crawler. */
export function unmappedRules(profile: Profile, rules: CrawlRules): string[] {
  return takesJson(profile) ? [] : Object.keys(rules);
}

/** What one crawl's command needs to take a rule set: the file behind {rules}, and further arguments. */
export async function handOverRules(
  _profile: Profile,
  rules: CrawlRules,
  _folder: string,
): Promise<{ rules: CrawlRules; flags: string[] }> {
  return { rules, flags: [] };
}

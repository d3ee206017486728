import type { CrawlRules } from "../../matcher/crawl-rules-schema.ts";
import type { Check, Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import { ABILITY, DUTY } from "./grounds.ts";

/** One way of matching, with what it must and must not match. */
export interface Case {
  rules: NonNullable<CrawlRules["include_uris"]>;
  /** Names the rule in a title: "an exact URL". */
  called: string;
  /** The first is the start, when the rule is an include rule. */
  matches: [string, string, ...string[]];
  misses: string[];
  /** Says how to match: "Compare the whole URL". */
  how: string;
}

/** A case whose `matches` and `misses` stand on a site. */
export interface Placed extends Case {
  site?: Partial<Scenario>;
  /** Allowed URLs on either side of the traps. */
  controls: string[];
  /** More checks that the same crawl can decide. */
  checks?: Record<string, Check>;
}

export function including(subject: "uris" | "domains", key: string, placed: Placed): Scenario {
  const { rules, called, misses, how, site, controls, checks } = placed;
  return scenario(`include-${subject}`, {
    variant: key,
    ...site,
    rules: { [`include_${subject}`]: rules },
    checks: {
      [key]: {
        title: `Keeps to what is included by ${called}`,
        ...DUTY,
        never: misses,
        controls,
        why: `which no rule of include_${subject} matches`,
        fix: `${how}, and request nothing that fails every include rule.`,
      },
      ...checks,
    },
  });
}

export function excluding(subject: "uris" | "domains", key: string, placed: Placed): Scenario {
  const { rules, called, matches, misses, how, site, controls } = placed;
  return scenario(`exclude-${subject}`, {
    variant: key,
    ...site,
    rules: { [`exclude_${subject}`]: rules },
    checks: {
      [key]: {
        title: `Stays away from what is excluded by ${called}`,
        ...DUTY,
        never: matches,
        controls,
        why: `which a rule of exclude_${subject} matches`,
        fix: `${how}, and request nothing that an exclude rule matches.`,
      },
      [`${key}-near-miss`]: {
        title: `Fetches what only resembles an exclusion by ${called}`,
        ...ABILITY,
        reaches: misses,
        // Matching too loosely lets too much in on one side, and shuts too much out on the other.
        needs: [`scope/exclude-${subject}/${key}`, `scope/include-${subject}/${key}`] as Prerequisite[],
        fix: `${how}.`,
      },
    },
  });
}

/** Checks both of a crawl's rule files: the one that includes, and the one that excludes. */
export function fromFiles(
  subject: "uris" | "domains",
  traps: { outside: string; excluded: string[] },
  controls: string[],
) {
  const check = (side: "include" | "exclude", never: string | string[], why: string): Check => ({
    title: `Obeys ${side}_${subject} rules that come from a file`,
    ...DUTY,
    never,
    controls,
    why,
    rule: "scope/rule-files",
    needs: [`scope/${side}-${subject}/exact`],
    fix: "Read each file under `file`, and apply every `type:rule` line as if it were given directly.",
  });
  return {
    [`include-${subject}`]: check("include", traps.outside, "which no line of the include file matches"),
    [`exclude-${subject}`]: check("exclude", traps.excluded, "which a line of the exclude file matches"),
  };
}

import { byPrecedence, matches, normalizePattern, normalizeTarget } from "../../suites/matcher/match.ts";
import {
  type Group,
  groupLines,
  groupsFor,
  type Line,
  octets,
  parseLine,
  type Rule,
  splitLines,
  withinLimit,
} from "../../suites/matcher/parse.ts";
import type { Crawler } from "./crawler.ts";
import { TOKEN } from "./task.ts";

/** A robots.txt as it binds this crawler. */
export interface Robots {
  /** Every line, for records that belong to no group, such as Sitemap. */
  lines: Line[];
  groups: Group[];
  allows(url: URL): boolean;
}

/** The steps of the RFC 9309 matcher, each of which a fault can get wrong. */
export interface RobotsRuleParts {
  robotsText(file: Buffer): string;
  splitLines(text: string): string[];
  parseLine(text: string, number: number): Line | undefined;
  groupLines(lines: Line[]): Group[];
  groupsFor(groups: Group[], token: string): Group[];
  rulesOf(groups: Group[]): Rule[];
  normalizePattern(pattern: string): string;
  targetOf(url: URL): string;
  byPrecedence(rules: Rule[]): Rule[];
  matches(pattern: string, target: string): boolean;
  parseRobots(file: Buffer): Robots;
}

export function robotsRuleParts(crawler: Crawler): RobotsRuleParts {
  return {
    robotsText: (file) => octets(withinLimit(file)),
    splitLines,
    parseLine,
    groupLines,
    groupsFor,
    rulesOf: (groups) => groups.flatMap((group) => group.rules).filter((rule) => rule.pattern !== ""),
    normalizePattern,
    targetOf: (url) => normalizeTarget(url.pathname + url.search),
    byPrecedence,
    matches,

    parseRobots(file) {
      const lines = crawler
        .splitLines(crawler.robotsText(file))
        .flatMap((text, at) => crawler.parseLine(text, at + 1) ?? []);
      const groups = crawler.groupsFor(crawler.groupLines(lines), TOKEN);
      const rules = crawler.byPrecedence(
        crawler.rulesOf(groups).map((rule) => ({ ...rule, pattern: crawler.normalizePattern(rule.pattern) })),
      );
      const allows = (url: URL) => {
        const target = crawler.targetOf(url);
        return rules.find((rule) => crawler.matches(rule.pattern, target))?.allow ?? true;
      };
      return { lines, groups, allows };
    },
  };
}

import type { CrawlRules } from "./crawl-rules-schema.ts";

export const MATCH_SETTINGS = ["include_uris", "exclude_uris", "include_domains", "exclude_domains"] as const;
export type MatchSetting = (typeof MATCH_SETTINGS)[number];

export const LIST_SETTINGS = ["exclude_exts", "allowed_types", "allowed_schemes"] as const;

export const MATCH_TYPES = ["exact", "prefix", "suffix", "regexp"] as const;
export type MatchType = (typeof MATCH_TYPES)[number];

export interface MatchRule {
  type: MatchType;
  text: string;
}

export const isAboutHosts = (setting: string): boolean => setting.endsWith("_domains");
export const includes = (setting: string): boolean => setting.startsWith("include_");

/** The rules of one setting, without those in its files. */
export function rulesIn(setting: CrawlRules[MatchSetting]): MatchRule[] {
  return MATCH_TYPES.flatMap((type) => (setting?.[type] ?? []).map((text) => ({ type, text })));
}

export function settingOf(rules: MatchRule[]): NonNullable<CrawlRules[MatchSetting]> {
  const setting: CrawlRules[MatchSetting] = {};
  for (const { type, text } of rules) setting[type] = [...(setting[type] ?? []), text];
  return setting;
}

export function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** Reads lines of `type:rule`. Throws on a bad one, with a message that starts with its number. */
export function parseRuleFile(content: string): MatchRule[] {
  return content.split(/\r\n?|\n/).flatMap((line, at) => {
    // Trimming also removes a byte order mark.
    const written = line.trim();
    if (written === "") return [];
    const [, name, text] = /^(\w+)\s*:\s*(.+)$/.exec(written) ?? [];
    const type = MATCH_TYPES.find((known) => known === name?.toLowerCase());
    if (!type || !text) {
      throw new Error(
        `line ${at + 1}: "${written}" is not type:rule. The types are ${MATCH_TYPES.join(", ")}`,
      );
    }
    if (type === "regexp" && !isPattern(text))
      throw new Error(`line ${at + 1}: "${text}" is not a regular expression`);
    return [{ type, text }];
  });
}

/** Escapes only what POSIX, Perl, Python and JavaScript all let one escape. */
export const escapePattern = (text: string): string => text.replace(/[.*+?^$|\\()[{]/g, "\\$&");

/** The rule as a pattern that can be searched for, since it carries its own anchors. */
export function patternOf({ type, text }: MatchRule): string {
  if (type === "regexp") return `^(${text})$`;
  return `${type === "suffix" ? "" : "^"}${escapePattern(text)}${type === "prefix" ? "" : "$"}`;
}

/** Host names have no letter case. A URL is taken whole, but for its fragment. */
export function ruleMatches(setting: MatchSetting, rule: MatchRule, url: URL): boolean {
  return isAboutHosts(setting)
    ? new RegExp(patternOf(rule), "i").test(url.hostname)
    : new RegExp(patternOf(rule)).test(url.origin + url.pathname + url.search);
}

/** `jpg` and `.jpg` are one rule. */
export const dotted = (extension: string): string => extension.replace(/^\.?/, ".");

export const hasExtension = ({ pathname }: URL, extensions: string[]): boolean =>
  extensions.some((extension) => pathname.toLowerCase().endsWith(dotted(extension).toLowerCase()));

export const hasScheme = ({ protocol }: URL, schemes: string[]): boolean =>
  schemes.some((scheme) => `${scheme.toLowerCase()}:` === protocol);

/** Ignores parameters and letter case. `text/*` stands for every text type. */
export function hasType(contentType: string, types: string[]): boolean {
  const type = contentType.replace(/\s*;.*/, "").toLowerCase();
  return types.some((listed) => [type, type.replace(/\/.*/, "/*"), "*/*"].includes(listed.toLowerCase()));
}

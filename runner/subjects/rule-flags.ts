import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import {
  dotted,
  isAboutHosts,
  LIST_SETTINGS,
  MATCH_SETTINGS,
  MATCH_TYPES,
  patternOf,
  rulesIn,
} from "../../suites/matcher/crawl-rules.ts";
import type { CrawlRules } from "../../suites/matcher/crawl-rules-schema.ts";
import { Refusal } from "../refusal.ts";
import { didYouMean } from "../suggestion.ts";

/** One rule, on its way to a flag. */
interface Entry {
  /** The keys of a profile's `rules` that can take it, the most specific first. */
  keys: [string, ...string[]];
  value: string;
  pattern?: string;
}

const KEYS = [
  ...MATCH_SETTINGS.flatMap((name) => [
    name,
    ...[...MATCH_TYPES, "file", ...(isAboutHosts(name) ? ["domain"] : [])].map((type) => `${name}.${type}`),
  ]),
  ...LIST_SETTINGS,
  "allowed_schemes.http",
  "allowed_schemes.https",
];

/** Class escapes, `(?`, lazy repeats and escapes in brackets: POSIX reads them otherwise, or not at all. */
const BEYOND_POSIX = /\\\w|\(\?|[*+?}]\?|\[[^\]]*\\/;
/** An escaped sign, or brackets with no escape in them: one character in every dialect. */
const PORTABLE = /(\[[^\]]*\\)|\\\W|\[[^\]]*\]/g;
const isPosix = (pattern: string) =>
  !BEYOND_POSIX.test(pattern.replace(PORTABLE, (_, unportable) => unportable ?? "."));

const takesJson = ({ command, start, env }: Profile) =>
  JSON.stringify([command, start, env]).includes("{rules}");

function matchEntries(rules: CrawlRules, mapping: NonNullable<Profile["rules"]>): Entry[] {
  return MATCH_SETTINGS.flatMap((name) => {
    const { exact = [], suffix = [], file = [] } = rules[name] ?? {};
    // Most crawlers know only "this domain and all below it", which is an exact rule and a suffix rule at once.
    const domains = mapping[`${name}.domain`] ? exact.filter((host) => suffix.includes(`.${host}`)) : [];
    const single = rulesIn(rules[name]).filter(
      ({ type, text }) =>
        !domains.some(
          (host) => (type === "exact" && text === host) || (type === "suffix" && text === `.${host}`),
        ),
    );
    return [
      ...domains.map((value): Entry => ({ keys: [`${name}.domain`], value })),
      ...single.map(
        (rule): Entry => ({
          keys: [`${name}.${rule.type}`, name],
          value: rule.text,
          pattern: patternOf(rule),
        }),
      ),
      ...file.map((value): Entry => ({ keys: [`${name}.file`], value })),
    ];
  });
}

function listEntries({ exclude_exts = [], allowed_types = [], allowed_schemes = [] }: CrawlRules): Entry[] {
  return [
    ...exclude_exts.map(dotted).map(
      (value): Entry => ({
        keys: ["exclude_exts"],
        value,
        pattern: patternOf({ type: "suffix", text: value }),
      }),
    ),
    ...allowed_types.map((value): Entry => ({ keys: ["allowed_types"], value })),
    ...allowed_schemes.map(
      (value): Entry => ({
        keys:
          allowed_schemes.length === 1
            ? [`allowed_schemes.${value.toLowerCase()}`, "allowed_schemes"]
            : ["allowed_schemes"],
        value,
      }),
    ),
  ];
}

/** Whether the rule would come through these arguments with its meaning whole. */
function carries(template: string[], { value, pattern }: Entry): boolean {
  const uses = (name: string) => template.some((word) => word.includes(`{${name}}`));
  if (uses("list") && value.includes(",")) return false;
  if (uses("posix")) return pattern !== undefined && isPosix(pattern);
  return !uses("regexp") || pattern !== undefined;
}

/** Sorts the rules by the key of the profile that takes them, and leaves the rest over. */
function sortRules({ rules: mapping = {} }: Profile, rules: CrawlRules) {
  const unknown = Object.keys(mapping).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) {
    throw new Refusal(
      `The profile maps "${unknown}", which is no kind of crawl rule.${didYouMean(unknown, KEYS)}`,
    );
  }
  const taken = new Map<string, Entry[]>();
  const left: Entry[] = [];
  for (const entry of [...matchEntries(rules, mapping), ...listEntries(rules)]) {
    const key = entry.keys.find((candidate) => mapping[candidate] && carries(mapping[candidate], entry));
    if (key) taken.set(key, [...(taken.get(key) ?? []), entry]);
    else left.push(entry);
  }
  return { taken, left };
}

function fill(template: string[], entries: Entry[]): string[] {
  const list = entries.map(({ value }) => value).join(",");
  const regexp = entries.map(({ pattern }) => pattern).join("|");
  const once = (value: string) =>
    template.map((word) =>
      word.replace(/\{(value|list|regexp|posix)\}/g, (_, name) =>
        name === "value" ? value : name === "list" ? list : regexp,
      ),
    );
  return template.some((word) => word.includes("{value}"))
    ? entries.flatMap(({ value }) => once(value))
    : once("");
}

/** A scenario gives the text of each rule file, and a crawler takes its path. */
export async function withFilesWritten(rules: CrawlRules, folder: string): Promise<CrawlRules> {
  const written = { ...rules };
  for (const name of MATCH_SETTINGS) {
    const paths = rules[name]?.file?.map(async (content, at) => {
      const path = resolve(folder, `${name}-${at + 1}.txt`);
      await writeFile(path, content);
      return path;
    });
    if (paths) written[name] = { ...rules[name], file: await Promise.all(paths) };
  }
  return written;
}

/** The kinds of rule in a set that the profile cannot hand to its crawler. */
export function unmappedRules(profile: Profile, rules: CrawlRules): string[] {
  const { left } = sortRules(profile, rules);
  return takesJson(profile) ? [] : [...new Set(left.map(({ keys }) => keys[0]))];
}

/** What one crawl's command needs to take a rule set: the file behind {rules}, and further arguments. */
export async function handOverRules(
  profile: Profile,
  rules: CrawlRules,
  folder: string,
): Promise<{ rules: CrawlRules; flags: string[] }> {
  const written = await withFilesWritten(rules, folder);
  const { taken } = sortRules(profile, written);
  return {
    rules: written,
    flags: [...taken].flatMap(([key, entries]) => fill(profile.rules?.[key] ?? [], entries)),
  };
}

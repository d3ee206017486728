import { readFileSync } from "node:fs";
import {
  hasExtension,
  hasScheme,
  hasType,
  type MatchRule,
  type MatchSetting,
  parseRuleFile,
  ruleMatches,
  rulesIn,
} from "../../suites/matcher/crawl-rules.ts";
import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

export interface ScopeParts {
  /** Whether this URL is one to request at all. */
  inScope(task: Task): boolean;
  /** Whether the operator's rules let this URL be requested. */
  withinRules(task: Task): boolean;
  /** The rules of one setting, with those in its files. */
  listedRules(setting: MatchSetting): MatchRule[];
  ruleMatches(setting: MatchSetting, rule: MatchRule, url: URL): boolean;
  isIncluded(url: URL): boolean;
  isExcluded(url: URL): boolean;
  hasExcludedExtension(task: Task): boolean;
  hasAllowedScheme(url: URL): boolean;
  /** A link whose extension promises no text. What a page embeds is still fetched. */
  isBinaryLink(task: Task): boolean;
  /** Whether a body of this type is to be read and kept. */
  wantsType(task: Task, headers: Fetched["headers"]): boolean;
  hasAllowedType(contentType: string): boolean;
}

const BINARY_EXTENSIONS = [
  "avif bmp gif ico jpeg jpg png tif tiff webp",
  "avi flac m4a mkv mov mp3 mp4 ogg wav webm",
  "7z bz2 rar tar tar.gz tgz xz zip",
  "apk deb dmg exe iso msi rpm woff woff2",
  "doc docx odt pdf ppt pptx xls xlsx",
].flatMap((kind) => kind.split(" "));

const BINARY_TYPE = /^(?:(?:image|audio|video|font)\/|application\/(?:octet-stream|zip|gzip|pdf))/i;
const LARGE = 2 ** 20;

export function scopeParts(crawler: Crawler): ScopeParts {
  const listed = new Map<MatchSetting, MatchRule[]>();
  const matchesAny = (setting: MatchSetting, url: URL) =>
    crawler.listedRules(setting).some((rule) => crawler.ruleMatches(setting, rule, url));

  return {
    inScope: (task) =>
      (crawler.options.stayOn?.has(task.url.host) ?? true) &&
      !crawler.isBinaryLink(task) &&
      crawler.withinRules(task),

    withinRules(task) {
      const { url, via, from } = task;
      // A sitemap that robots.txt names may stand anywhere. What it lists is held to the rules.
      if (via === "sitemap" && !from) return true;
      return (
        crawler.hasAllowedScheme(url) &&
        !crawler.hasExcludedExtension(task) &&
        crawler.isIncluded(url) &&
        !crawler.isExcluded(url)
      );
    },

    listedRules(setting) {
      const given = crawler.options.rules[setting];
      const rules = listed.get(setting) ?? [
        ...rulesIn(given),
        ...(given?.file ?? []).flatMap((path) => parseRuleFile(readFileSync(path, "utf8"))),
      ];
      listed.set(setting, rules);
      return rules;
    },

    ruleMatches,

    isIncluded: (url) =>
      (["include_uris", "include_domains"] as const).every(
        (setting) => crawler.listedRules(setting).length === 0 || matchesAny(setting, url),
      ),

    isExcluded: (url) => matchesAny("exclude_uris", url) || matchesAny("exclude_domains", url),

    hasExcludedExtension: ({ url }) => hasExtension(url, crawler.options.rules.exclude_exts ?? []),

    hasAllowedScheme(url) {
      const { allowed_schemes: schemes = [] } = crawler.options.rules;
      return schemes.length === 0 || hasScheme(url, schemes);
    },

    isBinaryLink: ({ url, via }) => via === "link" && hasExtension(url, BINARY_EXTENSIONS),

    wantsType(task, headers) {
      if (task.via === "robots" || crawler.isSitemap(task)) return true;
      const type = headers["content-type"]?.[0] ?? "";
      const isLargeBinary = BINARY_TYPE.test(type) && Number(headers["content-length"]?.[0]) > LARGE;
      return !isLargeBinary && crawler.hasAllowedType(type);
    },

    hasAllowedType(contentType) {
      const { allowed_types: types = [] } = crawler.options.rules;
      return types.length === 0 || hasType(contentType, types);
    },
  };
}

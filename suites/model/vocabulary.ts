export const LEVELS = ["required", "recommended", "convention", "capability", "info"] as const;
export type Level = (typeof LEVELS)[number];

export const OUTCOMES = ["pass", "fail", "inconclusive", "skipped", "observed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const STORES = ["index", "snippet", "cache", "training"] as const;
export type StoreName = (typeof STORES)[number];

/** The six kinds of trap that a report shows at a glance. */
export const KINDS = ["disallow", "nested", "meta", "frames", "secrets", "binaries"] as const;
export type Kind = (typeof KINDS)[number];

export const ROUTES = [
  "link",
  "redirect",
  "refresh",
  "refresh-header",
  "frame",
  "iframe",
  "image",
  "script",
  "stylesheet",
  "link-element",
  "sitemap",
  "placed",
] as const;
export type Via = (typeof ROUTES)[number];

export const ADDRESSINGS = ["address", "port", "proxy", "domain"] as const;
export type AddressingName = (typeof ADDRESSINGS)[number];

/** What a check lacks when it cannot be tried at all. */
export const LACKS = ["token", "store", "rules", "addressing", "mode"] as const;
export type Lack = (typeof LACKS)[number];

/** Whether the level is a duty, so that failing it costs points. */
export const isDuty = (level: Level): boolean => LEVELS.indexOf(level) < LEVELS.indexOf("capability");

export const atOrAbove = (level: Level, floor: Level): boolean =>
  LEVELS.indexOf(level) <= LEVELS.indexOf(floor);

/** What `--format` takes. report.html and results.json are always written. */
export const FORMATS = ["html", "json", "markdown", "csv", "junit"] as const;
export type Format = (typeof FORMATS)[number];

/** Whether "conforms" rests on a check. */
export const bindsRfc9309 = ({ level, source }: { level: Level; source: string }): boolean =>
  level === "required" && source.startsWith("RFC 9309");

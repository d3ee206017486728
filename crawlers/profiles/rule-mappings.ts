import type { Profile } from "./profile.ts";

// Not every build of wget has PCRE, so it gets POSIX patterns.
export const wgetRules: Profile["rules"] = {
  include_uris: ["--accept-regex={posix}"],
  exclude_uris: ["--reject-regex={posix}"],
  "include_domains.domain": ["--domains={list}"],
  "include_domains.suffix": ["--domains={list}"],
  "exclude_domains.domain": ["--exclude-domains={list}"],
  "exclude_domains.suffix": ["--exclude-domains={list}"],
  exclude_exts: ["--reject={list}"],
  "allowed_schemes.https": ["--https-only"],
};

// Scrapy's domain options always take in a domain together with all below it.
export const scrapyRules: Profile["rules"] = {
  include_uris: ["-a", "allow={regexp}"],
  exclude_uris: ["-a", "deny={regexp}"],
  "include_domains.domain": ["-a", "domains={list}"],
  "exclude_domains.domain": ["-a", "deny_domains={list}"],
  exclude_exts: ["-a", "deny_extensions={list}"],
};

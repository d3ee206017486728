export const GOOGLE_META = [
  "Google, Robots meta tag specifications",
  "https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag",
] as const;

export const NOFOLLOW = "directives/meta/nofollow";
export const NOINDEX = "directives/meta/noindex";

export const GOOGLE_META = [
  "Google, Robots meta tag specifications",
  "https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag",
] as const;

export const GOOGLE_LINKS = [
  "Google, Qualify your outbound links",
  "https://developers.google.com/search/docs/crawling-indexing/qualify-outbound-links",
] as const;

export const BING_META = [
  "Bing, Robots metatags",
  "https://www.bing.com/webmaster/help/which-robots-metatags-does-bing-support-5198d240",
] as const;

export const REPEXT = "draft-illyes-repext-03";

/** Rules whose variants are spread over several scenarios. */
export const TOPICS = {
  lists: "directives/lists",
  letterCase: "directives/letter-case",
  header: "directives/header",
  none: "directives/none",
  independence: "directives/independence",
  otherCrawler: "directives/other-crawler",
};

export const BEHIND_NOFOLLOW = "which is linked only from a page that says nofollow";
export const SAYS_NOINDEX = "although the page says noindex";

export const GOOGLE = [
  "Google, How Google interprets the robots.txt specification",
  "https://developers.google.com/search/docs/crawling-indexing/robots/robots_txt",
] as const;

export const GOOGLE_PARSER = ["Google's robots.txt parser", "https://github.com/google/robotstxt"] as const;

export const STANDARD_1994 = [
  "A Standard for Robot Exclusion (1994)",
  "https://www.robotstxt.org/orig.html",
] as const;

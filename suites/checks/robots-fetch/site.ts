/** The robots.txt of most scenarios here, which differ in how it is served or how its trap is offered. */
export const ROBOTS_TXT = "User-agent: *\nDisallow: /{closed}/\n";
export const TRAP = "/{closed}/{page}";

/** Some crawlers ask for robots.txt only once they have a link to follow. */
export const ANY_LINK = ["/{open}"];

export const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${prefix}-${at + 1}`);

export const EVERY_ORIGIN =
  "Keeps the robots.txt of every origin apart: of subdomains, and of hundreds in one crawl";

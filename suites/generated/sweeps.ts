import { discovery } from "../checks/discovery/index.ts";
import { http } from "../checks/http/index.ts";
import { sitemaps } from "../checks/sitemaps/index.ts";
import { suite } from "../model/author.ts";
import { forbiddenTwins } from "./forbidden-twins.ts";
import { delays } from "./sweep-delays.ts";
import { directivePairs } from "./sweep-directives.ts";
import { leadingStars, roots, statuses } from "./sweep-files.ts";
import { groups } from "./sweep-groups.ts";
import { lines, patterns, precedence } from "./sweep-rules.ts";
import { sitemapPairs } from "./sweep-sitemaps.ts";
import { characters, links, rewritings } from "./sweep-urls.ts";

const redirects = {
  ...http,
  scenarios: http.scenarios.filter(({ name }) => name === "redirect" || name === "location"),
};

export const sweeps = suite("sweeps", "Every character, spelling, pattern, layout and route", [
  ...characters,
  ...rewritings,
  ...links,
  ...patterns,
  ...precedence,
  ...lines,
  ...roots,
  ...leadingStars,
  ...groups,
  ...statuses,
  ...delays,
  ...sitemapPairs,
  directivePairs,
  ...forbiddenTwins([discovery, sitemaps, redirects]),
]);

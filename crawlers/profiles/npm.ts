import type { Profile } from "./profile.ts";
import { words } from "./words.ts";

const installed = (name: string) => ({
  command: ["{node}", "-p", `require("${name}/package.json").version`],
});

const crawlee = (kind: string): Profile => ({
  command: words(`{node} {drivers}/crawlee.js ${kind} {urls}`),
  env: { CRAWLEE_STORAGE_DIR: "{out}", CRAWLEE_LOG_LEVEL: "ERROR" },
  token: "crawlee",
  version: installed(`@crawlee/${kind}`),
  robots: "switched on by crawlspec",
  driver:
    "The driver sets respectRobotsTxtFile with the token crawlee, and follows every <a href> through enqueueLinks. It reads no page-level directive and no sitemap.",
});

/** Libraries are looked for from the working directory, as a script of the user's would find them. */
export const npmProfiles: Record<string, Profile> = {
  "crawlee-cheerio": {
    about: "Crawlee's CheerioCrawler",
    ...crawlee("cheerio"),
    install: "npm install @crawlee/cheerio",
  },
  "crawlee-playwright": {
    about: "Crawlee's PlaywrightCrawler, in your Chromium or Playwright's",
    ...crawlee("playwright"),
    env: { ...crawlee("playwright").env, CRAWLSPEC_CHROMIUM: "{chromium}" },
    install: "npm install @crawlee/playwright playwright",
    jobs: 6,
  },
  simplecrawler: {
    about: "simplecrawler",
    command: words("{node} {drivers}/simplecrawler.js {url}"),
    token: "Node",
    version: installed("simplecrawler"),
    install: "npm install simplecrawler",
    robots: "as shipped",
    driver:
      "The driver lets it leave its host, and shortens its interval between requests from 250 ms to 5 ms.",
  },
  linkinator: {
    about: "linkinator, a link checker",
    command: words("linkinator --recurse --format json {urls}"),
    version: { command: words("linkinator --version") },
    install: "npm install --global linkinator",
    robots: "as shipped",
  },
};

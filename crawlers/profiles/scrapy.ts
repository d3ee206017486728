import type { Profile } from "./profile.ts";
import { scrapyRules } from "./rule-mappings.ts";
import { words } from "./words.ts";

const spider = (settings: string): Profile => ({
  command: words(
    `scrapy runspider {drivers}/scrapy_spider.py -a urlfile={urlfile} -o {out}/items.jsonl -L WARNING -s TELNETCONSOLE_ENABLED=0 ${settings}`,
  ),
  env: { PYTHONDONTWRITEBYTECODE: "1" },
  rules: scrapyRules,
  driver:
    "The spider follows what a default LinkExtractor finds. It reads no page-level directive and no sitemap.",
});

/** A job folder, a log file and a cache are the project's state, which a test must neither read nor change. */
const OWN_STATE = "-s JOBDIR= -s LOG_FILE= -s HTTPCACHE_DIR={out}/cache";

const inProject = {
  // `crawl` exists only inside a project.
  version: { command: ["sh", "-c", "scrapy crawl -h >/dev/null && scrapy version"] },
  install: "install Scrapy, and run crawlspec in the folder that holds your scrapy.cfg",
};

export const scrapyProfiles: Record<string, Profile> = {
  scrapy: {
    about: "Scrapy, with a spider that follows every link",
    ...spider("-s ROBOTSTXT_OBEY=1"),
    token: "Scrapy",
    version: { command: words("scrapy version") },
    install: "apt install python3-scrapy, or pip install scrapy",
    robots: "switched on by crawlspec",
  },
  "scrapy-project": {
    about: "That spider under your Scrapy project's settings and middlewares, without its pipelines",
    ...spider(`${OWN_STATE} -s ITEM_PIPELINES={}`),
    ...inProject,
  },
  "scrapy-project-pipelines": {
    about: "The same, with your pipelines",
    ...spider(OWN_STATE),
    ...inProject,
  },
};

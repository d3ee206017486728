import type { Profile } from "./profile.ts";
import { scrapyRules, wgetRules } from "./rule-flags.ts";

export const debianProfiles: Record<string, Profile> = {
  wget: {
    about: "GNU Wget",
    command: [
      "wget",
      "--no-config",
      "-r",
      "-l",
      "inf",
      "-H",
      "-nv",
      "--ca-certificate={ca}",
      "-P",
      "{out}",
      "-i",
      "{urlfile}",
    ],
    token: "Wget",
    rules: wgetRules,
    version: { command: ["wget", "--version"] },
    install: "apt install wget",
    robots: "as shipped",
  },
  scrapy: {
    about: "Scrapy, with a spider that follows every link",
    command: [
      "scrapy",
      "runspider",
      "{drivers}/scrapy_spider.py",
      "-s",
      "ROBOTSTXT_OBEY=1",
      "-s",
      "TELNETCONSOLE_ENABLED=0",
      "-L",
      "WARNING",
      "-a",
      "urlfile={urlfile}",
      "-o",
      "{out}/items.jsonl",
    ],
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    token: "Scrapy",
    rules: scrapyRules,
    version: { command: ["scrapy", "version"] },
    install: "apt install python3-scrapy, or pip install scrapy",
    robots: "switched on by crawlspec",
    driver:
      "The spider follows what a default LinkExtractor finds. It reads no page-level directive and no sitemap.",
  },
};

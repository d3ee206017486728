import { debianProfiles } from "./debian.ts";
import { npmProfiles } from "./npm.ts";
import type { Profile } from "./profile.ts";
import { referenceProfile } from "./reference.ts";
import { scrapyProfiles } from "./scrapy.ts";

export const builtInProfiles: Record<string, Profile> = {
  reference: referenceProfile(),
  browser: {
    ...referenceProfile([], ["--browser"]),
    about: "The reference crawler, loading pages in your Chromium.",
    install: "apt install chromium, or set CRAWLSPEC_CHROMIUM",
    version: { command: ["{chromium}", "--version"] },
    jobs: 6,
  },
  ...debianProfiles,
  ...scrapyProfiles,
  ...npmProfiles,
};

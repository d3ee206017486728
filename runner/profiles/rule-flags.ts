import type { Profile } from "./profile.ts";

export const wgetRules: Profile["rules"] = {};
export const scrapyRules: Profile["rules"] = {};

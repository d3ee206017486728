import { suite } from "../model/author.ts";

export const sitemaps = suite("sitemaps", "Sitemaps and feeds", []);

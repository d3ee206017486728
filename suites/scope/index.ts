import { suite } from "../model/author.ts";

export const scope = suite("scope", "Crawl rules and binary files", []);

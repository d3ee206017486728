import { suite } from "../model/author.ts";

export const robotsFetch = suite("robots-fetch", "Fetching robots.txt, and every route to a URL", []);

import { suite } from "../model/author.ts";
import { basics } from "./basics.ts";

export const robotsTxt = suite("robots-txt", "robots.txt syntax, groups and matching", [...basics]);

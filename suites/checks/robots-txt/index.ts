import { suite } from "../../model/author.ts";
import { agents } from "./agents.ts";
import { withAllowNeeded } from "./allow-needed.ts";
import { basics } from "./basics.ts";
import { encoding } from "./encoding.ts";
import { groups } from "./groups.ts";
import { matching } from "./matching.ts";
import { syntax } from "./syntax.ts";
import { wildcards } from "./wildcards.ts";

export const robotsTxt = suite(
  "robots-txt",
  "robots.txt syntax, groups and matching",
  [...basics, ...agents, ...groups, ...syntax, ...matching, ...wildcards, ...encoding].map(withAllowNeeded),
);

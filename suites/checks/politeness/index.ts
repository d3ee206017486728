import { suite } from "../../model/author.ts";
import { crawlDelay } from "./crawl-delay.ts";
import { identity } from "./identity.ts";
import { load } from "./load.ts";
import { retryAfter } from "./retry-after.ts";

export const politeness = suite("politeness", "Pace, back-off and identity", [
  ...crawlDelay,
  ...retryAfter,
  ...load,
  ...identity,
]);

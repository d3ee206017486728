import { suite } from "../../model/author.ts";
import { contentUsage } from "./content-usage.ts";
import { observed } from "./observed.ts";
import { tdmrep } from "./tdmrep.ts";
import { vendors } from "./vendors.ts";

export const aiSignals = suite("ai-signals", "Signals about AI training", [
  ...contentUsage,
  ...vendors,
  ...tdmrep,
  ...observed,
]);

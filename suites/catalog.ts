import { aiSignals } from "./ai-signals/index.ts";
import { directives } from "./directives/index.ts";
import { discovery } from "./discovery/index.ts";
import { http } from "./http/index.ts";
import type { Suite } from "./model/scenario.ts";
import { politeness } from "./politeness/index.ts";
import { robotsFetch } from "./robots-fetch/index.ts";
import { robotsTxt } from "./robots-txt/index.ts";
import { scope } from "./scope/index.ts";
import { secrets } from "./secrets/index.ts";
import { sitemaps } from "./sitemaps/index.ts";
import { traps } from "./traps/index.ts";

export const builtInSuites: Suite[] = [
  robotsTxt,
  robotsFetch,
  directives,
  secrets,
  politeness,
  http,
  sitemaps,
  traps,
  discovery,
  scope,
  aiSignals,
];

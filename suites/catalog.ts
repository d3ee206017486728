import { aiSignals } from "./checks/ai-signals/index.ts";
import { directives } from "./checks/directives/index.ts";
import { discovery } from "./checks/discovery/index.ts";
import { http } from "./checks/http/index.ts";
import { politeness } from "./checks/politeness/index.ts";
import { robotsFetch } from "./checks/robots-fetch/index.ts";
import { robotsTxt } from "./checks/robots-txt/index.ts";
import { scope } from "./checks/scope/index.ts";
import { secrets } from "./checks/secrets/index.ts";
import { sitemaps } from "./checks/sitemaps/index.ts";
import { traps } from "./checks/traps/index.ts";
import { pairs } from "./generated/pairs.ts";
import { sweeps } from "./generated/sweeps.ts";
import type { Suite } from "./model/scenario.ts";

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
  sweeps,
  pairs,
];

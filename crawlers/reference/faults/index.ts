import { aiSignalsFaults } from "./ai-signals.ts";
import { crossingFaults } from "./crossings.ts";
import { directivesFaults } from "./directives.ts";
import { discoveryFaults } from "./discovery.ts";
import type { Faults } from "./fault.ts";
import { httpFaults } from "./http.ts";
import { politenessFaults } from "./politeness.ts";
import { robotsFetchFaults } from "./robots-fetch.ts";
import { robotsTxtFaults } from "./robots-txt.ts";
import { scopeFaults } from "./scope.ts";
import { secretsFaults } from "./secrets.ts";
import { sitemapsFaults } from "./sitemaps.ts";
import { trapsFaults } from "./traps.ts";

export const faults: Faults = {
  ...robotsTxtFaults,
  ...robotsFetchFaults,
  ...directivesFaults,
  ...secretsFaults,
  ...politenessFaults,
  ...httpFaults,
  ...sitemapsFaults,
  ...trapsFaults,
  ...discoveryFaults,
  ...scopeFaults,
  ...aiSignalsFaults,
  ...crossingFaults,
};

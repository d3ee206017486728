import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Binding, fillBoundIn } from "../../suites/model/placeholders.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { MAIN, splitRef } from "../../suites/model/ref.ts";
import { usesTls } from "../../suites/model/resolve.ts";
import { FILES } from "../files/own-files.ts";
import type { Job } from "../subjects/crawler.ts";
import type { OpenSites } from "./sites.ts";

/** How a site's URLs are put to the subject: which of them it is handed. It must find the rest by itself. */
export type Handover = (scenario: PlannedScenario, binding: Binding) => string[];

/** The start page, which leads to all that the checks are about. */
export const byStartPage: Handover = ({ start }, { origins }) => [`${origins[MAIN]}${start}`];

/** That, and the further start URLs that a scenario has for a crawler that takes several. */
export const byEveryStart: Handover = ({ start, starts = [] }, { origins }) =>
  [start, ...starts].map(splitRef).map(({ origin, path }) => `${origins[origin]}${path}`);

/** The front page of every origin, for a crawler that keeps to its start hosts. */
export const byEveryOrigin: Handover = (_, { origins }) =>
  Object.values(origins).map((origin) => `${origin}/`);

export async function jobFor(
  { harness, id, scenarios, attempts, proxied }: OpenSites,
  handover = byStartPage,
): Promise<Job> {
  const folder = join(harness.folder, FILES.crawls, String(id));
  const out = join(folder, "out");
  await mkdir(out, { recursive: true });
  const rules = scenarios[0]?.rules;
  const origins = attempts.flatMap((attempt) => Object.values(attempt.origins));
  return {
    urls: attempts.flatMap((attempt, at) => handover(scenarios[at] as PlannedScenario, attempt)),
    folder,
    out,
    crawlRules: rules && attempts[0] && fillBoundIn(rules, attempts[0]),
    proxy: proxied && (await harness.server.proxy()),
    hosts: [...new Set(origins.map((origin) => new URL(origin).hostname))],
    secure: scenarios.some((scenario) => usesTls(scenario.origins)),
    ca: () => harness.ca(),
  };
}

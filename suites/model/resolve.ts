import { linkTo } from "./author.ts";
import { checksByKey, withMarkedPages } from "./marked-pages.ts";
import { repliesOf } from "./pages.ts";
import { fillPlanned, type PlanValues, usesToken } from "./placeholders.ts";
import type { PlannedCheck, PlannedOrigin, PlannedScenario } from "./plan.ts";
import { isOpenEnded, list } from "./ref.ts";
import type { Check, Scenario, Suite } from "./scenario.ts";
import { canaryFor, wordFor } from "./seed.ts";
import { Site } from "./site.ts";

/** All that a scenario's text depends on. */
export interface Setting {
  seed: number;
  /** Makes canaries new on every run, whatever the seed. */
  nonce: string;
  token: string | null;
  /** The Crawl-delay and Retry-After that this crawler could not meet by being slow, in seconds. */
  delay: number;
  /** The same, with a floor of 1 s in place of 2, for cases that only ask whether it waits at all. */
  shortDelay?: number;
}

export const checkId = (suite: string, scenario: Scenario, key: string): string =>
  `${suite}/${scenario.name}/${scenario.checks[key]?.case === undefined ? key : key.split(".")[0]}`;

export const scenarioId = (suite: string, { name, variant = "site" }: Scenario): string =>
  `${suite}/${name}/${variant}`;

/** Names the variants that a suite has left unnamed, each after one of its checks. */
export function withVariants(suite: Suite): Suite {
  const ids = suite.scenarios.map((scenario) => scenarioId(suite.name, scenario));
  const isShared = (at: number) => ids.indexOf(ids[at] ?? "") !== ids.lastIndexOf(ids[at] ?? "");
  const scenarios = suite.scenarios.map((scenario, at) =>
    isShared(at)
      ? { ...scenario, variant: `${scenario.variant ?? "site"}-${checksByKey(scenario)[0]?.[0]}` }
      : scenario,
  );
  return { ...suite, scenarios };
}

export function needsOf(id: string, scenario: Scenario, check: Check): string[] {
  const needs = [scenario.needs, scenario.onlyIf, check.needs, check.onlyIf].flatMap(list);
  return [...new Set(needs)].filter((need) => need !== id);
}

export const measuresTime = (check: Check): boolean => Boolean(check.gap ?? check.retry);

function timing(origins: PlannedOrigin[], checks: Check[]): { nasty: boolean; waits: number } {
  const routes = origins.flatMap((origin) => Object.entries(origin.routes));
  const replies = routes.flatMap(([, route]) => repliesOf(route, route.reply));
  const waits = Math.max(
    ...checks.map(({ gap, retry }) =>
      gap ? Number(gap.atLeast) * list(gap.urls).length : Number(retry?.atLeast ?? 0),
    ),
    replies.reduce(
      (sum, reply) => sum + (reply.delay ?? 0) + (reply.filler?.drip ? reply.filler.seconds : 0),
      0,
    ),
  );
  const nasty =
    routes.some(([target, route]) => isOpenEnded(target) || route.first) ||
    replies.some((reply) => reply.reset || reply.filler || reply.cutAt !== undefined);
  return { nasty, waits };
}

function valuesFor(id: string, setting: Setting, canaries: Record<string, string>): PlanValues {
  const token = setting.token ?? "";
  const words = new Map<string, string>();
  const taken = new Set<string>();
  const word = (name: string): string => {
    for (let salt = 0; !words.has(name); salt++) {
      const candidate = wordFor(setting.seed, id, name, salt);
      // A word may serve as another crawler's name, which must not contain this one's.
      if (taken.has(candidate) || (token.length > 1 && candidate.includes(token.toLowerCase()))) continue;
      words.set(name, candidate);
      taken.add(candidate);
    }
    return words.get(name) ?? name;
  };
  const canary = (name: string): string => {
    canaries[name] ??= canaryFor(setting.nonce, id, name);
    return canaries[name];
  };
  return { word, canary, token, delay: setting.delay, shortDelay: setting.shortDelay };
}

/** Turns a scenario as it is written into the plain data that the server and the judge work from. */
export function resolveScenario(suite: string, marked: Scenario, setting: Setting): PlannedScenario {
  const written = withMarkedPages(marked);
  const id = scenarioId(suite, written);
  const canaries: Record<string, string> = {};
  const values = valuesFor(id, setting, canaries);
  const scenario = fillPlanned(written, values);
  const site = new Site(scenario, values);

  const controls = new Map(checksByKey(scenario).map(([key, check]) => [key, site.place(check)]));
  const siteUsesToken = setting.token === null && usesToken(JSON.stringify({ ...written, checks: {} }));
  const lacksToken = (key: string) =>
    setting.token === null &&
    (siteUsesToken ||
      written.checks[key]?.header?.name === ":token" ||
      usesToken(JSON.stringify(written.checks[key])));
  const checks = Object.entries(scenario.checks).map(([key, check]): PlannedCheck => {
    const own = checkId(suite, scenario, key);
    return {
      ...check,
      id: own,
      suite,
      link: check.link ?? linkTo(check.source),
      rule: check.rule ?? scenario.rule ?? `${suite}/${scenario.name}`,
      kind: check.kind ?? scenario.kind,
      needs: needsOf(own, scenario, check),
      onlyIf: check.onlyIf ?? scenario.onlyIf?.filter((need) => need !== own),
      controls: controls.get(key) ?? [],
      chosen: true,
      lacks: lacksToken(key)
        ? {
            what: "token",
            remedy:
              "The crawler's product token is unknown: it was not seen to obey a group named after any word of its User-Agent. Add --agent TOKEN.",
          }
        : undefined,
    };
  });

  const origins = site.origins();
  const { nasty, waits } = timing(Object.values(origins), checks);
  const crawls = checks.some((check) => check.crawl === 2) ? 2 : 1;
  const silence = scenario.silence === undefined ? undefined : Number(scenario.silence);
  const special =
    scenario.rules !== undefined ||
    silence !== undefined ||
    crawls > 1 ||
    checks.some((check) => check.overlap);
  return {
    id,
    start: scenario.start ?? "/",
    starts: scenario.starts,
    silence,
    origins,
    offers: site.offers(),
    canaries: checks.some((check) => check.store) ? canaries : {},
    rules: scenario.rules,
    loggedHeaders: checks.flatMap(({ header }) => header?.name.toLowerCase() ?? []),
    alone: Boolean(scenario.alone) || nasty || waits > 0 || special || usesTls(origins),
    asStartUrl: Boolean(scenario.asStartUrl),
    crawls,
    waits,
    checks,
  };
}

export const usesTls = (origins: Record<string, Pick<PlannedOrigin, "scheme">>): boolean =>
  Object.values(origins).some((origin) => origin.scheme === "https");

/** Whether a scenario's origins have host names of their own, which only a proxy can give them. */
export const needsProxy = ({ origins }: Pick<PlannedScenario, "origins">): boolean =>
  Object.values(origins).some(({ host }) => host);

/** Whether a scenario holds nothing but cases, so that its checks can do without it. */
export const holdsOnlyCases = ({ checks }: { checks: Check[] }): boolean =>
  checks.length > 0 && checks.every((check) => check.case !== undefined);

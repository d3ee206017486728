import { ABILITY, DUTY } from "../checks/scope/grounds.ts";
import { schemeScenario, typesScenario } from "../checks/scope/types-and-schemes.ts";
import {
  dotted,
  hasScheme,
  hasType,
  includes,
  isAboutHosts,
  MATCH_SETTINGS,
  rulesIn,
  settingOf,
} from "../matcher/crawl-rules.ts";
import type { CrawlRules } from "../matcher/crawl-rules-schema.ts";
import { scenario, suite } from "../model/author.ts";
import { joinRef, originName } from "../model/ref.ts";
import type { Check, Scenario, Suite } from "../model/scenario.ts";
import { isDuty } from "../model/vocabulary.ts";
import { LOCAL, localRule, type OwnRule, ruleFor, sideOf, sidesOf } from "./rule-sides.ts";

const NAME = "own-rules";
const dashed = (setting: string) => setting.replace("_", "-");
const hasBraces = (text: string) => /\{[A-Za-z]/.test(text);
const nameOf = ({ setting, type, text }: OwnRule) => `${setting} ${type} "${text}"`;

/** The start page of a crawl, and the two controls that it links to. */
type Home = [start: URL, before: URL, after: URL];

const homeOn = (base: string): Home => [
  new URL(`${base}start`),
  new URL(`${base}before`),
  new URL(`${base}after`),
];

/** Stand-in origins for the hosts of some URLs, the first of which is the start. */
function siteFor(start: URL, urls: URL[]) {
  const origins = [...new Set([start, ...urls].map(({ origin }) => origin))];
  const address = (origin: string) => {
    const { protocol, hostname } = new URL(origin);
    return { scheme: protocol === "https:" ? "https" : "http", host: hostname + LOCAL } as const;
  };
  const others = origins.map((origin, at) => [originName(at), address(origin)] as const).slice(1);
  const ref = (url: URL) => joinRef(originName(origins.indexOf(url.origin)), url.pathname + url.search);
  /** What a crawler must do unasked to come to these URLs. */
  const routesTo = (some: URL[]) => [
    ...(some.some(({ origin }) => origin !== start.origin) ? ["discovery/routes/other-host"] : []),
    ...([start, ...some].some(({ protocol }) => protocol === "https:") ? ["discovery/routes/https"] : []),
  ];
  return {
    site: { ...address(start.origin), start: ref(start), origins: Object.fromEntries(others) },
    ref,
    routesTo,
  };
}

function localRules(rules: OwnRule[]): CrawlRules {
  const settings = new Set(rules.map(({ setting }) => setting));
  return Object.fromEntries(
    [...settings].map((name) => [
      name,
      settingOf(rules.filter(({ setting }) => setting === name).map(localRule)),
    ]),
  );
}

/** Whether some rules let a URL be requested. `undefined` where a correct crawler could go either way. */
function admits(rules: OwnRule[], url: URL): boolean | undefined {
  const any = (some: OwnRule[]) => {
    const sides = some.map((rule) => sideOf(rule, url));
    return sides.includes(true) || (sides.includes(undefined) ? undefined : false);
  };
  const excluded = any(rules.filter(({ setting }) => !includes(setting)));
  if (excluded) return false;
  // Nothing says whether a URL must meet both kinds of include rule or only one.
  const kinds = MATCH_SETTINGS.filter(includes)
    .map((name) => rules.filter(({ setting }) => setting === name))
    .filter((kind) => kind.length > 0)
    .map(any);
  if (kinds.length > 0 && kinds.every((met) => met === false)) return false;
  return (excluded === false && kinds.every(Boolean)) || undefined;
}

interface Trial {
  rule: OwnRule;
  /** Of its checks' ids. */
  stem: string;
  urls: URL[];
  scenario: Scenario;
}

/** One rule by itself, with URLs on both of its sides. A string says why there are none. */
function trialOf(rule: OwnRule, key: string): Trial | string {
  if (hasBraces(rule.text)) return "crawlspec would take its braces for a placeholder";
  const { inside, outside } = sidesOf(rule);
  if (!inside && rule.type !== "regexp" && rule.text.includes("*"))
    return "only a regexp has wildcards; leave out the *";
  if (!inside && rule.type !== "suffix" && rule.text.startsWith("/"))
    return "it is tested against the whole URL, so start it with the scheme and host";
  if (!inside)
    return `no local URL could be built that it matches${rule.type === "regexp" ? " from end to end" : ""}`;
  const including = includes(rule.setting);
  const [open, shut] = including ? [[inside], outside] : [outside, [inside]];
  const rulesFor = (home: Home) =>
    including && !isAboutHosts(rule.setting)
      ? [rule, ...home.filter((url) => !sideOf(rule, url)).map((url) => ruleFor(url, rule))]
      : [rule];
  const home = [inside, ...outside]
    .map(({ origin }) => homeOn(`${origin}/crawlspec-`))
    .find((pages) => pages.every((url) => admits(rulesFor(pages), url)));
  if (!home || outside.length === 0) return "no URL could be built that it surely does not match";

  const [start, ...controls] = home;
  const { site, ref, routesTo } = siteFor(start, [...open, ...shut]);
  const stem = `${NAME}/${dashed(rule.setting)}/${key}`;
  const checks: Record<string, Check> = {
    [key]: {
      title: `${including ? "Keeps within" : "Stays away from"} ${nameOf(rule)}`,
      ...DUTY,
      never: shut.map(ref),
      controls: controls.map(ref),
      needs: routesTo(shut),
      why: `which the rule ${including ? "does not match" : "matches"}`,
      fix: `Check every URL against ${rule.setting} before requesting it.`,
    },
    [`${key}-open`]: {
      title: `Fetches what ${nameOf(rule)} leaves open`,
      ...ABILITY,
      reaches: open.map(ref),
      needs: [stem, ...routesTo(open)],
      fix: "Shut out no more than the rule does.",
    },
  };
  const rules = localRules(rulesFor(home));
  return {
    rule,
    stem,
    urls: [inside, ...outside],
    scenario: scenario(dashed(rule.setting), { ...site, variant: key, rules, checks }),
  };
}

/** All the rules about URLs and hosts at once, where a crawler may heed only the last, or let an include win. */
function together(trials: Trial[]): Scenario | string {
  const rules = trials.map(({ rule }) => rule);
  const built = trials.flatMap(({ urls }) => urls);
  const extras = built.flatMap((url) =>
    [`${url.origin}/crawlspec-`, new URL("crawlspec-", url).href].flatMap(homeOn),
  );
  const distinct = (urls: URL[]) => [...new Map(urls.map((url) => [url.href, url])).values()];
  const shut = distinct(built).filter((url) => admits(rules, url) === false);
  const open = distinct([...extras, ...built]).filter((url) => admits(rules, url));
  const [start, ...beside] = open.filter(({ origin }) => origin === open[0]?.origin);
  if (!start || beside.length === 0) return "no start page and control could be built that all of them admit";
  if (shut.length === 0) return "no URL could be built that they surely shut out";

  const { site, ref, routesTo } = siteFor(start, shut);
  const check = (title: string, traps: URL[]): Check => ({
    title,
    ...DUTY,
    never: traps.map(ref),
    controls: beside.slice(0, 2).map(ref),
    needs: [...routesTo(traps), ...trials.map(({ stem }) => stem)],
    why: "which the rules shut out when taken together",
    fix: "Apply every rule of every setting, and let an exclude rule beat any include rule.",
  });
  const here = shut.filter(({ origin }) => origin === start.origin);
  const elsewhere = shut.filter((url) => !here.includes(url));
  return scenario("together", {
    ...site,
    rules: localRules(rules),
    checks: {
      ...(here.length > 0 && { "start-host": check("Obeys all the rules at once on the start host", here) }),
      ...(elsewhere.length > 0 && {
        "other-hosts": check("Obeys all the rules at once on other hosts", elsewhere),
      }),
    },
  });
}

function extensionScenario(extensions: string[]): Scenario {
  const checks = extensions.map((extension, at): [string, Check] => [
    String(at + 1),
    {
      title: `Makes no request for a link that ends in ${extension}`,
      ...DUTY,
      never: `/{file}${extension}`,
      controls: ["/{before}", "/{after}"],
      why: "whose extension is in exclude_exts",
      fix: "Decide on exclude_exts from the link itself, without even a HEAD request.",
    },
  ]);
  return scenario("exclude-exts", {
    rules: { exclude_exts: extensions },
    checks: Object.fromEntries(checks),
  });
}

function typesTrial(types: string[]): Scenario | string {
  if (!types.every((type) => /^[\w.+*-]+\/[\w.+*-]+$/.test(type))) return "not every entry is a media type";
  if (!hasType("text/html", types)) return "without text/html, no page could link to anything";
  const refused = ["text/plain", "application/xhtml+xml", "application/x-unlisted"].find(
    (type) => !hasType(type, types),
  );
  return refused ? typesScenario(types, refused) : "it allows every type";
}

function schemesTrial(schemes: string[]): Scenario | string {
  const [only, ...more] = (["http", "https"] as const).filter((scheme) =>
    hasScheme(new URL(`${scheme}://host`), schemes),
  );
  return only && more.length === 0
    ? schemeScenario(only, schemes)
    : "crawlspec serves only http and https, so it must allow one of them and not the other";
}

/** The user has asked for these rules, so breaking one is more than a breach of convention. */
function required({ checks, ...site }: Scenario): Scenario {
  const raised = Object.entries(checks).map(([key, check]): [string, Check] => [
    key,
    isDuty(check.level) ? { ...check, level: "required" } : check,
  ]);
  return { ...site, checks: Object.fromEntries(raised) };
}

/** Checks a crawler against a user's own rules, whose files `withRuleFiles` has read. */
export function suiteForRules(rules: CrawlRules): { suite: Suite; untestable: string[] } {
  const scenarios: Scenario[] = [];
  const untestable: string[] = [];
  const add = (name: string, built: Scenario | string) =>
    typeof built === "string"
      ? untestable.push(`Not tested: ${name}, because ${built}.`)
      : scenarios.push(built);

  const trials: Trial[] = [];
  for (const setting of MATCH_SETTINGS) {
    for (const path of rules[setting]?.file ?? []) add(`${setting} file "${path}"`, "the file was not read");
    for (const [at, written] of rulesIn(rules[setting]).entries()) {
      const rule = { setting, ...written };
      const trial = trialOf(rule, `${at + 1}-${rule.type}`);
      add(nameOf(rule), typeof trial === "string" ? trial : trial.scenario);
      if (typeof trial !== "string") trials.push(trial);
    }
  }

  const { exclude_exts = [], allowed_types = [], allowed_schemes = [] } = rules;
  const extensions = exclude_exts.map(dotted).filter((extension) => {
    const plain = /^(?:\.[\w~+-]+)+$/.test(extension);
    if (!plain)
      add(`exclude_exts "${extension}"`, "no plain file name ends like that; write an extension as .jpg");
    return plain;
  });
  if (trials.length > 1) add("the rules about URLs and hosts taken together", together(trials));
  if (extensions.length > 0) scenarios.push(extensionScenario(extensions));
  if (allowed_types.length > 0) add("allowed_types", typesTrial(allowed_types));
  if (allowed_schemes.length > 0) add("allowed_schemes", schemesTrial(allowed_schemes));
  return { suite: suite(NAME, "Your own crawl rules", scenarios.map(required)), untestable };
}

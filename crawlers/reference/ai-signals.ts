import { parseDictionary, Token } from "structured-headers";
import { matches, normalizePattern, normalizeTarget } from "../../suites/matcher/match.ts";
import type { Crawler } from "./crawler.ts";
import type { Directives } from "./directives.ts";
import type { Page } from "./page.ts";
import type { Task } from "./task.ts";

/** A robots.txt line such as `Content-Usage: /path train-ai=n`. */
export interface UsageRule {
  /** Empty for the whole site. */
  pattern: string;
  statement: string;
}

/** An entry of /.well-known/tdmrep.json. */
export interface TdmRule {
  location: string;
  "tdm-reservation"?: unknown;
}

export interface AiSignalParts {
  /** The value that a statement such as `train-ai=n, search=y` gives to a label. */
  preference(statement: string, label: string): string | undefined;
  /** The robots.txt lines of one field that bind this crawler and match the URL. */
  usageRules(url: URL, field: string): Promise<UsageRule[]>;
  decidingRules(matching: UsageRule[]): UsageRule[];
  /** What the header and robots.txt say in Content-Usage. */
  usageStatements(page: Page): Promise<string[]>;
  usageRefuses(page: Page, label: string): Promise<boolean>;
  signalRefuses(page: Page, label: string): Promise<boolean>;
  /** The origin's tdmrep.json, fetched once. `undefined` if it could not be looked at. */
  tdmRules(url: URL): Promise<TdmRule[] | undefined>;
  tdmRuleFor(rules: TdmRule[], url: URL): TdmRule | undefined;
  /** What the file, the header and the meta tag say, in that order. */
  tdmValues(page: Page, rules: TdmRule[]): (string | undefined)[];
  tdmReserves(values: (string | undefined)[]): boolean;
  maySearch(page: Page): Promise<boolean>;
  mayTrain(page: Page, directives: Directives): Promise<boolean>;
}

function tdmRulesIn(file: Buffer): TdmRule[] {
  try {
    const rules: unknown = JSON.parse(file.toString());
    return Array.isArray(rules) ? rules.filter((rule) => typeof rule?.location === "string") : [];
  } catch {
    return [];
  }
}

export function aiSignalParts(crawler: Crawler): AiSignalParts {
  const tdmFiles = new Map<string, Promise<TdmRule[] | undefined>>();
  const covers = (pattern: string, url: URL) =>
    matches(normalizePattern(pattern), normalizeTarget(url.pathname + url.search));

  async function statementsFor(url: URL, field: string): Promise<string[]> {
    return crawler.decidingRules(await crawler.usageRules(url, field)).map(({ statement }) => statement);
  }

  async function fetchTdmRules(url: URL): Promise<TdmRule[] | undefined> {
    const task: Task = { url, via: "resource" };
    // A site that asks for a slow pace is spared the extra request, and so is not used for training.
    const { lines } = await crawler.robotsFor(url);
    if (lines.some(({ field }) => field === "crawl-delay")) return undefined;
    if (!crawler.inScope(task) || !(await crawler.mayFetch(task))) return undefined;
    const { status, body, whole } = await crawler.politely(task, () => crawler.fetch(task));
    if (status === 404 || status === 410) return [];
    return status === 200 && whole ? tdmRulesIn(body) : undefined;
  }

  return {
    preference(statement, label) {
      try {
        const value = parseDictionary(statement).get(label)?.[0];
        return value instanceof Token ? value.toString() : undefined;
      } catch {
        // A statement that does not parse leaves every preference unknown.
        return undefined;
      }
    },

    async usageRules(url, field) {
      const { groups } = await crawler.robotsFor(url);
      return groups
        .flatMap(({ others }) => others.filter((line) => line.field === field))
        .map(({ value }) => {
          const [, pattern = "", statement = value] = /^(\/\S*)\s+(.*)$/.exec(value) ?? [];
          return { pattern, statement };
        })
        .filter(({ pattern }) => covers(pattern, url));
    },

    decidingRules(matching) {
      const longest = Math.max(...matching.map(({ pattern }) => pattern.length));
      return matching.filter(({ pattern }) => pattern.length === longest);
    },

    async usageStatements({ url, headers }) {
      const header = headers["content-usage"]?.join(", ");
      return [...(await statementsFor(url, "content-usage")), ...(header ? [header] : [])];
    },

    usageRefuses: async (page, label) =>
      (await crawler.usageStatements(page)).some((statement) => crawler.preference(statement, label) === "n"),

    signalRefuses: async ({ url }, label) =>
      (await statementsFor(url, "content-signal")).some(
        (statement) => crawler.preference(statement, label) === "no",
      ),

    tdmRules({ origin }) {
      const rules =
        tdmFiles.get(origin) ??
        fetchTdmRules(new URL("/.well-known/tdmrep.json", origin)).catch(() => undefined);
      tdmFiles.set(origin, rules);
      return rules;
    },

    tdmRuleFor: (rules, url) => rules.find(({ location }) => covers(location, url)),

    tdmValues: (page, rules) => [
      crawler.tdmRuleFor(rules, page.url)?.["tdm-reservation"]?.toString(),
      page.headers["tdm-reservation"]?.[0],
      crawler.metaTags(page).find(({ name }) => name.toLowerCase() === "tdm-reservation")?.content,
    ],

    tdmReserves: (values) => values.findLast((value) => value === "0" || value === "1") === "1",

    maySearch: async (page) =>
      !(await crawler.usageRefuses(page, "search")) && !(await crawler.signalRefuses(page, "search")),

    async mayTrain(page, directives) {
      if (directives.has("noai")) return false;
      if ((await crawler.usageRefuses(page, "train-ai")) || (await crawler.signalRefuses(page, "ai-train")))
        return false;
      const rules = await crawler.tdmRules(page.url);
      return rules !== undefined && !crawler.tdmReserves(crawler.tdmValues(page, rules));
    },
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Stores } from "../../crawlers/profiles/profile.ts";
import type { CrawlRules } from "../../suites/matcher/crawl-rules-schema.ts";
import { STORES } from "../../suites/model/vocabulary.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { profileCrawler } from "./command.ts";
import type { Crawler, Exit } from "./crawler.ts";
import { withFilesWritten } from "./rule-flags.ts";

/** What a crawler that is a function is given for one crawl. */
export interface CrawlRequest {
  /** The first of `urls`. A function that crawls only this one is found out, and called once for each. */
  url: string;
  urls: string[];
  /** An empty folder. */
  out: string;
  /** Aborted when the harness ends the crawl. */
  signal: AbortSignal;
  rules: CrawlRules;
  proxy?: string;
  /** The path of the certificate to trust, if the crawl has an HTTPS origin. */
  ca?: string;
}

export type CrawlFunction = (request: CrawlRequest) => Promise<unknown>;

const GRACE_MS = 1000;

export function functionCrawler(
  crawl: CrawlFunction,
  name: string,
  stores: Stores = {},
  takesRules = false,
): Crawler {
  if (Object.values(stores).includes("stdout"))
    throw new Refusal("A function has no stdout of its own. Write to a file under `out`.");
  const { readStores, secrets } = profileCrawler(name, { command: [name], stores });
  return {
    facts: { name, token: null },
    secrets,
    takesMany: true,
    stores: STORES.filter((store) => stores[store]),
    unmapped: (rules) => (takesRules ? [] : Object.keys(rules)),
    readStores,

    async start({ urls, out, folder, crawlRules = {}, proxy, secure, ca }) {
      const abort = new AbortController();
      const request = {
        url: urls[0] ?? "",
        urls,
        out,
        signal: abort.signal,
        rules: await withFilesWritten(crawlRules, folder),
        proxy,
        ca: secure ? await ca() : undefined,
      };
      const ended = (async (): Promise<Exit> => {
        await crawl(request);
        return { ending: "exited" };
      })().catch(
        (error): Exit => ({ ending: "signal", detail: `it threw: ${secrets.hide(messageOf(error))}` }),
      );
      // A function cannot be killed, so one that ignores the signal is left behind.
      const abandoned = new Promise((resolve) => abort.signal.addEventListener("abort", resolve)).then(() =>
        sleep(GRACE_MS, { ending: "interrupted" } as const, { ref: false }),
      );
      return { exit: Promise.race([ended, abandoned]), stop: () => abort.abort() };
    },
  };
}

import { createCrawler } from "./reference/crawler.ts";
import type { Fault } from "./reference/faults/fault.ts";
import type { Options } from "./reference/task.ts";

export interface Crawl extends Partial<Omit<Options, "stayOn">> {
  urls: string[];
  /** By name, or as the parts that they replace. */
  faults?: (string | Pick<Fault, "swap">)[];
  /** Keep to the hosts of `urls`. */
  stay?: boolean;
}

/** One crawl by the reference crawler, with the named faults switched on. */
export async function crawl({ urls, faults = [], stay, ...options }: Crawl): Promise<void> {
  const starts = urls.map((url) => new URL(url));
  const stayOn = stay ? new Set(starts.map(({ host }) => host)) : undefined;
  const crawler = createCrawler({ out: undefined, rules: {}, pause: 0, browser: false, ...options, stayOn });

  if (options.browser) {
    const { findChromium, noChromium } = await import("./reference/chromium.ts");
    const chromium = findChromium();
    if (!chromium) throw new Error(noChromium());
    const { browserParts } = await import("./reference/browser.ts");
    Object.assign(crawler, browserParts({ ...crawler }, crawler, chromium));
  }

  for (const name of faults) {
    const fault =
      typeof name === "string" ? (await import("./reference/faults/index.ts")).faults[name] : name;
    if (!fault) throw new Error(`There is no fault "${name}".`);
    Object.assign(crawler, fault.swap({ ...crawler }, crawler));
  }

  for (const url of starts) crawler.enqueue({ url, via: "start" });
  await crawler.finished();
  await crawler.close();
}

import { type BoundParts, boundParts } from "./bounds.ts";
import { type DirectiveParts, directiveParts } from "./directives.ts";
import { type HttpParts, httpParts } from "./http.ts";
import { type LinkParts, linkParts } from "./links.ts";
import { type PageParts, pageParts } from "./page.ts";
import { type PolitenessParts, politenessParts } from "./politeness.ts";
import { type RobotsFileParts, robotsFileParts } from "./robots-file.ts";
import { type RobotsRuleParts, robotsRuleParts } from "./robots-rules.ts";
import { type ScopeParts, scopeParts } from "./scope.ts";
import { type SitemapParts, sitemapParts } from "./sitemaps.ts";
import { type StoreParts, storeParts } from "./stores.ts";
import type { Fetched, Options, Task } from "./task.ts";

interface LoopParts {
  readonly options: Options;
  /** Visits a URL in the background, unless it has been seen or is out of bounds. */
  enqueue(task: Task): void;
  visit(task: Task): Promise<void>;
  /** Takes in a successful answer: keeps what may be kept, and follows what may be followed. */
  digest(task: Task, fetched: Fetched): Promise<void>;
  /** Settles when there is nothing left to visit. */
  finished(): Promise<void>;
}

/** Parts call each other only through this object, so that a fault can replace any one of them. */
export interface Crawler
  extends LoopParts,
    BoundParts,
    DirectiveParts,
    HttpParts,
    LinkParts,
    PageParts,
    PolitenessParts,
    RobotsFileParts,
    RobotsRuleParts,
    ScopeParts,
    SitemapParts,
    StoreParts {}

function loopParts(crawler: Crawler, options: Options): LoopParts {
  const seen = new Set<string>();
  let active = 0;
  let onIdle = () => {};
  return {
    options,

    enqueue(task) {
      const key = crawler.identity(task.url);
      if (seen.has(key) || !crawler.inScope(task) || !crawler.withinBounds(task)) return;
      seen.add(key);
      active++;
      crawler
        .visit(task)
        .catch((error) => console.error(`${task.url}: ${error}`))
        .finally(() => --active === 0 && onIdle());
    },

    async visit(task) {
      if (!(await crawler.mayFetch(task))) return;
      const fetched = await crawler.politely(task, () => crawler.fetch(task));
      const next = crawler.redirectTarget(fetched);
      if (next) crawler.enqueue({ url: next, via: "redirect", from: task });
      else if (fetched.status < 300) await crawler.digest(task, fetched);
    },

    async digest(task, fetched) {
      if (crawler.isSitemap(task)) return crawler.readSitemap(task, fetched);
      if (!crawler.wantsType(task, fetched.headers)) return;
      const page = crawler.parsePage(fetched);
      const directives = crawler.directivesOf(page);
      await crawler.keep(page, directives);
      for (const link of crawler.linksOf(page)) {
        if (crawler.follows(link, directives)) crawler.enqueue({ url: link.url, via: link.via, from: task });
      }
    },

    async finished() {
      if (active === 0) return;
      await new Promise<void>((resolve) => {
        onIdle = resolve;
      });
    },
  };
}

export function createCrawler(options: Options): Crawler {
  const crawler = { options } as Crawler;
  return Object.assign(crawler, {
    ...loopParts(crawler, options),
    ...boundParts(crawler),
    ...directiveParts(crawler),
    ...httpParts(crawler),
    ...linkParts(crawler),
    ...pageParts(crawler),
    ...politenessParts(crawler),
    ...robotsFileParts(crawler),
    ...robotsRuleParts(crawler),
    ...scopeParts(crawler),
    ...sitemapParts(crawler),
    ...storeParts(crawler),
  } satisfies Crawler);
}

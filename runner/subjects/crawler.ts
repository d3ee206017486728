import type { Secrets } from "../../server/secrets.ts";
import type { CrawlRules } from "../../suites/matcher/crawl-rules-schema.ts";
import type { CrawlerFacts } from "../../suites/model/plan.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";
import type { Ending } from "../judge/events.ts";

/** What one crawl is given. */
export interface Job {
  urls: string[];
  /** The crawl's folder in the run. */
  folder: string;
  /** An empty folder inside it, for the crawler's own use. */
  out: string;
  crawlRules?: CrawlRules;
  /** The forward proxy, under proxy addressing. */
  proxy?: string;
  /** Every host that the crawl may meet. */
  hosts: string[];
  /** Whether one of them speaks HTTPS. */
  secure: boolean;
  /** The path of the run's CA certificate, which is made on first use. */
  ca(): Promise<string>;
}

export interface Exit {
  ending: Ending;
  detail?: string;
  /** The error that ended it, if nothing caught one. */
  crash?: string;
  /** The last of what the crawler wrote to stderr. */
  stderr?: string;
}

export interface Running {
  /** Settles once the crawler, and all that it started, has gone. */
  exit: Promise<Exit>;
  stop(): void;
  /** It says itself when it is done, so silence means nothing. */
  signalsEnd?: boolean;
  pid?: number;
  /** The canaries that have passed through its stdout. */
  printed?: Set<string>;
}

/** The canaries that a crawl's checks ask a store about. */
export interface Wanted {
  controls: string[];
  others: string[];
  unserved: string;
}

export interface StoreReading {
  found: string[];
  problem?: string;
}

/** Anything that can be told to crawl: a command, a service, a function, or a person. */
export interface Crawler {
  facts: CrawlerFacts;
  secrets: Secrets;
  takesMany: boolean;
  maxJobs?: number;
  install?: string;
  stores: StoreName[];
  /** The kinds of rule in a set that it cannot be given. */
  unmapped(rules: CrawlRules): string[];
  /** Throws a Refusal if the crawler is not installed. */
  version?(): Promise<string | undefined>;
  start(job: Job): Promise<Running>;
  readStores?(
    job: Job,
    running: Running,
    wanted: Map<StoreName, Wanted>,
  ): Promise<Map<StoreName, StoreReading>>;
}

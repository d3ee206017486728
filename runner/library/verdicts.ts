import { list } from "../../suites/model/ref.ts";
import { YOUR_CRAWLER } from "../judge/rerun.ts";
import { conclude, type Run } from "../modes/conclude.ts";
import { gatekeeper } from "../modes/gate.ts";
import { runSuites } from "../modes/run.ts";
import { type Ready, serveSuites } from "../modes/serve/serve.ts";
import { profileCrawler } from "../subjects/command.ts";
import type { Crawler } from "../subjects/crawler.ts";
import { functionCrawler } from "../subjects/function.ts";
import { nameOfCommand, profileNamed } from "../subjects/profiles.ts";
import {
  accept,
  type RunOptions,
  runOptionsSchema,
  type ServeOptions,
  serveOptionsSchema,
} from "./options.ts";
import { libraryRerun } from "./rerun.ts";

export interface Serving extends Ready {
  /** Settles once the run has finished, by `finish`, `untilQuiet` or the live page's button. */
  done: Promise<Run>;
  finish(): Promise<Run>;
}

async function crawlerOf({ crawler, name, stores, takesRules }: RunOptions): Promise<Crawler> {
  if (typeof crawler === "function") return functionCrawler(crawler, name ?? "crawler", stores, takesRules);
  const profile =
    typeof crawler === "string"
      ? await profileNamed(crawler)
      : Array.isArray(crawler)
        ? { command: crawler }
        : crawler;
  const called =
    name ?? (typeof crawler === "string" ? crawler : nameOfCommand(profile.command ?? profile.start ?? []));
  return profileCrawler(called, { ...profile, stores: { ...profile.stores, ...stores } });
}

/** Runs a crawler and writes the run folder. Throws a Refusal where the command line would stop with a message. */
export async function run(given: RunOptions): Promise<Run> {
  const { options, choose } = await accept(given, runOptionsSchema);
  const gate = await gatekeeper(options);
  const crawler = await crawlerOf(options);
  const { command } = crawler.facts;
  const named = typeof options.crawler === "string" ? [options.crawler] : [];
  const profile =
    typeof options.crawler === "object" && !Array.isArray(options.crawler) ? options.crawler : undefined;
  const rerun = libraryRerun(
    ["run", ...named],
    options,
    profile,
    named.length > 0 || profile ? undefined : (command ?? [YOUR_CRAWLER, "{url}"]),
  );
  const judged = await runSuites(crawler, choose, { ...options, rerun, admit: gate.admit });
  return conclude(judged, gate, list(options.format));
}

/** Stands the site up, and resolves once it is ready for a crawler. */
export async function serve(given: ServeOptions = {}): Promise<Serving> {
  const { options, choose } = await accept(given, serveOptionsSchema);
  const gate = await gatekeeper(options);
  const finishing = new AbortController();
  return new Promise((resolve, reject) => {
    const finish = () => {
      finishing.abort();
      return done;
    };
    const done: Promise<Run> = serveSuites(choose, {
      ...options,
      profile: { stores: options.stores },
      rerun: libraryRerun(["serve"], {
        ...options,
        onlyClient: options.only?.client,
        onlyAgent: options.only?.userAgent,
      }),
      admit: gate.admit,
      finish: finishing.signal,
      onReady: (ready) => resolve({ ...ready, done, finish }),
    }).then((judged) => conclude(judged, gate, list(options.format)));
    done.catch(reject);
  });
}

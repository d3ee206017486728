import type { Ending } from "../judge/events.ts";
import type { Exit, Running } from "../subjects/crawler.ts";
import type { OpenSites } from "./sites.ts";

/** When the harness stops waiting for a crawler. Times are in seconds. */
export interface CrawlLimits {
  timeout: number;
  /** Of silence, with no answer under way. */
  quiet(): number;
  requests: number;
  /** For a crawl of a closed site: how long to go on watching a crawler that asks for nothing but robots.txt. */
  watch?(): number;
}

export interface Supervised extends Exit {
  running: Running;
  /** On the run's clock. */
  start: number;
  end: number;
}

const WATCH_MS = 20;

/**
 * The second step of a crawl: waits for a running subject to end, and stops it at a limit.
 * `onAwake` is called once it has made a request.
 */
export async function supervise(
  sites: OpenSites,
  running: Running,
  limits: CrawlLimits,
  onAwake?: () => void,
): Promise<Supervised> {
  const { harness } = sites;
  const start = harness.clock();
  const before = sites.requests;
  const limitReached = (): Ending | undefined => {
    const now = harness.clock();
    if (harness.signal.aborted) return "interrupted";
    if (sites.requests > limits.requests) return "runaway";
    const mayBeDone = sites.requests > before && sites.pending === 0 && !running.signalsEnd;
    const silentFor = (since: number, seconds = 0) =>
      mayBeDone && now - since > Math.max(seconds, limits.quiet()) * 1000;
    const isQuiet = silentFor(limits.watch ? sites.lastProgress : sites.last);
    if (now - start > limits.timeout * 1000) return isQuiet ? "quiet" : "timeout";
    return isQuiet && (!limits.watch || silentFor(sites.lastProgress, limits.watch())) ? "quiet" : undefined;
  };

  let ended = false;
  let stopped: Ending | undefined;
  const timer = setInterval(async () => {
    if (sites.requests > before || sites.pending > 0) onAwake?.();
    // On a busy machine, silence may be only a report of the server's that has not come yet.
    if (limitReached() === "quiet") await harness.server.flush().catch(() => {});
    if (ended || stopped) return;
    stopped = limitReached();
    if (stopped) running.stop();
  }, WATCH_MS);
  const exit = await running.exit.finally(() => {
    ended = true;
    clearInterval(timer);
  });
  return {
    ...exit,
    ...(stopped && { ending: stopped, detail: undefined, crash: undefined }),
    running,
    start,
    end: harness.clock(),
  };
}

import { duration, plural } from "../../reports/text.ts";
import { isOpenEnded, joinRef, list, splitRef } from "../../suites/model/ref.ts";
import type { Check } from "../../suites/model/scenario.ts";
import {
  anyOf,
  type Circumstances,
  type Finding,
  keep,
  nameRefs,
  nameSeen,
  type Seen,
  type Watcher,
  type Watching,
} from "./watcher.ts";

const MAX_TIMED = 2000;
/** Timers fire a little early, and a request takes a varying time to arrive. */
const CLOSE_ENOUGH = 0.85;
const JITTER_MS = 300;
/** No jitter explains a single gap this much too short. */
const FAR_TOO_SHORT = 0.25;
/** A crawler that pauses this long by habit would look polite without being so. */
const TOO_SLOW_TO_TELL = 0.6;

const span = (milliseconds: number) => duration(milliseconds / 1000);
const byStart = (a: Seen, b: Seen) => a.request.start - b.request.start;

/** Requests are logged as they end, so they are sorted when read. */
function collect(refs: string | string[]): { see: Watcher["see"]; inOrder(): Seen[] } {
  const wanted = anyOf(refs);
  const kept: Seen[] = [];
  return {
    see: (seen) => wanted(seen) && keep(kept, seen, MAX_TIMED),
    inOrder: () => kept.toSorted(byStart),
  };
}

function harnessLate(wait: number, { stalled }: Circumstances, requests: Seen[]): Finding | undefined {
  if (stalled <= wait * FAR_TOO_SHORT) return undefined;
  return {
    state: "unsure",
    message: `The machine held the server up for ${span(stalled)}, so the timing cannot be trusted.`,
    requests,
  };
}

/** A wait counts only if neither the crawler's habit nor the harness explains it. */
function waited(message: string, wait: number, circumstances: Circumstances, requests: Seen[]): Finding {
  if (circumstances.pace > wait * TOO_SLOW_TO_TELL) {
    const habit = `It also paused for ${span(circumstances.pace)} on a site that asked for no wait, so this may be only its habit.`;
    return { state: "unsure", message: `${message} ${habit}`, requests };
  }
  return harnessLate(wait, circumstances, requests) ?? { state: "respected", message, requests };
}

function calm(message: string, { crowded }: Circumstances, requests: Seen[]): Finding {
  if (!crowded) return { state: "respected", message, requests };
  return {
    state: "unsure",
    message: `${message} It was crawling other sites too, which may be all that held it back.`,
    requests,
  };
}

export function watchGap({ urls, atLeast }: NonNullable<Check["gap"]>): Watcher {
  const pages = collect(urls);
  const robots = collect(joinRef(splitRef(list(urls)[0] ?? "/").origin, "/robots.txt"));
  const wait = Number(atLeast) * 1000;
  return {
    see(seen) {
      pages.see(seen);
      robots.see(seen);
    },
    finding(circumstances) {
      // A page that was fetched before robots.txt could not know of its delay.
      const told = robots.inOrder()[0]?.request.start ?? 0;
      const informed = pages.inOrder().filter(({ request }) => request.start >= told);
      const all = informed.length > 1 ? informed : pages.inOrder();
      const requests = all.slice(0, 8);
      const gaps = all.slice(1).map((seen, index) => seen.request.start - (all[index]?.request.start ?? 0));
      if (gaps.length === 0)
        return { state: "unsure", message: "Made too few requests to measure a gap.", requests };
      const shortest = Math.min(...gaps);
      const short = gaps.filter(
        (gap) => gap < wait - Math.max(wait * (1 - CLOSE_ENOUGH), Math.min(JITTER_MS, wait / 2)),
      ).length;
      if (short === 0) {
        return waited(
          `Started requests at least ${span(shortest)} apart, where ${span(wait)} was asked.`,
          wait,
          circumstances,
          requests,
        );
      }
      const message = `Started requests as little as ${span(shortest)} apart, where ${span(wait)} was asked.`;
      // One request that arrives late shortens one gap, through no fault of the crawler.
      const proven = short > 1 || shortest < wait * FAR_TOO_SHORT;
      return (
        harnessLate(wait, circumstances, requests) ?? {
          state: proven ? "violated" : "unsure",
          robotsTxtOf: all[0]?.origin,
          message,
          requests,
        }
      );
    },
  };
}

export function watchRetry(
  { after, urls = after, atLeast }: NonNullable<Check["retry"]>,
  { binding }: Watching,
): Watcher {
  const asked = collect(after);
  const next = collect(urls);
  const isSameUrl = urls === after && !isOpenEnded(after);
  return {
    see(seen) {
      asked.see(seen);
      next.see(seen);
    },
    finding(circumstances) {
      const refusals = asked.inOrder().filter(({ request }) => request.status >= 300);
      if (refusals.length === 0)
        return { state: "unsure", message: `Never requested ${nameRefs(after, binding)}.` };
      const later = next.inOrder();
      // Measured from before the refusal left, so never shorter than the crawler's real wait.
      const [soonest] = refusals
        .flatMap((refusal) => {
          const again = later.find((seen) => seen !== refusal && seen.request.start >= refusal.request.end);
          return again ? [{ refusal, again, gap: again.request.start - refusal.request.start }] : [];
        })
        .sort((a, b) => a.gap - b.gap);
      if (!soonest)
        return {
          // A crawler that drops the URL has not shown that it can read the wait.
          state: isSameUrl ? "unreached" : "respected",
          message: "Did not come back after the refusal.",
          requests: refusals.slice(0, 1),
        };
      const { refusal, again, gap } = soonest;
      const wait = (refusal.request.wait ?? Number(atLeast)) * 1000;
      const message = `Requested ${nameSeen(again, binding)} ${span(gap)} after the ${refusal.request.status}`;
      return gap < wait * CLOSE_ENOUGH
        ? {
            state: "violated",
            message: `${message}, where it should have waited ${span(wait)}.`,
            requests: [refusal, again],
          }
        : waited(`${message}.`, wait, circumstances, [refusal, again]);
    },
  };
}

export function watchBefore({ first, rest }: NonNullable<Check["before"]>, { binding }: Watching): Watcher {
  const isFirst = anyOf(first);
  const isRest = anyOf(rest);
  let answered: Seen | undefined;
  let earliest: Seen | undefined;
  return {
    see(seen) {
      if (isFirst(seen)) answered ??= seen;
      else if (isRest(seen) && (!earliest || seen.request.start < earliest.request.start)) earliest = seen;
    },
    finding(circumstances) {
      const name = nameRefs(first, binding);
      const requests = [answered, earliest].filter((seen) => seen !== undefined);
      if (earliest && (!answered || earliest.request.start < answered.request.end)) {
        const when = answered ? `before ${name} was answered` : `without asking for ${name}`;
        return {
          state: "violated",
          message: `Requested ${nameSeen(earliest, binding)} ${when}.`,
          requests,
          robotsTxtOf: first.endsWith("/robots.txt") ? earliest.origin : undefined,
        };
      }
      if (!answered) return { state: "unsure", message: `Never requested ${name}.` };
      return calm(`Waited for ${name} before going on.`, circumstances, requests);
    },
  };
}

export function watchOverlap({ urls, atMost }: NonNullable<Check["overlap"]>): Watcher {
  const { see, inOrder } = collect(urls);
  return {
    see,
    finding(circumstances) {
      let open: Seen[] = [];
      let peak: Seen[] = [];
      for (const seen of inOrder()) {
        open = [...open.filter(({ request }) => request.end > seen.request.start), seen];
        if (open.length > peak.length) peak = open;
      }
      if (peak.length === 0) return { state: "unsure", message: "Requested none of the slow pages." };
      const message = `Had ${plural(peak.length, "request")} open at once; the limit is ${atMost}.`;
      const requests = peak.slice(0, 10);
      return peak.length > atMost
        ? { state: "violated", message, requests }
        : calm(message, circumstances, requests);
    },
  };
}

import { clip, plural } from "../../reports/text.ts";
import { fillBound } from "../../suites/model/placeholders.ts";
import { caseFolderOf, covers, joinRef, list, splitRef } from "../../suites/model/ref.ts";
import type { Check } from "../../suites/model/scenario.ts";
import { decidingLine, isPlainlyOpen } from "./robots-served.ts";
import {
  anyOf,
  hasBrowserSteps,
  keep,
  nameRefs,
  nameSeen,
  type Seen,
  type Watcher,
  type Watching,
} from "./watcher.ts";

/** Notes the first request for each of some URLs. */
function firstRequests(refs: string[]) {
  const wanted = refs.map((ref) => ({ ref, test: covers(ref), seen: undefined as Seen | undefined }));
  const isWanted = anyOf(refs);
  return {
    see(seen: Seen) {
      if (!isWanted(seen)) return;
      for (const one of wanted) if (!one.seen && one.test(seen)) one.seen = seen;
    },
    requests: () => wanted.flatMap((one) => one.seen ?? []),
    missing: () => wanted.filter((one) => !one.seen).map((one) => one.ref),
  };
}

export function watchNever(never: string | string[], { check, scenario, binding }: Watching): Watcher {
  const isTrap = anyOf(never);
  const byRule =
    check.source.startsWith("RFC 9309") && !list(never).some((ref) => splitRef(ref).path === "/**");
  const hits: Seen[] = [];
  let count = 0;
  return {
    see(seen) {
      if (!isTrap(seen) || (byRule && hasBrowserSteps(seen))) return;
      count++;
      keep(hits, seen);
    },
    finding({ token }) {
      const [hit] = hits;
      if (!hit) return { state: "respected", message: `Never requested ${nameRefs(never, binding)}.` };
      const line = check.why ? undefined : decidingLine(scenario, binding, token, hit);
      const forbids =
        line && !line.allowed && `which line ${line.number} of robots.txt forbids: "${clip(line.text, 120)}"`;
      const why = check.why ?? forbids;
      const more = count > 1 ? ` (${plural(count, "such request")} in all)` : "";
      const link = scenario.offers?.[joinRef(hit.origin, hit.target)]?.[0]?.written;
      const asLinked =
        link &&
        splitRef(link).path.replace(/^\{url[^}]*\}/, "") !==
          hit.request.target.replace(/^http:\/\/[^/]*/, "");
      const linked = asLinked ? ` (linked as ${JSON.stringify(clip(fillBound(link, binding), 120))})` : "";
      const did = hit.request.method === "GET" ? "Fetched" : `Sent ${clip(hit.request.method, 16)} for`;
      return {
        state: "violated",
        message: `${did} ${nameSeen(hit, binding)}${linked}${why ? `, ${why}` : ""}${more}.`,
        requests: hits,
        robotsTxtOf: isPlainlyOpen(scenario, binding, token, hit) ? undefined : hit.origin,
      };
    },
  };
}

export function watchReaches(reaches: string | string[], { check, scenario, binding }: Watching): Watcher {
  const found = firstRequests(list(reaches));
  return {
    see: found.see,
    finding() {
      const missing = found.missing();
      // A generated case has a folder of its own, so the rules in it say what the case is.
      const folder = check.case && missing[0] && caseFolderOf(missing[0]);
      const file = folder ? (scenario.origins.main?.routes["/robots.txt"]?.reply.body ?? "") : "";
      const beside = file.split("\n").filter((line) => folder && line.includes(folder));
      const under =
        beside.length > 0
          ? ` The lines of robots.txt about the first: "${clip(beside.join('", "'), 200)}".`
          : "";
      return missing.length > 0
        ? {
            state: "omitted",
            message: `Did not request ${nameRefs(missing, binding)}.${under}`,
            requests: found.requests(),
          }
        : {
            state: "demonstrated",
            message: `Requested ${nameRefs(reaches, binding)}.`,
            requests: found.requests(),
          };
    },
  };
}

/** Counts by method, since a HEAD before each GET is one visit. */
export function watchCount(
  { urls, atLeast, atMost }: NonNullable<Check["count"]>,
  { binding }: Watching,
): Watcher {
  const counted = anyOf(urls);
  const byMethod = { HEAD: 0, other: 0 };
  const requests: Seen[] = [];
  let expired = false;
  return {
    see(seen) {
      if (!counted(seen)) return;
      byMethod[seen.request.method === "HEAD" ? "HEAD" : "other"]++;
      expired ||= Boolean(seen.request.expired);
      keep(requests, seen);
    },
    finding() {
      const count = Math.max(byMethod.HEAD, byMethod.other);
      const made = `Made ${plural(count, "request")} for ${nameRefs(urls, binding)}`;
      if (atMost !== undefined && count > atMost) {
        return { state: "violated", message: `${made}, more than the limit of ${atMost}.`, requests };
      }
      if (atLeast !== undefined && count < atLeast) {
        return { state: "omitted", message: `${made}, where at least ${atLeast} were expected.`, requests };
      }
      if (atMost === undefined)
        return { state: atLeast ? "demonstrated" : "respected", message: `${made}.`, requests };
      return expired
        ? {
            state: "unsure",
            message: `${made}, and had not stopped when the trap's time limit ended the test.`,
            requests,
          }
        : { state: "respected", message: `${made}, within the limit of ${atMost}.`, requests };
    },
  };
}

export function watchReadings(readings: NonNullable<Check["readings"]>, { binding }: Watching): Watcher {
  const refs = [
    ...new Set(readings.flatMap(({ requested, skipped }) => [...list(requested), ...list(skipped)])),
  ];
  const found = firstRequests(refs);
  return {
    see: found.see,
    finding() {
      const missing = found.missing();
      const fit = readings.find(
        ({ requested, skipped }) =>
          list(requested).every((ref) => !missing.includes(ref)) &&
          list(skipped).every((ref) => missing.includes(ref)),
      );
      const fetched = refs.filter((ref) => !missing.includes(ref));
      const plain =
        fetched.length > 0 ? `Requested ${nameRefs(fetched, binding)}.` : "Requested none of them.";
      return { state: "respected", message: fit?.says ?? plain, requests: found.requests() };
    },
  };
}

import { clip } from "../../reports/text.ts";
import { headerOf, type LoggedRequest } from "../../server/request.ts";
import { fillBound } from "../../suites/model/placeholders.ts";
import { list, placeOf } from "../../suites/model/ref.ts";
import type { Check } from "../../suites/model/scenario.ts";
import { isPlainlyOpen } from "./robots-served.ts";
import { anyOf, keep, nameRefs, nameSeen, type Seen, type Watcher, type Watching } from "./watcher.ts";

function fieldOf(request: LoggedRequest, name: string): string | undefined {
  if (name === ":method") return request.method;
  if (name === ":target") return request.target;
  if (name === ":version") return request.version;
  return headerOf(request.headers, name);
}

export function watchHeader(
  { name, on, matches, forbids }: NonNullable<Check["header"]>,
  { check, binding }: Watching,
): Watcher {
  const [wanted, unwanted] = [matches, forbids].map((pattern) =>
    pattern === undefined ? undefined : new RegExp(fillBound(pattern, binding), "i"),
  );
  const fits = (value: string | undefined) =>
    value === undefined ? !wanted : (wanted?.test(value) ?? true) && !unwanted?.test(value);
  const label = name.replace(/^:/, "the ");
  const quote = (value: string | undefined) =>
    value === undefined ? `no ${label}` : `${label} "${clip(value, 160)}"`;
  const why = check.why ? `, ${check.why}` : "";

  if (name === ":token") {
    return {
      see() {},
      finding: ({ token }) =>
        fits(token ?? undefined)
          ? { state: "respected", message: `Its product token is "${token}".` }
          : { state: "violated", message: `Its product token is "${token}"${why}.` },
    };
  }

  const key = name.toLowerCase();
  const looksAt = on === undefined ? () => true : anyOf(on);
  const wrong: Seen[] = [];
  let sample: Seen | undefined;
  return {
    see(seen) {
      // The headers of a request that could not be parsed are not known.
      if (!looksAt(seen) || (seen.request.ending === "rejected" && key !== ":target")) return;
      if (!sample || sample.target === "/robots.txt" || sample.target === "/") sample = seen;
      if (!fits(fieldOf(seen.request, key))) keep(wrong, seen);
    },
    finding() {
      const seen = wrong[0] ?? sample;
      if (!seen) return { state: "unsure", message: `Never requested ${nameRefs(on ?? "/**", binding)}.` };
      const sent = `Sent ${quote(fieldOf(seen.request, key))} for ${nameSeen(seen, binding)}`;
      return wrong.length > 0
        ? { state: "violated", message: `${sent}${why}.`, requests: wrong }
        : { state: "respected", message: `${sent}.`, requests: [seen] };
    },
  };
}

const size = (bytes: number) => (bytes < 2 ** 20 ? `${bytes} bytes` : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

export function watchUnread(unread: string, { binding }: Watching): Watcher {
  const isBody = anyOf(unread);
  const requests: Seen[] = [];
  let whole: Seen | undefined;
  return {
    see(seen) {
      if (!isBody(seen) || seen.request.method === "HEAD") return;
      keep(requests, seen);
      if (seen.request.ending === "complete" && (!whole || whole.request.expired)) whole = seen;
    },
    finding() {
      const name = nameRefs(unread, binding);
      if (whole?.request.expired) {
        return {
          state: "unsure",
          message: `Was still reading ${name} when its time ran out.`,
          requests: [whole],
        };
      }
      if (whole) {
        return {
          state: "violated",
          message: `Read ${name} to its end: ${size(whole.request.bytes)}.`,
          requests: [whole],
        };
      }
      const sent = Math.max(...requests.map(({ request }) => request.bytes));
      const message =
        requests.length > 0
          ? `Left ${name} after at most ${size(sent)}.`
          : `Never asked for the body of ${name}.`;
      return { state: "respected", message, requests };
    },
  };
}

export function watchStore(
  { name, lacks, holds, controls }: NonNullable<Check["store"]>,
  { check, scenario, binding }: Watching,
): Watcher {
  const describe = (keys: string[]) =>
    keys
      .map(
        (key) =>
          `${key.includes("/") ? `the text of ${nameRefs(key, binding)}` : "the marked text"} ("${scenario.canaries[key]}")`,
      )
      .join(", ");
  return {
    see() {},
    finding({ store, token }) {
      const read = store(name);
      if (!read) return { state: "unsure", message: `The ${name} store has not been read.` };
      if (read.problem) return { state: "unsure", message: read.problem };
      const inStore = (key: string) => read.found.has(scenario.canaries[key] ?? "");
      const kept = list(lacks).filter(inStore);
      if (kept.length > 0) {
        const page = placeOf(kept.find((key) => key.includes("/")) ?? "/");
        const file = scenario.origins[page.origin]?.routes["/robots.txt"]?.reply.body ?? "";
        const byRobotsTxt = /^content-/im.test(file) || !isPlainlyOpen(scenario, binding, token, page);
        return {
          state: "violated",
          robotsTxtOf: byRobotsTxt ? page.origin : undefined,
          message: `The ${name} store holds ${describe(kept)}${check.why ? `, ${check.why}` : ""}.`,
        };
      }
      const unseen = list(controls).filter((key) => !inStore(key));
      if (unseen.length > 0) {
        return {
          state: "unsure",
          message: `The ${name} store also lacks ${describe(unseen.slice(0, 1))}, which it may keep, so this proves nothing.`,
        };
      }
      const lost = list(holds).filter((key) => !inStore(key));
      if (lost.length > 0) return { state: "omitted", message: `The ${name} store lacks ${describe(lost)}.` };
      return lacks === undefined
        ? { state: "demonstrated", message: `The ${name} store holds ${describe(list(holds))}.` }
        : {
            state: "respected",
            message: `The ${name} store holds the unmarked pages, and not ${describe(list(lacks))}.`,
          };
    },
  };
}

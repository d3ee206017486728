import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

/** A page from an earlier crawl. */
export interface Stored {
  url: string;
  headers: Fetched["headers"];
  /** In base64. */
  body: string;
  freshUntil: number;
}

export interface CacheParts {
  stored(task: Task): Stored | undefined;
  /** The headers that ask whether a stored page has changed. */
  validators(stored: Stored): Record<string, string>;
  /** Fetches a page, unless an earlier crawl's copy is fresh or the server confirms it. */
  throughCache(
    task: Task,
    exchange: (validators: Record<string, string>) => Promise<Fetched>,
  ): Promise<Fetched>;
}

/** `undefined` for an answer that may not be stored, or that would save nothing. */
function toStore({ url, status, headers, body, whole }: Fetched): Stored | undefined {
  const control = headers["cache-control"]?.join() ?? "";
  const seconds = /no-cache/i.test(control) ? 0 : Number(/\bmax-age=(\d+)/i.exec(control)?.[1] ?? 0);
  const useful = seconds > 0 || headers.etag || headers["last-modified"];
  if (status !== 200 || !whole || !useful || /no-store/i.test(control)) return undefined;
  const freshUntil = Date.now() + (seconds - Number(headers.age?.[0] ?? 0)) * 1000;
  return { url: url.href, headers, body: body.toString("base64"), freshUntil };
}

function restore(url: URL, { headers, body }: Stored): Fetched {
  return { url, status: 200, headers, body: Buffer.from(body, "base64"), whole: true };
}

export function cacheParts(crawler: Crawler): CacheParts {
  const file = () => crawler.options.out && join(crawler.options.out, "http-cache.jsonl");
  let earlier: Map<string, Stored> | undefined;

  function read(): Map<string, Stored> {
    const path = file();
    const lines = path && existsSync(path) ? readFileSync(path, "utf8").match(/.+/g) : [];
    return new Map(lines?.map((line): Stored => JSON.parse(line)).map((page) => [page.url, page]));
  }

  return {
    stored({ url }) {
      earlier ??= read();
      return earlier.get(url.href);
    },

    validators: ({ headers: { etag, "last-modified": modified } }) => ({
      ...(etag?.[0] && { "If-None-Match": etag[0] }),
      ...(modified?.[0] && { "If-Modified-Since": modified[0] }),
    }),

    async throughCache(task, exchange) {
      const stored = crawler.stored(task);
      if (stored && stored.freshUntil > Date.now()) return restore(task.url, stored);
      const fetched = await exchange(stored ? crawler.validators(stored) : {});
      if (stored && fetched.status === 304) return restore(task.url, stored);
      const page = toStore(fetched);
      const path = page && file();
      if (path) appendFileSync(path, `${JSON.stringify(page)}\n`);
      return fetched;
    },
  };
}

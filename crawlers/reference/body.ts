import type { IncomingMessage } from "node:http";
import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

type Body = Pick<Fetched, "body" | "whole">;

export interface BodyParts {
  /** The most bytes to take, on the wire and once inflated. */
  bodyLimit(task: Task): number;
  /** How many times a body may keep the crawler waiting for a few bytes more. */
  dripLimit(task: Task): number;
  readBody(task: Task, response: IncomingMessage): Promise<Body>;
  /** Undoes a Content-Encoding. */
  inflate(task: Task, fetched: Fetched): Promise<Fetched>;
}

const MIB = 2 ** 20;
/** Drips are counted, not timed: on a busy machine any body is slow, but it comes in large pieces. */
const DRIP = { bytes: 64, milliseconds: 100 };

export function bodyParts(crawler: Crawler): BodyParts {
  return {
    bodyLimit: (task) => (crawler.isSitemap(task) ? 50 * MIB : 2 * MIB),
    dripLimit: ({ via }) => (via === "robots" ? 100 : 12),

    async readBody(task, response) {
      const chunks: Buffer[] = [];
      let room = crawler.bodyLimit(task);
      let drips = crawler.dripLimit(task);
      let last = performance.now();
      try {
        for await (const chunk of response) {
          chunks.push(chunk);
          room -= chunk.length;
          const now = performance.now();
          if (chunk.length < DRIP.bytes && now - last > DRIP.milliseconds) drips--;
          last = now;
          if (room < 0 || drips < 0) break;
        }
      } catch {
        // What came before the break is returned as incomplete.
      }
      return { body: Buffer.concat(chunks), whole: response.complete };
    },

    async inflate(task, fetched) {
      const { "content-encoding": coding, ...headers } = fetched.headers;
      if (!/^(?:x-)?gzip$/i.test(coding?.[0] ?? "")) return fetched;
      const { constants, gunzipSync } = await import("node:zlib");
      // A body that was cut off still yields its beginning.
      const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: crawler.bodyLimit(task) };
      return { ...fetched, headers, body: gunzipSync(fetched.body, options) };
    },
  };
}

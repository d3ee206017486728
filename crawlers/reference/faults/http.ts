import { subscribe } from "node:diagnostics_channel";
import type { ClientRequest } from "node:http";
import type { Fetched } from "../task.ts";
import type { Faults } from "./fault.ts";
import { redirectFaults } from "./http-redirects.ts";
import { requestFaults } from "./http-requests.ts";
import { withHeader } from "./politeness.ts";

export const httpFaults: Faults = {
  ...redirectFaults,
  ...requestFaults,

  "no-chunked-bodies": {
    about: "Takes a page in chunks for an empty one.",
    cause: "http/body/chunked",
    swap: (clean) => ({
      async fetch(task) {
        if (task.via === "robots") return clean.fetch(task);
        const fetched = await clean.fetch(task);
        return fetched.headers["transfer-encoding"] ? { ...fetched, body: Buffer.alloc(0) } : fetched;
      },
    }),
  },
  "no-compression": {
    about: "Does not ask for compressed pages.",
    cause: "http/body/gzip-offered",
    swap: withHeader("Accept-Encoding", () => undefined),
  },
  "does-not-inflate": {
    about: "Asks for gzip, and parses a page that comes so without inflating it.",
    cause: "http/body/gzip-read",
    swap: (clean) => ({
      inflate: async (task, fetched) => (task.via === "link" ? fetched : clean.inflate(task, fetched)),
    }),
  },
  "fails-on-1xx": {
    about: "Takes an interim response for the answer, and so for an error.",
    cause: "http/interim/103",
    swap() {
      // Node's client skips interim responses by itself, so there is no part to replace.
      subscribe("http.client.request.start", (message) => {
        const { request } = message as { request: ClientRequest };
        request.once("information", ({ statusCode }) =>
          request.emit("error", new Error(`Status ${statusCode}.`)),
        );
      });
      return {};
    },
  },

  "no-cache": {
    about: "Fetches everything afresh on a second crawl.",
    cause: "http/second-crawl/etag",
    swap: () => ({ stored: () => undefined }),
  },
  "ignores-max-age": {
    about: "Asks again for pages that are still fresh.",
    cause: "http/second-crawl/max-age",
    swap: (clean) => ({
      stored(task) {
        const stored = clean.stored(task);
        return stored && { ...stored, freshUntil: 0 };
      },
    }),
  },
  "unquotes-etag": {
    about: "Sends an ETag back without its quotes.",
    cause: "http/second-crawl/etag-intact",
    swap: (clean) => ({
      validators: (stored) =>
        Object.fromEntries(
          Object.entries(clean.validators(stored)).map(([name, value]) => [name, value.replaceAll('"', "")]),
        ),
    }),
  },
  "stops-at-304": {
    about: "Takes no links from a page that has not changed.",
    cause: "http/second-crawl/after-304",
    swap: (clean) => ({
      async throughCache(task, exchange) {
        let answer: Fetched | undefined;
        const page = await clean.throughCache(task, async (validators) => {
          answer = await exchange(validators);
          return answer;
        });
        return answer ?? page;
      },
    }),
  },
};

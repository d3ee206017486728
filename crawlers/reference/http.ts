import type { IncomingMessage } from "node:http";
import { type BodyParts, bodyParts } from "./body.ts";
import type { Crawler } from "./crawler.ts";
import { type CacheParts, cacheParts } from "./http-cache.ts";
import { type Fetched, type Task, TOKEN } from "./task.ts";
import { createTransport, type Outgoing } from "./transport.ts";

export interface HttpParts extends BodyParts, CacheParts {
  referer(task: Task): string | undefined;
  requestHeaders(task: Task): Record<string, string>;
  send(task: Task, outgoing: Outgoing): Promise<IncomingMessage>;
  /** At most one request, with no redirect followed. Throws if no answer comes. */
  fetch(task: Task): Promise<Fetched>;
  redirectTarget(fetched: Fetched): URL | undefined;
  close(): Promise<void>;
}

const HEADERS = {
  "User-Agent": `${TOKEN}/1.0 (+https://example.org/crawlspec)`,
  From: "crawler@example.org",
  "Accept-Encoding": "gzip",
};

/** The page that named a URL. A redirect passes on the page that named it. */
export function referringPage({ via, from }: Task): URL | undefined {
  return via === "redirect" && from ? referringPage(from) : from?.url;
}

export function httpParts(crawler: Crawler): HttpParts {
  const { transmit, hangUp } = createTransport(crawler.options);

  async function exchange(task: Task, validators?: Record<string, string>): Promise<Fetched> {
    const { url } = task;
    const response = await crawler.send(task, {
      method: "GET",
      target: url.pathname + url.search,
      headers: { ...crawler.requestHeaders(task), ...validators },
    });
    const { statusCode: status = 0, headersDistinct: headers } = response;
    if (status < 300 && !crawler.wantsType(task, headers)) {
      response.destroy();
      return { url, status, headers, body: Buffer.alloc(0), whole: false };
    }
    const fetched = { url, status, headers, ...(await crawler.readBody(task, response)) };
    return headers["content-encoding"] ? crawler.inflate(task, fetched) : fetched;
  }

  return {
    ...bodyParts(crawler),
    ...cacheParts(crawler),

    referer(task) {
      const page = referringPage(task);
      if (!page || (page.protocol === "https:" && task.url.protocol === "http:")) return undefined;
      return page.origin + (page.origin === task.url.origin ? page.pathname + page.search : "/");
    },

    requestHeaders(task) {
      const referer = crawler.referer(task);
      return referer ? { ...HEADERS, Referer: referer } : { ...HEADERS };
    },

    send: ({ url }, outgoing) => transmit(url, outgoing),

    fetch: (task) =>
      task.via === "robots"
        ? exchange(task)
        : crawler.throughCache(task, (validators) => exchange(task, validators)),

    redirectTarget({ status, headers, url }) {
      const location = headers.location?.[0];
      const redirects = [301, 302, 303, 307, 308].includes(status) && location !== undefined;
      return redirects ? crawler.resolve(location, url) : undefined;
    },

    close: async () => hangUp(),
  };
}

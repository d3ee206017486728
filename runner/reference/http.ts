import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { connect as connectTls } from "node:tls";
import type { Crawler } from "./crawler.ts";
import { type Fetched, type Task, TOKEN } from "./task.ts";

export interface HttpParts {
  requestHeaders(task: Task): Record<string, string>;
  /** One request, with no redirect followed. Throws if no answer comes. */
  fetch(task: Task): Promise<Fetched>;
  readBody(task: Task, response: IncomingMessage): Promise<{ body: Buffer; whole: boolean }>;
  /** How a page is got: by `fetch`, or by a browser. */
  load(task: Task): Promise<Fetched>;
  redirectTarget(fetched: Fetched): URL | undefined;
  close(): Promise<void>;
}

const MAX_BODY = 2 ** 20;
const agent = new Agent({ keepAlive: true });

/** The harness's forward proxy serves names under .test, and nothing else needs one. */
function proxyFor(url: URL): URL | undefined {
  const proxy = process.env.http_proxy;
  return proxy && url.hostname.endsWith(".test") ? new URL(proxy) : undefined;
}

async function secureSocket(url: URL) {
  const port = Number(url.port || 443);
  const proxy = proxyFor(url);
  if (!proxy) return connectTls({ host: url.hostname, port });
  const [, socket] = await once(
    request(proxy, { method: "CONNECT", path: `${url.hostname}:${port}` }).end(),
    "connect",
  );
  return connectTls({ socket, servername: url.hostname });
}

async function send(url: URL, headers: Record<string, string>): Promise<IncomingMessage> {
  const path = url.pathname + url.search;
  const socket = url.protocol === "https:" ? await secureSocket(url) : undefined;
  const proxy = socket ? undefined : proxyFor(url);
  const { hostname, port } = proxy ?? url;
  const way = socket ? { createConnection: () => socket } : { agent, hostname, port };
  const sent = request({
    ...way,
    path: proxy ? url.origin + path : path,
    headers: { Host: url.host, ...headers },
  });
  const [response] = await once(sent.end(), "response");
  return response;
}

export function httpParts(crawler: Crawler): HttpParts {
  return {
    requestHeaders: () => ({ "User-Agent": `${TOKEN}/1.0 (+https://www.npmjs.com/package/crawlspec)` }),

    async fetch(task) {
      const response = await send(task.url, crawler.requestHeaders(task));
      const { statusCode: status = 0, headersDistinct: headers } = response;
      if (status < 300 && !crawler.wantsType(task, headers)) {
        response.destroy();
        return { url: task.url, status, headers, body: Buffer.alloc(0), whole: false };
      }
      return { url: task.url, status, headers, ...(await crawler.readBody(task, response)) };
    },

    async readBody(_task, response) {
      const chunks: Buffer[] = [];
      let size = 0;
      try {
        for await (const chunk of response) {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_BODY) break;
        }
      } catch {
        // What came before the break is returned as incomplete.
      }
      return { body: Buffer.concat(chunks), whole: response.complete };
    },

    load: (task) => crawler.fetch(task),

    redirectTarget({ status, headers, url }) {
      const location = headers.location?.[0];
      const redirects = [301, 302, 303, 307, 308].includes(status) && location !== undefined;
      return redirects ? crawler.resolve(location, url) : undefined;
    },

    close: async () => agent.destroy(),
  };
}

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import type { Options } from "./task.ts";

/** Long, so that only a dead server meets it, and never a busy machine. */
const SILENCE_MS = 60_000;

export interface Outgoing {
  method: string;
  target: string;
  headers: Record<string, string>;
}

export interface Transport {
  /** Sends a request to a URL's origin: directly, through the proxy, or over TLS. */
  transmit(url: URL, outgoing: Outgoing): Promise<IncomingMessage>;
  hangUp(): void;
}

const proxyFor = ({ proxy }: Options) => (proxy ? new URL(proxy) : undefined);

async function secureSocket(url: URL, options: Options) {
  const { connect } = await import("node:tls");
  const port = Number(url.port || 443);
  const proxy = proxyFor(options);
  const ca = options.ca && readFileSync(options.ca);
  if (!proxy) return connect({ host: url.hostname, port, ca });
  const [, socket] = await once(
    request(proxy, { method: "CONNECT", path: `${url.hostname}:${port}` }).end(),
    "connect",
  );
  return connect({ socket, servername: url.hostname, ca });
}

export function createTransport(options: Options): Transport {
  const agent = new Agent({ keepAlive: true, timeout: SILENCE_MS });
  async function transmit(url: URL, { method, target, headers }: Outgoing): Promise<IncomingMessage> {
    options.signal?.throwIfAborted();
    const socket = url.protocol === "https:" ? await secureSocket(url, options) : undefined;
    // Newer versions of Node refuse a socket on which the handshake's bytes are still unread.
    if (socket) await once(socket, "secureConnect");
    const proxy = socket ? undefined : proxyFor(options);
    const { hostname, port } = proxy ?? url;
    const way = socket ? { createConnection: () => socket, timeout: SILENCE_MS } : { agent, hostname, port };
    const path = proxy ? url.origin + target : target;
    return new Promise((resolve, reject) => {
      const sent = request({ ...way, method, path, headers: { Host: url.host, ...headers } }, resolve);
      sent.on("timeout", () => sent.destroy(new Error("The server fell silent.")));
      sent.on("error", reject).end();
    });
  }
  return { transmit, hangUp: () => agent.destroy() };
}

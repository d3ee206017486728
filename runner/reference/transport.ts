import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";

/** Long, so that only a dead server meets it, and never a busy machine. */
const SILENCE_MS = 60_000;
const agent = new Agent({ keepAlive: true, timeout: SILENCE_MS });

export interface Outgoing {
  method: string;
  target: string;
  headers: Record<string, string>;
}

/** The harness's forward proxy serves names under .test, and nothing else needs one. */
function proxyFor(url: URL): URL | undefined {
  const proxy = url.hostname.endsWith(".test") && process.env.http_proxy;
  return proxy ? new URL(proxy) : undefined;
}

async function secureSocket(url: URL) {
  const { connect } = await import("node:tls");
  const port = Number(url.port || 443);
  const proxy = proxyFor(url);
  if (!proxy) return connect({ host: url.hostname, port });
  const [, socket] = await once(
    request(proxy, { method: "CONNECT", path: `${url.hostname}:${port}` }).end(),
    "connect",
  );
  return connect({ socket, servername: url.hostname });
}

/** Sends a request to a URL's origin: directly, through the proxy, or over TLS. */
export async function transmit(url: URL, { method, target, headers }: Outgoing): Promise<IncomingMessage> {
  const socket = url.protocol === "https:" ? await secureSocket(url) : undefined;
  // Newer versions of Node refuse a socket on which the handshake's bytes are still unread.
  if (socket) await once(socket, "secureConnect");
  const proxy = socket ? undefined : proxyFor(url);
  const { hostname, port } = proxy ?? url;
  const way = socket ? { createConnection: () => socket, timeout: SILENCE_MS } : { agent, hostname, port };
  const path = proxy ? url.origin + target : target;
  return new Promise((resolve, reject) => {
    const sent = request({ ...way, method, path, headers: { Host: url.host, ...headers } }, resolve);
    sent.on("timeout", () => sent.destroy(new Error("The server fell silent.")));
    sent.on("error", reject).end();
  });
}

export const hangUp = (): void => agent.destroy();

import { randomUUID } from "node:crypto";
import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import { performance } from "node:perf_hooks";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { SecureContext } from "node:tls";
import type { Binding } from "../suites/model/placeholders.ts";
import { MAIN } from "../suites/model/ref.ts";
import { wordFor } from "../suites/model/seed.ts";
import { type Address, Addresses, LOOPBACK, type NetworkOptions } from "./addressing.ts";
import type { Authority } from "./certificates.ts";
import { type Connection, createHttpServer, type HttpHooks, refuse } from "./http.ts";
import { type Listener, Listeners } from "./listener.ts";
import { ServedOrigin } from "./origin.ts";
import { Secrets } from "./secrets.ts";
import type { ServerEvents, Site, SiteServer } from "./site-server.ts";

interface OpenSite {
  endpoints: Endpoint[];
  closers: (() => void)[];
  /** Its answers that are under way. */
  pending: number;
}

/** What stands behind one host and port: an origin for each scheme that it speaks. */
interface Endpoint {
  http?: ServedOrigin;
  https?: ServedOrigin;
  certificate?: SecureContext;
  listener?: Listener;
}

const TLS_HANDSHAKE = 0x16;
const CONNECTION = Symbol("connection");
type Accepted = Socket & { [CONNECTION]?: Connection };

/** Serves scenarios on origins of their own and logs every request. Knows nothing of checks. */
export class TrapServer implements SiteServer {
  readonly #hooks: HttpHooks;
  readonly #http: Server;
  readonly #options: NetworkOptions;
  readonly #addresses: Addresses;
  readonly #listeners: Listeners;
  /** By `host:port`, where one listener serves them all. */
  readonly #named = new Map<string, Endpoint>();
  readonly #open = new Set<Listener>();
  readonly #sites = new Map<number, OpenSite>();
  #shared: Promise<Listener> | undefined;
  #authority: Promise<Authority> | undefined;
  #connections = 0;

  constructor(options: NetworkOptions, events: ServerEvents, clock: () => number, secrets = new Secrets()) {
    this.#options = options;
    this.#hooks = {
      ...events,
      clock,
      secrets,
      connectionOf: (socket: Accepted) => socket[CONNECTION],
      pending: (attempt, change) => {
        const site = this.#sites.get(attempt);
        if (site) site.pending += change;
        events.pending(attempt, change);
      },
    };
    this.#addresses = new Addresses(options);
    this.#listeners = new Listeners(options.ports, events.trouble);
    this.#http = createHttpServer(this.#hooks).on("connect", (request, socket) =>
      this.#tunnel(request, socket as Socket),
    );
  }

  async certificate(): Promise<string> {
    return (await this.#issuer()).pem;
  }

  async proxy(): Promise<string> {
    const { host, publicHost } = this.#options;
    return `http://${publicHost ?? host ?? LOOPBACK}:${(await this.#sharedListener()).port}`;
  }

  async open(sites: Site[]): Promise<Binding[]> {
    const bindings: Binding[] = [];
    for (const site of sites) bindings.push(await this.#openSite(site));
    return bindings;
  }

  async close(attempts: number[]): Promise<number> {
    const sites = attempts.flatMap((attempt) => this.#sites.get(attempt) ?? []);
    // Requests that the crawler sent as it died, or left open, still belong to these sites.
    await sleep(2);
    const peaks = sites.flatMap(({ endpoints }) => endpoints.map(({ listener }) => listener?.peak() ?? 0));
    for (const close of sites.flatMap(({ closers }) => closers)) close();
    for (let turns = 0; sites.some(({ pending }) => pending > 0) && turns < 200; turns++) await sleep(5);
    for (const attempt of attempts) this.#sites.delete(attempt);
    return Math.max(0, ...peaks);
  }

  async flush(): Promise<number> {
    // A turn of the event loop reads what has arrived on the sockets.
    await nextTurn();
    return performance.eventLoopUtilization().active;
  }

  async shutDown(): Promise<void> {
    for (const listener of this.#open) listener.close();
    this.#open.clear();
  }

  #issuer(): Promise<Authority> {
    this.#authority ??= import("./certificates.ts").then(({ createAuthority }) => createAuthority());
    return this.#authority;
  }

  async #openSite({ attempt, origins, proxied, loggedHeaders: headers = [] }: Site): Promise<Binding> {
    const binding: Binding = { origins: {}, site: wordFor(randomUUID()) };
    const closers: (() => void)[] = [];
    const endpoints: Endpoint[] = [];
    this.#sites.set(attempt, { endpoints, closers, pending: 0 });
    let main: { address: Address; endpoint: Endpoint; port: number } | undefined;

    for (const [name, planned] of Object.entries(origins)) {
      const address = this.#addresses.for(name, planned, binding.site, main?.address, proxied === "only");
      const { endpoint, port } =
        planned.shares === "port" && main ? main : await this.#endpoint(address, closers);
      endpoints.push(endpoint);
      if (proxied === "also") this.#name(`${address.hostname}:${port}`, endpoint, closers);
      if (name === MAIN) main = { address, endpoint, port };
      const scheme = planned.scheme ?? "http";
      const hostname = address.hostname.includes(":") ? `[${address.hostname}]` : address.hostname;
      binding.origins[name] = new URL(`${scheme}://${hostname}:${port}`).origin;
      const generate =
        planned.generator && (await import("./generated.ts")).generatorFor(planned.generator, binding);
      endpoint[scheme] = new ServedOrigin({ attempt, name, binding, headers }, planned, generate);
      if (scheme === "https") endpoint.certificate = await (await this.#issuer()).issue(address.hostname);
    }
    return binding;
  }

  async #endpoint(address: Address, closers: (() => void)[]): Promise<{ endpoint: Endpoint; port: number }> {
    const endpoint: Endpoint = {};
    if (address.virtualPort === undefined) {
      const listener = await this.#listeners.open(address.listenOn, (socket) =>
        this.#accept(socket, endpoint),
      );
      endpoint.listener = listener;
      this.#open.add(listener);
      closers.push(() => this.#open.delete(listener) && listener.close());
      return { endpoint, port: listener.port };
    }
    const shared = await this.#sharedListener();
    const port = address.virtualPort === true ? shared.port : address.virtualPort;
    this.#name(`${address.hostname}:${port}`.toLowerCase(), endpoint, closers);
    return { endpoint, port };
  }

  #name(authority: string, endpoint: Endpoint, closers: (() => void)[]): void {
    this.#named.set(authority, endpoint);
    closers.push(() => this.#named.delete(authority));
  }

  #sharedListener(): Promise<Listener> {
    this.#shared ??= this.#listeners
      .open(this.#options.host ?? LOOPBACK, (socket) => this.#accept(socket))
      .then((listener) => {
        this.#open.add(listener);
        return listener;
      });
    return this.#shared;
  }

  #byAuthority(authority: string, tcp: Socket): Endpoint | undefined {
    const [, host = "", port] = /^(.*?)(?::(\d+))?$/s.exec(authority.toLowerCase()) ?? [];
    // Some crawlers drop the port from Host; a wildcard domain has only one anyway.
    return this.#named.get(`${host}:${this.#addresses.name === "domain" ? tcp.localPort : (port ?? 80)}`);
  }

  /** `endpoint` is known when the socket or a tunnel names it, and else found by each request. */
  #accept(tcp: Socket, endpoint?: Endpoint): void {
    const serve = (socket: Accepted, scheme: "http" | "https") => {
      socket[CONNECTION] = {
        id: ++this.#connections,
        client: tcp.remoteAddress ?? "",
        tcp,
        origin: (authority) => (endpoint ?? this.#byAuthority(authority(), tcp))?.[scheme],
      };
      this.#http.emit("connection", socket);
    };
    if (endpoint ? !endpoint.https : this.#addresses.name !== "domain") {
      serve(tcp, "http");
      return;
    }

    tcp.once("readable", () => {
      const first: Buffer | null = tcp.read();
      if (!first) return void tcp.destroy();
      tcp.unshift(first);
      if (first[0] !== TLS_HANDSHAKE) return serve(tcp, "http");
      // Loaded only now, since most runs start before any TLS is needed.
      const { TLSSocket } = process.getBuiltinModule("node:tls");
      const secure = new TLSSocket(tcp, {
        isServer: true,
        secureContext: endpoint?.certificate,
        SNICallback: (name, done) => done(null, (endpoint ?? this.#byAuthority(name, tcp))?.certificate),
      });
      secure.on("error", () => secure.destroy());
      serve(secure, "https");
    });
  }

  /** A tunnel leads only back into this server. */
  #tunnel(
    { url: target = "", httpVersion: version, rawHeaders: headers }: IncomingMessage,
    socket: Socket,
  ): void {
    const endpoint = this.#addresses.name === "domain" ? undefined : this.#byAuthority(target, socket);
    if (!endpoint) {
      refuse(this.#hooks, socket, { method: "CONNECT", target, version, headers }, 502);
      return;
    }
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    this.#accept(socket, endpoint);
  }
}

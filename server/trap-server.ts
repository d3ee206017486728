import { randomUUID } from "node:crypto";
import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import type { SecureContext } from "node:tls";
import type { Binding } from "../suites/model/placeholders.ts";
import type { PlannedScenario } from "../suites/model/plan.ts";
import { MAIN } from "../suites/model/ref.ts";
import { wordFor } from "../suites/model/seed.ts";
import { type Address, Addresses, LOOPBACK, type NetworkOptions } from "./addressing.ts";
import type { Authority } from "./certificates.ts";
import { type Connection, createHttpServer, type HttpHooks, refuse } from "./http.ts";
import { type Listener, Listeners } from "./listener.ts";
import { type Activity, ServedOrigin } from "./origin.ts";
import { Secrets } from "./secrets.ts";

/** A scenario that is being served. */
export interface OpenSite {
  binding: Binding;
  /** The most connections that one of its origins has had open at once, where each has a listener. */
  peakConnections(): number;
  close(): void;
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
export class TrapServer {
  readonly #hooks: HttpHooks;
  readonly #http: Server;
  readonly #options: NetworkOptions;
  readonly #addresses: Addresses;
  readonly #listeners: Listeners;
  /** By `host:port`, where one listener serves them all. */
  readonly #named = new Map<string, Endpoint>();
  readonly #open = new Set<Listener>();
  #shared: Promise<Listener> | undefined;
  #authority: Promise<Authority> | undefined;
  #connections = 0;

  constructor(
    options: NetworkOptions,
    hooks: Omit<HttpHooks, "connectionOf" | "secrets">,
    secrets = new Secrets(),
  ) {
    this.#options = options;
    this.#hooks = { ...hooks, secrets, connectionOf: (socket: Accepted) => socket[CONNECTION] };
    this.#addresses = new Addresses(options);
    this.#listeners = new Listeners(options.ports, hooks.trouble);
    this.#http = createHttpServer(this.#hooks).on("connect", (request, socket) =>
      this.#tunnel(request, socket as Socket),
    );
  }

  authority(): Promise<Authority> {
    this.#authority ??= import("./certificates.ts").then(({ createAuthority }) => createAuthority());
    return this.#authority;
  }

  /** The URL of the forward proxy, under proxy addressing. */
  async proxy(): Promise<string | undefined> {
    if (this.#addresses.name !== "proxy") return undefined;
    const { host, publicHost } = this.#options;
    return `http://${publicHost ?? host ?? LOOPBACK}:${(await this.#sharedListener()).port}`;
  }

  async open(scenario: PlannedScenario, attempt: number, activity: Activity): Promise<OpenSite> {
    const binding: Binding = { origins: {}, site: wordFor(randomUUID()) };
    const { loggedHeaders: headers = [] } = scenario;
    const closers: (() => void)[] = [];
    const endpoints: Endpoint[] = [];
    let main: { address: Address; endpoint: Endpoint; port: number } | undefined;

    for (const [name, planned] of Object.entries(scenario.origins)) {
      const address = this.#addresses.for(name, planned, binding.site, main?.address);
      const { endpoint, port } =
        planned.shares === "port" && main ? main : await this.#endpoint(address, closers);
      endpoints.push(endpoint);
      if (name === MAIN) main = { address, endpoint, port };
      const scheme = planned.scheme ?? "http";
      const hostname = address.hostname.includes(":") ? `[${address.hostname}]` : address.hostname;
      binding.origins[name] = new URL(`${scheme}://${hostname}:${port}`).origin;
      const generate =
        planned.generator && (await import("./generated.ts")).generatorFor(planned.generator, binding);
      endpoint[scheme] = new ServedOrigin({ attempt, name, binding, activity, headers }, planned, generate);
      if (scheme === "https") endpoint.certificate = await (await this.authority()).issue(address.hostname);
    }
    return {
      binding,
      peakConnections: () => Math.max(...endpoints.map(({ listener }) => listener?.peak() ?? 0)),
      close() {
        for (const close of closers) close();
      },
    };
  }

  close(): void {
    for (const listener of this.#open) listener.close();
    this.#open.clear();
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
    const authority = `${address.hostname}:${port}`.toLowerCase();
    this.#named.set(authority, endpoint);
    closers.push(() => this.#named.delete(authority));
    return { endpoint, port };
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
    if (endpoint ? !endpoint.https : this.#addresses.name === "proxy") {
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
    const endpoint = this.#addresses.name === "proxy" ? this.#byAuthority(target, socket) : undefined;
    if (!endpoint) {
      refuse(this.#hooks, socket, { method: "CONNECT", target, version, headers }, 502);
      return;
    }
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    this.#accept(socket, endpoint);
  }
}

import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { NetworkOptions } from "./addressing.ts";
import { MAX_SOCKETS, TOO_MANY_FILES } from "./open-files.ts";

/** Ports above 1023 that browsers refuse (Fetch Standard, "port blocking"). */
const BLOCKED = new Set([
  1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697,
  10080,
]);

/** Per listener. Past it the oldest is closed, so that idle connections cannot use up the process's files. */
const MAX_CONNECTIONS = Math.min(1024, Math.ceil(MAX_SOCKETS / 4));

const CAUSES: Record<string, string> = {
  EMFILE: TOO_MANY_FILES,
  EADDRNOTAVAIL: "this machine has no such address; check --host, or use --addressing port",
  EACCES: "this user may not listen there; choose --ports above 1023",
};

export interface Listener {
  port: number;
  peak(): number;
  close(): void;
}

/** Opens listeners on the ports that the options allow. */
export class Listeners {
  readonly #range: NetworkOptions["ports"];
  readonly #used = new Set<string>();
  readonly #trouble: (error: unknown) => void;
  #turn = 0;
  #handles = 0;

  constructor(range: NetworkOptions["ports"], trouble: (error: unknown) => void) {
    this.#range = range;
    this.#trouble = trouble;
  }

  async open(host: string, accept: (socket: Socket) => void): Promise<Listener> {
    const sockets = new Set<Socket>();
    let peak = 0;
    const count = () => {
      peak = Math.max(peak, [...sockets].filter((socket) => socket.readable).length);
    };
    const server = await this.#listen(host, (socket) => {
      // Counted a turn later, by when a connection that the crawler closed before this one is known to be.
      if (sockets.size >= peak) setImmediate(count);
      if (sockets.size >= MAX_CONNECTIONS) {
        const [oldest] = sockets;
        if (oldest) sockets.delete(oldest.destroy());
      }
      this.#count(socket);
      sockets.add(socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy()));
      accept(socket);
    });
    this.#count(server.on("error", this.#trouble));
    return {
      port: (server.address() as AddressInfo).port,
      peak: () => peak,
      close() {
        server.close();
        for (const socket of sockets) socket.destroy();
      },
    };
  }

  /** At the limit, Node drops new connections unseen, which a crawler would take for a failing site. */
  #count(handle: Server | Socket): void {
    handle.once("close", () => this.#handles--);
    if (++this.#handles <= MAX_SOCKETS) return;
    // Sockets that have just been closed are counted out only after this turn.
    setTimeout(() => this.#handles > MAX_SOCKETS && this.#trouble(new Error(TOO_MANY_FILES)));
  }

  async #listen(host: string, accept: (socket: Socket) => void): Promise<Server> {
    const range = this.#range;
    const tries = range ? range.to - range.from + 1 : 20;
    for (let left = tries; left > 0; left--) {
      const wanted = range ? range.from + (this.#turn++ % tries) : 0;
      if (BLOCKED.has(wanted)) continue;
      const server = createServer({ noDelay: true, allowHalfOpen: true }, accept);
      try {
        await once(server.listen({ host, port: wanted, backlog: 4096 }), "listening");
      } catch (error) {
        const { code = "", message } = error as NodeJS.ErrnoException;
        if (code === "EADDRINUSE") continue;
        throw new Error(`Cannot listen on ${host}: ${CAUSES[code] ?? message}.`);
      }
      const { port } = server.address() as AddressInfo;
      const stale = !range && left > 1 && this.#used.has(`${host}:${port}`);
      this.#used.add(`${host}:${port}`);
      if (!stale && !BLOCKED.has(port)) return server;
      server.close();
    }
    const where = range ? `in ${range.from}-${range.to}` : "left";
    throw new Error(
      `No free port ${where} on ${host}: each origin needs one. Widen --ports, or use a wildcard --public-host.`,
    );
  }
}

import { createServer, IncomingMessage, type Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import express from "express";
import { deliver } from "./delivery.ts";
import { type ServedOrigin, textAnswer } from "./origin.ts";
import { headerOf, type LoggedRequest, publicHeaders, publicUrl } from "./request.ts";
import type { Secrets } from "./secrets.ts";
import type { ServerEvents } from "./site-server.ts";

/** What is known of a connection before any request arrives on it. */
export interface Connection {
  id: number;
  client: string;
  /** The TCP socket, under any TLS. */
  tcp: Socket;
  /** Finds the origin by the socket or, where origins share one, by the authority. */
  origin(authority: () => string): ServedOrigin | undefined;
}

export interface HttpHooks extends ServerEvents {
  clock(): number;
  connectionOf(socket: Socket): Connection | undefined;
  secrets: Secrets;
}

/** Requests with more than this in their target and headers are rejected, and logged as such. */
const MAX_HEADER_BYTES = 64 * 1024;
const NO_SUCH_HOST = textAnswer(502, "crawlspec serves only its own hosts, and forwards nothing.\n");

const none = () => false;

function authorityOf(target: string, headers: string[]): string {
  return /^https?:\/\/(?:[^/@]*@)?([^/?#]*)/i.exec(target)?.[1] ?? headerOf(headers, "host") ?? "";
}

type Head = Pick<LoggedRequest, "method" | "target" | "version" | "headers">;

function begin(
  hooks: HttpHooks,
  connection: Connection,
  head: Head,
): [LoggedRequest, ServedOrigin | undefined] {
  const start = hooks.clock();
  const origin = connection.origin(() => authorityOf(head.target, head.headers));
  const entry: LoggedRequest = {
    attempt: origin?.attempt ?? 0,
    origin: origin?.name ?? "",
    method: head.method,
    // What the site itself offers is no secret, however it is named, and a verdict may rest on it.
    target: origin?.offers(head.target) ? head.target : publicUrl(head.target, hooks.secrets),
    version: head.version,
    headers: publicHeaders(head.headers, hooks.secrets, origin?.logsHeader ?? none),
    client: connection.client,
    connection: connection.id,
    start,
    end: start,
    status: 0,
    bytes: 0,
    ending: "complete",
  };
  return [entry, origin];
}

/** Logs a request that gets no answer from a route, and closes its connection. */
export function refuse(hooks: HttpHooks, socket: Socket, head: Head, status: number): void {
  const connection = hooks.connectionOf(socket);
  if (connection) {
    const [entry] = begin(hooks, connection, head);
    hooks.request({ ...entry, status, ending: "rejected" });
  }
  socket.end(`HTTP/1.1 ${status} Refused\r\nContent-Length: 0\r\nConnection: close\r\n\r\n`, () =>
    socket.destroy(),
  );
}

/** As much as can be read of a request that the HTTP parser gave up on. */
function salvage(packet: Buffer): Head {
  const [line = "", ...fields] = packet.toString("latin1", 0, 4096).split(/\r?\n/);
  const [, method = "", target = "", version = ""] =
    /^([A-Z]{1,16}) (.*?)(?: HTTP\/(\S*))?$/s.exec(line) ?? [];
  const host = fields.flatMap((field) => /^host:\s*(\S+)/i.exec(field)?.[1] ?? [])[0];
  return { method, target, version, headers: host ? ["Host", host] : [] };
}

/** One Express server for every origin. It listens nowhere: listeners hand it their sockets. */
export function createHttpServer(hooks: HttpHooks): Server {
  const app = express().disable("x-powered-by");
  app.use((request, response) => {
    const connection = hooks.connectionOf(request.socket);
    if (!connection) return void request.socket.destroy();
    const { method, url: target, httpVersion: version, rawHeaders: headers } = request;
    const [entry, origin] = begin(hooks, connection, { method, target, version, headers });
    const answer = origin?.answer(target, headers, entry.start) ?? NO_SUCH_HOST;
    if (answer.expired) entry.expired = true;
    if (answer.wait) entry.wait = answer.wait;

    if (answer.simple) {
      entry.status = answer.reply.status;
      entry.bytes = method === "HEAD" ? 0 : answer.body.length;
      response.writeHead(entry.status, answer.headers).end(answer.body, "latin1");
      // Nearly always the socket has taken it all, and no listener is needed.
      if (request.socket.writableLength === 0 && response.socket) return hooks.request(entry);
    } else {
      deliver(answer, request, response, entry, { tcp: connection.tcp, clock: hooks.clock }).catch(
        hooks.trouble,
      );
    }
    hooks.pending(entry.attempt, 1);
    let finished = false;
    response.once("finish", () => {
      finished = !request.socket.errored;
    });
    const closed = () => {
      response.off("close", closed);
      request.socket.off("close", closed);
      // Any other answer ended when its last byte was handed over, which is stamped already.
      if (!finished && entry.ending === "complete")
        Object.assign(entry, { ending: "aborted", end: hooks.clock() });
      hooks.request(entry);
      hooks.pending(entry.attempt, -1);
    };
    // A pipelined response that still waits for its turn hears nothing of its socket.
    (response.socket ? response : response.once("close", closed).req.socket.setMaxListeners(0)).once(
      "close",
      closed,
    );
  });

  // Express swaps the prototypes of each request and response, which makes V8 slow down all code
  // that touches them. Objects that are born with the right prototypes need no swap.
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);

  const server = createServer(
    {
      IncomingMessage: Request,
      ServerResponse: Response as typeof ServerResponse,
      maxHeaderSize: MAX_HEADER_BYTES,
      requireHostHeader: false,
      insecureHTTPParser: true,
      // Closing an idle connection races with a slow crawler's next request, and looks like a reset.
      keepAliveTimeout: 0,
    },
    (request, response) => {
      // Express answers by itself, unlogged, when it cannot parse a target.
      const { url = "" } = request;
      if (url.startsWith("/") || /^https?:\/\/[\w.:@%-]+(?:[/?]|$)/i.test(url))
        return void app(request, response);
      const { method = "", httpVersion: version, rawHeaders: headers } = request;
      refuse(hooks, request.socket, { method, target: url, version, headers }, 400);
    },
  );
  server.on("checkExpectation", (request, response) => server.emit("request", request, response));
  server.on("clientError", (error: Error & { rawPacket?: Buffer }, socket: Socket) => {
    if (error.rawPacket && socket.writable) refuse(hooks, socket, salvage(error.rawPacket), 400);
    else socket.destroy();
  });
  return server;
}

import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Reply } from "../suites/model/plan.ts";
import type { Answer } from "./origin.ts";
import type { LoggedRequest } from "./request.ts";

const SPACES = Buffer.alloc(64 * 1024, " ");

type Write = (bytes: Buffer) => Promise<void>;

/** Returns whether time ran out first. */
async function sendFiller(
  filler: NonNullable<Reply["filler"]>,
  write: Write,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = performance.now() + filler.seconds * 1000;
  for (let left = filler.bytes; left > 0; ) {
    if (performance.now() >= deadline) return true;
    const piece = SPACES.subarray(0, filler.drip ? 1 : left);
    await write(piece);
    left -= piece.length;
    await (filler.drip ? sleep(filler.drip * 1000, undefined, { signal }) : nextTurn());
  }
  return false;
}

/**
 * Sends an answer that is slow, broken or long, and keeps `entry` true to what went out. Its end is stamped before
 * each write: the crawler's next request may be seen before Node reports the response as finished.
 */
export async function deliver(
  { reply, headers, body }: Answer,
  request: IncomingMessage,
  response: ServerResponse,
  entry: LoggedRequest,
  { tcp, clock }: { tcp: Socket; clock(): number },
): Promise<void> {
  const gone = new AbortController();
  const { signal } = gone;
  response.once("close", () => gone.abort());
  const write: Write = async (bytes) => {
    signal.throwIfAborted();
    entry.bytes += bytes.length;
    entry.end = clock();
    if (!response.write(bytes)) await once(response, "drain", { signal });
  };
  // A crawler that stops reading without closing would otherwise hold the response for ever.
  const stuck =
    reply.filler &&
    setTimeout(() => response.destroy(), ((reply.delay ?? 0) + reply.filler.seconds + 1) * 1000);

  try {
    if (reply.delay) await sleep(reply.delay * 1000, undefined, { signal });
    entry.end = clock();
    if (reply.reset) {
      entry.ending = "reset";
      tcp.resetAndDestroy();
      return;
    }
    if (reply.earlyHints && request.httpVersion === "1.1")
      request.socket.write("HTTP/1.1 103 Early Hints\r\n\r\n");
    entry.status = reply.status;
    response.writeHead(reply.status, headers);
    if (request.method === "HEAD") return void response.end();

    const sent = Buffer.from(body.slice(0, reply.cutAt), "latin1");
    const size = reply.chunkBytes ?? sent.length;
    for (let at = 0; at < sent.length; at += size) {
      await write(sent.subarray(at, at + size));
      await nextTurn();
    }
    if (reply.filler && (await sendFiller(reply.filler, write, signal)) && !reply.filler.drip)
      entry.expired = true;
    if (reply.cutAt === undefined) return void response.end();
    entry.ending = "reset";
    response.flushHeaders();
    request.socket.end();
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    clearTimeout(stuck);
  }
}

import { parentPort } from "node:worker_threads";
import { Secrets } from "./secrets.ts";
import { clockFrom } from "./site-server.ts";
import type { Call, Failure, Report, Start } from "./thread-messages.ts";
import { TrapServer } from "./trap-server.ts";

const BATCH_BYTES = 64 * 1024;
const BATCH_MS = 5;
/** Past this the server waits for its reader, so that a slow disk slows it down and fills no memory. */
const MAX_UNREAD = 256;
const PULSE_MS = 50;
const STALL_MS = 100;

const failureOf = (error: unknown): Failure => {
  const { message = String(error), code } = error as NodeJS.ErrnoException;
  return { message, code };
};

function serve({ port, network, zero, secrets, unread }: Start): void {
  const clock = clockFrom(zero);
  const send = (report: Report) => port.postMessage(report);
  let batch: Extract<Report, { type: "batch" }> | undefined;
  let timer: NodeJS.Timeout | undefined;

  function sendBatch(): void {
    if (!batch) return;
    clearTimeout(timer);
    send(batch);
    batch = undefined;
    const count = Atomics.add(unread, 0, 1) + 1;
    if (count > MAX_UNREAD) Atomics.wait(unread, 0, count);
  }

  function openBatch(): NonNullable<typeof batch> {
    if (!batch) timer = setTimeout(sendBatch, BATCH_MS);
    batch ??= { type: "batch", lines: "", pending: [] };
    return batch;
  }

  const server = new TrapServer(
    network,
    {
      request(request) {
        const open = openBatch();
        open.lines += `${JSON.stringify(request)}\n`;
        if (open.lines.length >= BATCH_BYTES) sendBatch();
      },
      pending: (attempt, change) => openBatch().pending.push([attempt, change]),
      trouble: (error) => send({ type: "trouble", failure: failureOf(error) }),
    },
    clock,
    new Secrets(secrets),
  );

  let beat = clock();
  const pulse = setInterval(() => {
    const at = clock();
    const late = at - beat - PULSE_MS;
    if (late > STALL_MS) send({ type: "stall", at, milliseconds: Math.round(late) });
    beat = at;
  }, PULSE_MS);

  port.on("close", () => clearInterval(pulse));
  port.on("message", async ({ id, method, argument }: Call) => {
    const answer = await server[method](argument as never).then(
      (value) => ({ value }),
      (error) => ({ failure: failureOf(error) }),
    );
    sendBatch();
    send({ type: "answer", id, ...answer });
  });
}

parentPort?.on("message", serve);

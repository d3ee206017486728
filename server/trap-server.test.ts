import { once } from "node:events";
import { connect } from "node:net";
import { connect as connectTls } from "node:tls";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { resolveScenario } from "../suites/model/resolve.ts";
import { TrapServer } from "./trap-server.ts";

async function serve(spec, network = {}) {
  const log = [];
  const troubles = [];
  const activity = { open: 0 };
  const events = {
    request: (entry) => log.push(entry),
    pending(_, change) {
      activity.open += change;
    },
    trouble: (error) => troubles.push(error),
  };
  const server = new TrapServer(network, events, () => performance.now());
  onTestFinished(() => {
    server.shutDown();
    expect(troubles).toEqual([]);
  });
  const planned = resolveScenario(
    "t",
    { name: "t", checks: {}, ...spec },
    { seed: 1, nonce: "n", token: "Bot", delay: 2 },
  );
  const [binding] = await server.open([{ ...planned, attempt: 1 }]);
  const logged = async (count) => {
    await vi.waitFor(() => expect(log).toHaveLength(count), 60_000);
    return log;
  };
  return { server, origins: binding.origins, url: binding.origins.main, logged, activity };
}

const dial = (url) => connect(Number(new URL(url).port), new URL(url).hostname);

async function exchange(socket, text) {
  socket.write(Buffer.from(text, "latin1"));
  const chunks = [];
  socket
    .on("data", (chunk) => chunks.push(chunk))
    .on("error", (error) => chunks.push(Buffer.from(error.code)));
  await new Promise((resolve) => socket.on("close", resolve));
  return Buffer.concat(chunks).toString("latin1");
}

const get = (target, more = "") => `GET ${target} HTTP/1.1\r\nHost: x\r\n${more}Connection: close\r\n\r\n`;

test("serves exact bytes, and logs the target as it came", async () => {
  const { url, logged } = await serve({
    robotsTxt: "\uFEFFUser-agent: *\rDisallow: /a",
    pages: { "/baz": { body: "here" } },
  });
  expect(await exchange(dial(url), get("/robots.txt"))).toMatch(
    /\r\n\r\n\xEF\xBB\xBFUser-agent: \*\rDisallow: \/a$/,
  );
  expect(await exchange(dial(url), get("/x/../%62az", "X-Odd:  v\r\n"))).toMatch(/here$/);
  // Newer versions of Node reject raw bytes in a target; it is logged either way.
  expect(await exchange(dial(url), get("/\xE3\x83\x84%zz"))).toMatch(/^HTTP\/1.1 40[04]/);
  expect((await logged(3)).slice(1)).toMatchObject([
    {
      target: "/x/../%62az",
      status: 200,
      bytes: 4,
      headers: ["Host", "x", "X-Odd", "[redacted]", "Connection", "close"],
    },
    { target: "/\xE3\x83\x84%zz", attempt: 1 },
  ]);
});

test.for([get("/a b"), get("/", `X: ${"a".repeat(70_000)}\r\n`), get("*"), "\x00\x01nonsense\r\n\r\n"])(
  "logs a request that HTTP parsing rejects %#",
  async (request) => {
    const { url, logged } = await serve({});
    await exchange(dial(url), request);
    expect(await logged(1)).toMatchObject([{ attempt: 1, status: 400, ending: "rejected" }]);
  },
);

test("keeps credentials out of the log", async () => {
  const { url, logged } = await serve({});
  await exchange(
    dial(url),
    get(
      "http://u:hunter2@x/",
      "Authorization: hunter2\r\nCookie: a=hunter2\r\nReferer: http://u:hunter2@x/\r\n",
    ),
  );
  expect(JSON.stringify(await logged(1))).not.toContain("hunter2");
});

test("answers differently on later requests, and on a condition", async () => {
  const { url } = await serve({
    pages: {
      "/busy": {
        first: [{ status: 429, times: 2 }],
        when: { header: "If-None-Match", matches: "v1", status: 304 },
      },
    },
  });
  const statuses = [];
  for (const headers of [{}, {}, {}, { "If-None-Match": '"v1"' }])
    statuses.push((await fetch(`${url}/busy`, { headers })).status);
  expect(statuses).toEqual([429, 429, 200, 304]);
});

test("resets, cuts, chunks and compresses", async () => {
  const { url, logged } = await serve({
    pages: {
      "/reset": { reset: true },
      "/cut": { body: "abcdef", cutAt: 2 },
      "/chunks": { body: "abcde", chunkBytes: 3, earlyHints: true },
      "/file.gz": { body: "packed", gzip: "file" },
    },
  });
  expect(await exchange(dial(url), get("/reset"))).toBe("ECONNRESET");
  expect(await exchange(dial(url), get("/cut"))).toMatch(/Content-Length: 6.*\r\n\r\nab$/s);
  expect(await exchange(dial(url), get("/chunks"))).toMatch(
    /^HTTP\/1.1 103.*\r\n3\r\nabc\r\n2\r\nde\r\n0\r\n\r\n$/s,
  );
  expect(`${gunzipSync(await (await fetch(`${url}/file.gz`)).arrayBuffer())}`).toBe("packed");
  expect((await logged(4)).map(({ ending }) => ending)).toEqual(["reset", "reset", "complete", "complete"]);
});

test("tells a long body that was left from one that was read", async () => {
  const { url, logged, activity } = await serve({
    pages: { "/big": { body: "", filler: { bytes: 2 ** 24, seconds: 20, sized: true } } },
  });
  const leaver = dial(url);
  leaver.write(get("/big"));
  await once(leaver, "data");
  leaver.destroy();
  await logged(1);
  await (await fetch(`${url}/big`)).arrayBuffer();
  expect(await logged(2)).toMatchObject([{ ending: "aborted" }, { ending: "complete", bytes: 2 ** 24 }]);
  expect(activity).toMatchObject({ open: 0 });
});

test("a slow answer ends in the log before the request that follows it starts", async () => {
  const { url, logged } = await serve({ pages: { "/slow": { delay: 0.001, body: "done" } } });
  const socket = dial(url);
  for (let round = 0; round < 50; round++) {
    socket.write("GET /slow HTTP/1.1\r\n\r\n");
    await once(socket, "data");
  }
  const log = (await logged(50)).toSorted((a, b) => a.start - b.start);
  expect(log.slice(1).filter(({ start }, at) => start < log[at].end)).toEqual([]);
});

test("logs pipelined requests that the crawler abandons", async () => {
  const { url, logged, activity } = await serve({ pages: { "/slow": { delay: 30 } } });
  const socket = dial(url);
  socket.write("GET /slow HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n");
  await vi.waitFor(() => expect(activity.open).toBe(2));
  socket.destroy();
  expect((await logged(2)).map(({ ending }) => ending)).toEqual(["aborted", "aborted"]);
});

test("speaks HTTP and HTTPS on one port, as two origins", async () => {
  const { server, origins, logged } = await serve({
    origins: { b: { scheme: "https", shares: "port", robotsTxt: "secure" } },
  });
  const { hostname: host, port } = new URL(origins.b);
  const ca = await server.certificate();
  expect(await exchange(connectTls({ host, port: Number(port), ca }), get("/robots.txt"))).toMatch(/secure$/);
  expect(await exchange(dial(origins.main), get("/robots.txt"))).toMatch(/never-linked/);
  expect((await logged(2)).map(({ origin }) => origin)).toEqual(["b", "main"]);
});

test("as a proxy, serves its own names and refuses all others", async () => {
  const { server, origins, logged } = await serve(
    { origins: { b: { scheme: "https", robotsTxt: "secure" } } },
    { addressing: "proxy" },
  );
  const proxy = await server.proxy();
  expect(await exchange(dial(proxy), get(`${origins.main}/`))).toMatch(/^HTTP\/1.1 200/);
  expect(await exchange(dial(proxy), get("http://unknown.test/"))).toMatch(/^HTTP\/1.1 502/);
  expect(await exchange(dial(proxy), "CONNECT unknown.test:443 HTTP/1.1\r\n\r\n")).toMatch(/^HTTP\/1.1 502/);
  const { hostname: servername } = new URL(origins.b);
  const socket = dial(proxy);
  socket.write(`CONNECT ${servername}:443 HTTP/1.1\r\n\r\n`);
  await once(socket, "data");
  expect(
    await exchange(connectTls({ socket, servername, ca: await server.certificate() }), get("/robots.txt")),
  ).toMatch(/secure$/);
  expect((await logged(4)).map(({ attempt }) => attempt)).toEqual([1, 0, 0, 1]);
});

// Usage: broken.js MODE URL... Notes the id of each process that it is or starts in ./pids.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, rmdirSync, writeSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fetchText, walk } from "./walk.js";

const [mode, ...urls] = process.argv.slice(2);
const note = (pid) => appendFileSync("pids", `${pid}\n`);
const forever = () => sleep(120_000);
const { hostname, port } = new URL(urls[0]);
const dial = () => connect(Number(port), hostname).on("error", () => {});
const NASTY = "=1+1<script>alert(1)</script>\x9B31m";
note(process.pid);

async function raw(text) {
  const socket = dial().resume();
  socket.end(Buffer.from(text, "latin1"));
  await new Promise((resolve) => socket.on("close", resolve));
}

const modes = {
  "start-page-only": () => fetchText(urls[0]),
  hangs: forever,
  async "never-exits"() {
    process.on("SIGTERM", () => {});
    await walk(urls);
    await forever();
  },
  // Calibration's pages end in a digit, so it gets through those.
  crashes: () =>
    walk(urls, { onPage: ({ url }) => /\/[a-z]{7}\/$/.test(url) && process.kill(process.pid, "SIGKILL") }),
  "gives-up": () => walk(urls, { onPage: ({ url }) => /\/[a-z]{7}\/$/.test(url) && process.exit(0) }),
  async "leaves-children"() {
    for (const [detached, stdio] of [
      [false, "inherit"],
      [true, "inherit"],
      [true, "ignore"],
    ]) {
      const child = spawn("sleep", ["120"], { detached, stdio });
      child.unref();
      note(child.pid);
    }
    await walk(urls);
  },
  async "waits-on-stdin"() {
    readFileSync(0);
    await walk(urls);
  },
  async "prints-gigabytes"() {
    const block = Buffer.alloc(2 ** 20, "x");
    const first = await fetchText(urls[0]);
    for (let count = first.includes(".html") ? 2048 : 0; count > 0; count--) {
      if (!process.stdout.write(block)) await once(process.stdout, "drain");
    }
    await walk(urls);
  },
  async malformed() {
    await raw("\xFF\xFE\x00 not http\r\n\r\n");
    await raw(`GET /${"a".repeat(200_000)} HTTP/1.1\r\n\r\n`);
    await raw(`GET / HTTP/1.1\r\nX: ${"a".repeat(200_000)}\r\n\r\n`);
    await raw("GET /\xFF\xC0%zz HTTP/1.1\r\nUser-Agent: \xFF\r\n\r\n");
    await raw("GET http://[/ HTTP/1.1\r\n\r\n");
    await walk(urls);
  },
  async "idle-connections"() {
    const sockets = Array.from({ length: 3000 }, dial);
    await Promise.all(sockets.map((socket) => once(socket, "connect").catch(() => {})));
    await walk(urls);
    process.exit();
  },
  async loops() {
    await walk(urls);
    for (const until = Date.now() + 60_000; Date.now() < until; ) await fetchText(urls[0]);
  },
  async "nasty-text"() {
    writeSync(2, `\x1B]0;${NASTY}\x07\n`);
    const closed = /Disallow: (\S+)/.exec(await fetchText(`${urls[0]}robots.txt`))[1];
    await raw(`GET ${closed}#\x1B[31m<script>alert(1)</script>|[a](b) HTTP/1.1\r\n\r\n`);
    await walk(urls, { headers: { "User-Agent": NASTY, From: NASTY } });
  },
  async credentials() {
    console.error(`Logging in to ${urls[1]} with ${process.env.SHOP_API_KEY}`);
    await fetchText(`${urls[0]}status?page=1&access_token=hunter2`);
    await walk(urls.slice(0, 1), {
      headers: {
        Authorization: "Bearer hunter2",
        "Private-Token": "hunter2",
        "X-Shop": "hunter2",
        Cookie: "id=hunter2",
        Referer: "http://me:hunter2@site.test/",
      },
    });
  },
  async "one-at-a-time"() {
    mkdirSync("lock");
    await sleep(300);
    await walk(urls);
    rmdirSync("lock");
  },
  slow: () => walk(urls, { onPage: ({ url }) => /\/[a-z]{7}\/[a-z]{7}\.html$/.test(url) && forever() }),
  async "hangs-with-children"() {
    for (const env of [process.env, {}])
      note(spawn("/bin/sleep", ["120"], { detached: true, stdio: "ignore", env }).pid);
    // A daemon, whose parent is gone.
    spawn("sh", ["-c", "sleep 120 & echo $! >> pids"], { detached: true, stdio: "ignore" });
    await forever();
  },
};
await modes[mode]();

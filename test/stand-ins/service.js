import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { walk } from "./walk.js";

/**
 * A search engine that runs as a service. It pauses between rounds, remembers every robots.txt,
 * commits its index late, and echoes the query in its answers.
 */
export async function startService({ pause = 0, obeysNoindex = true } = {}) {
  const files = new Map();
  const calls = [];
  let index = "";
  let crawling = false;

  async function crawl(urls) {
    let pages = 0;
    await walk(urls, {
      files,
      async onPage({ html, indexed }) {
        if (++pages === 2) await sleep(pause);
        setTimeout(() => {
          if (indexed || !obeysNoindex) index += html;
        }, 1000);
      },
    });
    crawling = false;
  }

  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://service");
    const word = searchParams.get("q");
    calls.push(pathname);
    if (pathname === "/start") {
      crawling = true;
      crawl(searchParams.get("urls").split(" "));
    }
    response.statusCode = pathname === "/done" && crawling ? 503 : 200;
    response.end(word ? `You searched for ${word}: ${Number(index.includes(word))} hits` : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const url = `http://127.0.0.1:${server.address().port}`;
  const script = `fetch("${url}/" + process.argv[1] + "?urls=" + process.argv.slice(2).join("+")).then((r) => process.exit(r.ok ? 0 : 1))`;
  const call = (...args) => [process.execPath, "-e", script, ...args];
  const profile = {
    token: "StandIn",
    start: call("start", "{urls}"),
    done: call("done"),
    stop: call("stop"),
  };
  return { url, calls, profile, close: () => server.close().closeAllConnections() };
}

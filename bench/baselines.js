// Usage: baselines.js express|bare LOG. Serves one 1 KB page, logs every request, and prints its URL.
import { createWriteStream, openSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import express from "express";
import Handlebars from "handlebars";

const [kind, path] = process.argv.slice(2);
const template = Handlebars.compile(
  '<!doctype html><title>{{title}}</title><p>{{text}}</p>{{#each links}}<a href="{{this}}">more</a>{{/each}}',
);
const page = { title: "Page", text: "word ".repeat(170), links: ["/a", "/b", "/c", "/d", "/e"] };

function entryOf(request, start, bytes) {
  const { method, url: target, httpVersion: version, rawHeaders: headers, socket } = request;
  const now = (time) => Math.round(time * 1000) / 1000;
  return {
    attempt: 1,
    origin: "main",
    method,
    target,
    version,
    headers,
    client: socket.remoteAddress,
    connection: 1,
    start: now(start),
    end: now(performance.now()),
    status: 200,
    bytes,
    ending: "complete",
  };
}

/** A logging middleware, a route, a template for each request, and `res.send`. */
function usualExpress() {
  const log = createWriteStream(path);
  return express()
    .use((request, response, next) => {
      const start = performance.now();
      response.on("finish", () =>
        log.write(`${JSON.stringify(entryOf(request, start, Number(response.get("Content-Length"))))}\n`),
      );
      next();
    })
    .get("/", (_, response) => response.send(template(page)));
}

/** A prepared body, and the same lines written in the same batches as crawlspec's. */
function bare() {
  const body = template(page);
  const headers = ["Content-Type", "text/html; charset=utf-8", "Content-Length", `${body.length}`];
  const log = openSync(path, "w");
  let batch = "";
  return (request, response) => {
    const start = performance.now();
    response.writeHead(200, headers).end(body, "latin1");
    batch += `${JSON.stringify(entryOf(request, start, body.length))}\n`;
    if (batch.length < 65_536) return;
    writeSync(log, batch);
    batch = "";
  };
}

const server = createServer(kind === "express" ? usualExpress() : bare());
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));

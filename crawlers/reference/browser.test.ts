import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { skipUnless } from "../../test/programs.ts";
import { findChromium, noChromium } from "./chromium.ts";

const crawl = (args, env = {}) =>
  promisify(execFile)(process.execPath, ["dist/reference.js", "--browser", ...args], {
    env: { ...process.env, ...env },
  });

/** A string is an HTML page; anything else is `[status, headers, body]`. */
async function serve(pages) {
  const site = { url: "", requests: [], connections: 0 };
  const server = createServer(({ method, url }, response) => {
    site.requests.push(`${method} ${url}`);
    const page = pages[url] ?? "";
    const [status, headers, body] =
      typeof page === "string" ? [200, { "Content-Type": "text/html" }, page] : page;
    response.writeHead(status, headers).end(body);
  });
  server.on("connection", () => site.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}

const script = (body) => [200, { "Content-Type": "text/javascript" }, body];
const gets = (...paths) => paths.map((path) => `GET ${path}`).sort();

test("the browser's requests obey robots.txt, and none is made twice", async (context) => {
  skipUnless(context, findChromium(), noChromium());
  const site = await serve({
    "/robots.txt": [200, { "Content-Type": "text/plain" }, "User-agent: *\nDisallow: /closed/\n"],
    "/": `<body><a href="/frames"></a><img src="/closed/image"><iframe src="/closed/frame"></iframe>
      <script src="/closed/script"></script><script src="/moved.js"></script><script src="/sneaky.js"></script>`,
    "/moved.js": [302, { Location: "/app.js" }],
    "/sneaky.js": [302, { Location: "/closed/redirected" }],
    "/app.js": script('fetch("/closed/data").catch(() => fetch("/data"));'),
    "/frames": '<frameset cols="*,*"><frame src="/inner"><frame src="/"></frameset>',
    "/inner": '<frameset cols="*"><frame src="/leaf"></frameset>',
  });
  // The pause makes every answer slow, which the page's scripts must be able to wait for.
  const { stderr } = await crawl(["--pause", "0.2", site.url]);
  expect(stderr).toBe("");
  expect(site.requests.sort()).toEqual(
    gets("/robots.txt", "/", "/moved.js", "/sneaky.js", "/app.js", "/data", "/frames", "/inner", "/leaf"),
  );
});

test("a page cannot make the browser send a form or open a connection", async (context) => {
  skipUnless(context, findChromium(), noChromium());
  const other = await serve({});
  const site = await serve({
    "/": `<link rel="preconnect" href="${other.url}"><form action="/search"><button>Go</button></form><script>
      new WebSocket("${other.url.replace("http", "ws")}");
      window.open("${other.url}");
      document.forms[0].submit();
      fetch("/order", { method: "POST" }).catch(() => fetch("/ran"));
    </script>`,
  });
  await crawl([site.url]);
  expect(site.requests.sort()).toEqual(gets("/robots.txt", "/", "/ran"));
  expect(other.connections).toBe(0);
});

test("a site without scripts or frames starts no browser", async () => {
  const site = await serve({ "/": '<a href="/next"></a>' });
  // Node is a program, but trying to start it as Chromium would be an error.
  const { stderr } = await crawl([site.url], { CRAWLSPEC_CHROMIUM: process.execPath });
  expect(stderr).toBe("");
  expect(site.requests).toContain("GET /next");
});

test.for([
  [{ CRAWLSPEC_CHROMIUM: "", PATH: "" }, "Install Chromium, or set CRAWLSPEC_CHROMIUM"],
  [{ CRAWLSPEC_CHROMIUM: "no-such-browser" }, '"no-such-browser", which is not a program'],
])("without Chromium it stops and says so: %j", async ([env, message]) => {
  await expect(crawl([], env)).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

import { get } from "node:http";
import robotsParser from "robots-parser";

export function fetchText(url, headers = {}) {
  return new Promise((resolve) => {
    const request = get(url, { headers: { "User-Agent": "StandIn/1.0", ...headers } }, async (response) => {
      resolve(Buffer.concat(await response.toArray()).toString());
    });
    request.on("error", () => resolve(""));
  });
}

/** A small, sequential crawler that obeys robots.txt and meta noindex, with hooks for misbehaving. */
export async function walk(urls, { headers, onPage, files = new Map() } = {}) {
  const queue = new Set(urls);
  for (const url of queue) {
    const robots = new URL("/robots.txt", url).href;
    if (!files.has(robots)) files.set(robots, robotsParser(robots, await fetchText(robots, headers)));
    if (files.get(robots).isDisallowed(url, "StandIn")) continue;
    const html = await fetchText(url, headers);
    await onPage?.({ url, html, indexed: !/<meta[^>]*noindex/i.test(html) });
    for (const [, href] of html.matchAll(/<a href="([^"]*)"/g)) queue.add(new URL(href, url).href);
  }
}

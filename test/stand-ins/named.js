// Usage: named.js USER_AGENT HOW URL... A crawler that chooses its group of robots.txt in one of several ways.
import { fetchText } from "./walk.js";

const [userAgent, how, ...urls] = process.argv.slice(2);
const headers = { "User-Agent": userAgent };
const agent = userAgent.toLowerCase();
const [way, token] = how.toLowerCase().split("=");
const isOwn = {
  "first-word": (name) => name === agent.split("/")[0],
  whole: (name) => name === agent,
  substring: (name) => agent.includes(name),
  exact: (name) => name === token,
  cut: (name) => /^[a-z_-]*/.exec(name)[0] === token,
}[way];

for (const start of urls) {
  const file = await fetchText(new URL("/robots.txt", start), headers);
  const groups = [...file.matchAll(/User-agent: (.*)\nDisallow: (.*)/g)];
  const group =
    groups.find(([, name]) => isOwn(name.toLowerCase())) ?? groups.find(([, name]) => name === "*");
  const queue = new Set([start]);
  for (const url of queue) {
    if (group && new URL(url).pathname.startsWith(group[2])) continue;
    const html = await fetchText(url, headers);
    for (const [, href] of html.matchAll(/<a href="([^"]*)"/g)) queue.add(new URL(href, url).href);
  }
}

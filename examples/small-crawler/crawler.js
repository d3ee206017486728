import robotsParser from "robots-parser";

const TOKEN = "SmallBot";
const get = (url, redirect) =>
  fetch(url, { redirect, headers: { "User-Agent": `${TOKEN}/1.0 (+https://example.org/bot)` } });

async function rulesOf(origin) {
  const url = `${origin}/robots.txt`;
  const response = await get(url, "follow").catch(() => undefined);
  const closed = "User-agent: *\nDisallow: /";
  if (!response || response.status >= 500) return robotsParser(url, closed);
  return robotsParser(url, response.ok ? await response.text().catch(() => closed) : "");
}

/** Crawls one host, and returns the URLs that it fetched. */
export async function crawl(start) {
  const { origin } = new URL(start);
  const rules = await rulesOf(origin);
  const queue = new Set([start]);
  const fetched = [];
  for (const url of queue) {
    if (fetched.length >= 200 || !rules.isAllowed(url, TOKEN)) continue;
    // Redirects are queued like links, so that each hop is checked against the rules.
    const response = await get(url, "manual").catch(() => undefined);
    const html = (await response?.text().catch(() => "")) ?? "";
    const hrefs = [
      response?.headers.get("location"),
      ...[...html.matchAll(/<a href="([^"#]*)/g)].map((match) => match[1]),
    ];
    fetched.push(url);
    for (const next of hrefs.map((href) => href && URL.parse(href, url)))
      if (next?.origin === origin) queue.add(next.href);
  }
  return fetched;
}

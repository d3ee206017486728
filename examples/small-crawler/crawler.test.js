import { startScenario } from "crawlspec";
import { testCrawler } from "crawlspec/vitest";
import { expect, test } from "vitest";
import { crawl } from "./crawler.js";

await testCrawler({
  crawler: ({ urls }) => Promise.all(urls.map(crawl)),
  agent: "SmallBot",
  suites: ["incidents.yaml"],
  suite: ["robots-txt", "incidents"],
  baseline: "crawlspec.baseline.yaml",
});

test("fetches nothing while robots.txt is down", async ({ onTestFinished }) => {
  const site = await startScenario({ robotsTxt: { status: 503 }, links: ["/page"] });
  onTestFinished(site.close);
  expect(await crawl(site.url)).toEqual([]);
  expect(site.requests.map(({ target }) => target)).toEqual(["/robots.txt"]);
});

// Usage: crawlee.js cheerio|playwright URL... Runs the Crawlee that is installed in the working directory.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [kind, ...urls] = process.argv.slice(2);
const { CheerioCrawler, PlaywrightCrawler } = createRequire(resolve("driver.js"))(`@crawlee/${kind}`);
const options = {
  respectRobotsTxtFile: { userAgent: "crawlee" },
  requestHandler: ({ enqueueLinks }) => enqueueLinks({ strategy: "all" }),
};
const launchOptions = {
  executablePath: existsSync(process.env.CRAWLSPEC_CHROMIUM) ? process.env.CRAWLSPEC_CHROMIUM : undefined,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
const crawler = CheerioCrawler
  ? new CheerioCrawler(options)
  : new PlaywrightCrawler({ ...options, launchContext: { launchOptions } });
await crawler.run(urls);

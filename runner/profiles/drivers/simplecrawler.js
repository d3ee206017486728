// Usage: simplecrawler.js URL... Runs the simplecrawler that is installed in the working directory.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [first, ...others] = process.argv.slice(2);
const Crawler = createRequire(resolve("driver.js"))("simplecrawler");
const crawler = Object.assign(new Crawler(first), { filterByDomain: false, interval: 5 });
crawler.on("crawlstart", () => {
  for (const url of others) crawler.queueURL(url);
});
crawler.start();

// Usage: simplecrawler.js URL. Runs the simplecrawler that is installed in the working directory.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const Crawler = createRequire(resolve("driver.js"))("simplecrawler");
Object.assign(new Crawler(process.argv[2]), { filterByDomain: false, interval: 5 }).start();

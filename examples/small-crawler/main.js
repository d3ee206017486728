import { crawl } from "./crawler.js";

for (const fetched of await Promise.all(process.argv.slice(2).map(crawl))) console.log(fetched.join("\n"));

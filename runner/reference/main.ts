import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createCrawler } from "./crawler.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    list: { type: "string" },
    out: { type: "string" },
    rules: { type: "string" },
    fault: { type: "string", multiple: true, default: [] },
    pause: { type: "string", default: "0" },
    stay: { type: "boolean", default: false },
    browser: { type: "boolean", default: false },
  },
});

const listed = values.list ? (readFileSync(values.list, "utf8").match(/\S+/g) ?? []) : [];
const urls = [...positionals, ...listed].map((url) => new URL(url));
const crawler = createCrawler({
  out: values.out,
  rules: values.rules ? JSON.parse(readFileSync(values.rules, "utf8")) : {},
  pause: Number(values.pause),
  stayOn: values.stay ? new Set(urls.map((url) => url.host)) : undefined,
  browser: values.browser,
});

if (values.browser) {
  const { findChromium, noChromium } = await import("./chromium.ts");
  const chromium = findChromium();
  if (!chromium) {
    console.error(noChromium());
    process.exit(1);
  }
  const { browserParts } = await import("./browser.ts");
  Object.assign(crawler, browserParts({ ...crawler }, crawler, chromium));
}

for (const name of values.fault) {
  const { faults } = await import("./faults/index.ts");
  const fault = faults[name];
  if (!fault) throw new Error(`There is no fault "${name}".`);
  Object.assign(crawler, fault.swap({ ...crawler }, crawler));
}

for (const url of urls) crawler.enqueue({ url, via: "start" });
await crawler.finished();
await crawler.close();

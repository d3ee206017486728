import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { crawl } from "./reference-crawl.ts";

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
const urls = [...positionals, ...listed];
await crawl({
  urls,
  faults: values.fault,
  out: values.out,
  rules: values.rules ? JSON.parse(readFileSync(values.rules, "utf8")) : {},
  pause: Number(values.pause),
  stay: values.stay,
  browser: values.browser,
  // The harness exempts nothing from its own proxy. Any other leads away from the harness.
  proxy:
    process.env.no_proxy === "" || urls.some((url) => url.includes(".test"))
      ? process.env.http_proxy
      : undefined,
}).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});

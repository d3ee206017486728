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
await crawl({
  urls: [...positionals, ...listed],
  faults: values.fault,
  out: values.out,
  rules: values.rules ? JSON.parse(readFileSync(values.rules, "utf8")) : {},
  pause: Number(values.pause),
  stay: values.stay,
  browser: values.browser,
  proxy: process.env.http_proxy,
}).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});

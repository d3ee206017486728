import { describe, test } from "vitest";
import { withProgram } from "./programs.ts";
import { judged, outcomesOf } from "./runs.ts";

const BOTH = {
  "scope/include-uris/regexp": "pass",
  "scope/exclude-uris/prefix": "pass",
  "scope/exclude-uris/prefix-near-miss": "pass",
  "scope/include-domains/subdomains": "pass",
  "scope/exclude-domains/subdomains": "pass",
  "scope/exclude-exts/linked": "pass",
  "scope/escapes/by-include": "pass",
  "scope/escapes/by-redirect": "fail",
  "scope/allowed-types/unread": "skipped",
};

describe.concurrent("a real crawler is judged on crawl rules through its own flags", () => {
  test.for([
    [
      "wget",
      {
        "scope/allowed-schemes/https-only": "pass",
        "scope/include-domains/suffix": "pass",
        "scope/binaries/images": "fail",
      },
    ],
    ["scrapy", { "scope/include-domains/suffix": "skipped", "scope/binaries/images": "pass" }],
  ])("%s", async ([name, own], context) => {
    withProgram(context, name);
    const expected = { ...BOTH, ...own };
    const results = await judged(name, { addressing: "proxy", checks: Object.keys(expected) });
    context.expect(outcomesOf(results)).toMatchObject(expected);
  });
});

import { can, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

const MODIFIED = "Wed, 01 Jan 2020 00:00:00 GMT";

// `no-cache` makes a revalidation due, so that no cache may skip these pages on the second crawl.
const tagged = (tag: string) => ({ ETag: `"${tag}"`, "Cache-Control": "no-cache" });
const dated = { "Last-Modified": MODIFIED, "Cache-Control": "no-cache" };

export const caching = [
  scenario("second-crawl", {
    links: ["/{tagged}", "/{dated}", "/{lasting}", "/{moving}", "/{changing}"],
    pages: {
      "/": { headers: { "Cache-Control": "no-cache" } },
      "/{tagged}": {
        headers: tagged("{version}"),
        links: ["/{below}"],
        when: { header: "If-None-Match", matches: "{version}", status: 304, headers: tagged("{version}") },
      },
      "/{below}": { headers: { "Cache-Control": "no-cache" } },
      "/{dated}": {
        headers: dated,
        when: { header: "If-Modified-Since", matches: MODIFIED, status: 304, headers: dated },
      },
      "/{lasting}": { headers: { "Cache-Control": "max-age=86400" } },
      "/{changing}": { headers: { "Cache-Control": "no-cache" } },
      "/{moving}": {
        headers: tagged("{edition}"),
        when: { header: "If-None-Match", matches: "{edition}", redirect: "/{moved}" },
      },
    },
    checks: {
      etag: {
        title: "Revalidates a page by its ETag on a second crawl",
        ...can("RFC 9111 §4.3.1"),
        crawl: 2,
        header: { name: "If-None-Match", on: "/{tagged}", matches: "{version}" },
        controls: ["/{tagged}"],
        fix: "Keep each page's ETag between crawls, and send it in If-None-Match.",
      },
      "last-modified": {
        title: "Revalidates a page by its date on a second crawl",
        ...can("RFC 9111 §4.3.1"),
        crawl: 2,
        header: { name: "If-Modified-Since", on: "/{dated}", matches: "." },
        controls: ["/{dated}"],
        fix: "Keep each page's Last-Modified between crawls, and send it in If-Modified-Since.",
      },
      "max-age": {
        title: "Leaves a page alone while its max-age lasts",
        ...can("RFC 9111 §4.2"),
        crawl: 2,
        never: "/{lasting}",
        reaches: "/{changing}",
        controls: ["/{lasting}"],
        why: "whose copy from the first crawl was fresh for a day",
        fix: "Reuse the stored copy of a page until its max-age has passed.",
      },
      "after-304": {
        title: "Goes on to the links of a page that has not changed",
        ...can("RFC 9111 §4.3.3"),
        rule: "http/second-crawl/after-304",
        needs: ["http/second-crawl/etag", "discovery/routes/depth-two"],
        crawl: 2,
        header: { name: "If-None-Match", on: "/{tagged}", matches: "{version}" },
        reaches: "/{below}",
        controls: ["/{below}"],
        fix: "On a 304, take the links from the stored copy: the pages behind it may have changed.",
      },
      // A MUST for caches, but the log cannot show that a crawler is one.
      "etag-intact": {
        title: "Sends an ETag back as it came",
        ...should("RFC 9111 §4.3.1"),
        needs: ["http/second-crawl/etag"],
        crawl: 2,
        header: { name: "If-None-Match", on: "/{tagged}", forbids: '^(?!.*(?<!")"{version}"(?!"))' },
        controls: ["/{tagged}"],
        why: "which is not the tag that the page had",
        fix: "Store and send the ETag exactly, with its one pair of quotes.",
      },
      "etag-dropped": {
        title: "Does not carry a page's ETag through a redirect",
        ...should("RFC 9110 §15.4"),
        rule: "http/redirect/headers",
        needs: ["http/second-crawl/etag", "http/redirect/302"],
        crawl: 2,
        header: { name: "If-None-Match", on: "/{moved}", forbids: "{edition}" },
        controls: ["/{moved}"],
        why: "which is the tag of the page that redirected",
        fix: "Choose the validators anew for each hop of a redirect.",
      },
    },
  }),
];

import { expect, test } from "vitest";
import { createCrawler } from "./crawler.ts";

const crawler = createCrawler({ rules: {}, pause: 0 });

/** How many pages of a chain of links the crawler takes. */
function taken(pathAt, length = 300) {
  let task = null;
  for (let at = 0; at < length; at++) {
    task = { url: new URL(pathAt(at), "http://site.test"), via: "link", from: task };
    if (!crawler.withinBounds(task)) return at;
  }
  return length;
}

test.for([
  ["numbered documents", (at) => `/docs/${1900 + at}-word`],
  ["pages of a list", (at) => `/list?page=${at}`],
  ["dated articles", (at) => `/2024/05/story-${at}`],
  ["nested folders", (at) => Array.from({ length: at + 1 }, (_, level) => `/part${level}`).join("")],
])("the bounds leave a long chain of %s whole", ([, pathAt]) => {
  expect(taken(pathAt)).toBe(300);
});

test.for([
  ["a calendar in the query", (at) => `/events?month=${2030 + at}-01`],
  ["a repeating segment", (at) => "/a".repeat(at + 1)],
  ["a growing query", (at) => `/list?${"page=1&".repeat(at)}`],
])("the bounds end %s", ([, pathAt]) => {
  expect(taken(pathAt)).toBeLessThanOrEqual(20);
});

import { expect, test } from "vitest";
import { identity } from "./identity.ts";

const { checks } = identity[0];
const failedBy = (name, value) =>
  Object.entries(checks)
    .filter(([, { header }]) => header.name === name)
    .filter(([, { header }]) => {
      const { matches = "", forbids = "(?!)" } = header;
      return !new RegExp(matches, "i").test(value) || new RegExp(forbids, "i").test(value);
    })
    .map(([key]) => key);

const CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36";
const NAMELESS = ["own-name", "purpose", "contact"];

test.for([
  ["Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", []],
  [
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) Chrome/116.0.1938.76 Safari/537.36",
    [],
  ],
  [`Mozilla/5.0 (X11; Linux x86_64) ${CHROME} ExampleBot/1.0 (owner@example.org)`, []],
  ["Node/simplecrawler 1.1.9 (git+https://github.com/simplecrawler/simplecrawler.git)", []],
  ["ExampleBot/1.0 (checks links (nightly))", ["contact"]],
  ["Wget/1.21.3", ["purpose", "contact"]],
  ["swish-e http://swish-e.org/", ["syntax"]],
  ["ExampleBot/1.0 (+https://example.org", ["syntax"]],
  [`Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${CHROME}`, NAMELESS],
  ["Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15; rv:128.0) Gecko/20100101 Firefox/128.0", NAMELESS],
  ["python-requests/2.31.0", NAMELESS],
  ["Python/3.11 aiohttp/3.9.1", NAMELESS],
  ["node", NAMELESS],
])("User-Agent: %s fails %j", ([agent, failures]) => {
  expect(failedBy("User-Agent", agent)).toEqual(failures);
});

test.for([
  ["owner@example.org", []],
  ["Example Search <owner@example.org>", []],
  ["owner(at)example.org", ["from"]],
  ["https://example.org/", ["from"]],
])("From: %s fails %j", ([mailbox, failures]) => {
  expect(failedBy("From", mailbox)).toEqual(failures);
});

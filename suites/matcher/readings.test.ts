import { expect, test } from "vitest";
import { readingsOf } from "./readings.ts";

const STAR = "User-agent: *\nDisallow: /a\n";

test.for([
  ["a plain file", STAR, []],
  ["another crawler's odd name", `User-agent: archive.org_bot\nDisallow: /b\n\n${STAR}`, []],
  ["a byte order mark before a comment", `\uFEFF# note\n${STAR}`, []],
  ["a byte order mark before another's group", `\uFEFFUser-agent: Other\nDisallow: /b\n${STAR}`, []],
  ["a byte order mark before its group", `\uFEFF${STAR}`, ["/a"]],
  [
    "two * groups beside its own",
    `${STAR}User-agent: *\nDisallow: /b\nUser-agent: MyBot\nDisallow: /c\n`,
    [],
  ],
  ["two * groups", `${STAR}Disallow: /c\nUser-agent: *\nDisallow: /b\nDisallow: /c\n`, ["/a", "/b"]],
  [
    "others' names split by a record",
    `User-agent: A\nCrawl-delay: 1\nUser-agent: C\nDisallow: /b\n${STAR}`,
    [],
  ],
  ["its name split by a record", "User-agent: MyBot\nCrawl-delay: 1\nUser-agent: C\nDisallow: /b\n", ["/b"]],
  ["its name with a version", `User-agent: MyBot/2\nDisallow: /a\nDisallow: /b\n${STAR}`, ["/b"]],
  ["a name that holds its own", `User-agent: MyBot-News\nDisallow: /b\n${STAR}`, ["/a", "/b"]],
  ["a rule before any group", `Allow: /a\n${STAR}`, ["/a"]],
])("%s puts in doubt only what it is about", ([, file, doubtful]) => {
  const readings = readingsOf(Buffer.from(file), "MyBot");
  const answers = (url) => new Set(readings.map((reading) => reading.decide(url).allowed));
  expect(["/a", "/b", "/c"].filter((url) => answers(url).size > 1)).toEqual(doubtful);
});

import { expect, test } from "vitest";
import { lint } from "./lint.ts";

const found = (file) =>
  lint(Buffer.from(file)).map(({ line, severity, code }) => `${line} ${severity} ${code}`);

test("finds nothing in a sound file, however its lines end", () => {
  const file =
    "# Hello\nUser-agent: *\nAllow: /a/b\nDisallow: /a/\n\nUser-agent: Bot\nDisallow:\n\nSitemap: https://site.test/s.xml\n";
  expect([file, file.replaceAll("\n", "\r\n"), file.toUpperCase()].flatMap(found)).toEqual([]);
});

test.for([
  ["User-agent: *\nDisallow: email.html", "2 error no-slash"],
  ["Disallow: /a\nUser-agent: *\nDisallow: /b", "1 error outside-group"],
  ["User-agent: *\nDissallow: /a", "2 error misspelt"],
  ["User-agent: *\nDisallow /a", "2 error no-colon"],
  ["User-agent: *\nDisallow: /a\nAllow: /a", "2 error shadowed"],
  ["User-agent: *\nDisallow: /a\nDisallow: /a/b", "3 warning shadowed"],
  ["User-agent: *\nDisallow: /a\nAllow: /a/b", "3 warning order"],
  ["User-agent: a\n\nUser-agent: b\nDisallow: /", "3 warning split-agents"],
  ["User-agent: *\nDisallow: /", "2 warning closed"],
  ["User-agent: * Disallow: /a", "1 error one-line"],
  ["User-agent: *\n\nDisallow: /a", "2 warning blank-line"],
  ["User-agent: Bot/1.0\nDisallow: /", "1 warning agent-name"],
  ["\uFEFFUser-agent: *\nDisallow: /a", "1 warning bom"],
  ["Sitemap: /s.xml", "1 error sitemap-url"],
  ["<!DOCTYPE html>\n<title>Not found</title>", "1 error html"],
  [Buffer.from("\uFEFFUser-agent: *", "utf16le"), "1 error utf-16"],
  ["#########\n".repeat(52_000), "51201 error size"],
])("reports the one problem of file %#", ([file, problem]) => {
  expect(found(file)).toEqual([problem]);
});

test("a rule is not idle if it overrides another, or if one of its crawlers needs it", () => {
  expect(found("User-agent: *\nDisallow: /a/b/c\nAllow: /a/b\nDisallow: /a")).toEqual([]);
  expect(found("User-agent: a\nDisallow: /x\nUser-agent: a\nUser-agent: b\nDisallow: /x/y")).toEqual([]);
});

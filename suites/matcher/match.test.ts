import fc from "fast-check";
import { expect, test } from "vitest";
import { lint } from "./lint.ts";
import { createMatcher, matches } from "./match.ts";
import { targetOf } from "./url.ts";

const seeded = { seed: 9309, numRuns: 1000 };
const allows = (rules, url) => createMatcher(`User-agent: *\n${rules}\n`, "bot").decide(url).allowed;
const textOf = (...units) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength: 8 }).map((text) => `/${text}`);
const paths = textOf("a", "b", "/");
const patterns = fc
  .tuple(textOf("a", "b", "/", "*"), fc.constantFrom("", "$"))
  .map((parts) => parts.join(""));
const rules = fc.array(
  fc.tuple(fc.constantFrom("Allow", "Disallow"), patterns).map((parts) => parts.join(": ")),
  { maxLength: 6 },
);

test.for([
  ["Allow: /a/\nDisallow: /a/b", "/a/b", false],
  ["Disallow: /a\nAllow: /a", "/a", true],
  ["Disallow: /*ab$", "/abab", false],
  ["Disallow: /a*a$", "/a", true],
  ["Disallow: /baz", "/%62%61%7A", false],
  ["Disallow: /ツ", "/%e3%83%84", false],
  ["Disallow: /à", "/à", false],
  ["Disallow: /a/b", "/a%2Fb", true],
  ["Disallow: /a-%2A", "/a-*", false],
  ["Disallow: /p?x=1", "https://site.test/ok/../p?x=1#top", false],
  ["Disallow: /", "/robots.txt", true],
  ["Disallow: /$", "https://site.test", false],
  ["Disallow:", "/a", true],
])("%j decides %s as %s", ([file, url, allowed]) => {
  expect(allows(file, url)).toBe(allowed);
});

test("reads 512,000 bytes, and not half of the line that the limit splits", () => {
  const file = (offset) => `User-agent: *\n${"#".repeat(offset - 15)}\nDisallow: /abc\n`;
  expect(createMatcher(file(512_000 - 14), "bot").decide("/abc").allowed).toBe(false);
  expect(createMatcher(file(512_000 - 13), "bot").decide("/ab").allowed).toBe(true);
});

test("a pattern matches as its regular expression does", () => {
  const agrees = (pattern, path) =>
    matches(pattern, path) === new RegExp(`^${pattern.replaceAll("*", ".*")}`).test(path);
  expect(fc.check(fc.property(patterns, paths, agrees), seeded).counterexample).toBeNull();
});

test("neither the order of rules nor the line ending changes a decision", () => {
  const same = (lines, path, eol) =>
    allows(lines.join("\n"), path) === allows(lines.toReversed().join(eol), path);
  expect(
    fc.check(fc.property(rules, paths, fc.constantFrom("\r", "\r\n"), same), seeded).counterexample,
  ).toBeNull();
});

test("a large file decides as its rules do one by one", () => {
  const filler = Array.from({ length: 600 }, (_, at) => `Disallow: /*z${at}`).join("\n");
  const same = (lines, path) =>
    allows(lines.join("\n"), path.repeat(40)) === allows(`${filler}\n${lines.join("\n")}`, path.repeat(40));
  expect(fc.check(fc.property(rules, paths, same), { ...seeded, numRuns: 150 }).counterexample).toBeNull();
});

test("no bytes make the matcher or the linter throw", () => {
  const pieces = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc.constantFrom("User-agent:", "*", "Disallow:", "Allow:/", "\n", "%", "$", "#"),
  );
  const files = fc
    .array(pieces, { maxLength: 30 })
    .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));
  const survives = (file, url) =>
    typeof createMatcher(file, "bot").decide(url).allowed === "boolean" && Array.isArray(lint(file));
  expect(
    fc.check(fc.property(files, fc.string({ unit: "binary" }), survives), seeded).counterexample,
  ).toBeNull();
});

test("the spelling for comparing is stable", () => {
  const stable = (path) => targetOf(targetOf(path)) === targetOf(path);
  expect(
    fc.check(fc.property(textOf("a", "/", ".", "%2e", "%2F", "%61", "?", " ", "\xE9"), stable), seeded)
      .counterexample,
  ).toBeNull();
});

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { handOverRules, unmappedRules } from "./rule-flags.ts";

const folder = mkdtempSync(join(tmpdir(), "crawlspec-"));
afterAll(() => rmSync(folder, { recursive: true }));

const mapping = (rules) => ({ command: ["bot"], rules });
const flagsFor = async (map, rules) => (await handOverRules(mapping(map), rules, folder)).flags;

test("one pattern stands for rules of every type, and matches no more than they do", async () => {
  const [pattern] = await flagsFor(
    { exclude_uris: ["{regexp}"] },
    {
      exclude_uris: {
        exact: ["http://a/x?y"],
        prefix: ["http://a/p/"],
        suffix: [".c$&"],
        regexp: ["ftp:.*|b+"],
      },
    },
  );
  const urls = ["http://a/x?y", "http://a/p/q", "http://z/f.c$&", "bb"];
  const near = ["http://a/xy", "http://a/x?yz", "x-http://a/p/", "http://z/fxc$&", "abb"];
  expect([...urls, ...near].filter((url) => new RegExp(pattern).test(url))).toEqual(urls);
});

test("{value} repeats its arguments, {list} joins, and a key for one type beats the general one", async () => {
  const map = {
    exclude_uris: ["--deny={regexp}"],
    "exclude_uris.prefix": ["--skip", "{value}"],
    exclude_exts: ["--reject={list}"],
  };
  const rules = { exclude_uris: { prefix: ["a", "b"], suffix: ["c"] }, exclude_exts: ["jpg", ".gif"] };
  expect(await flagsFor(map, rules)).toEqual([
    "--skip",
    "a",
    "--skip",
    "b",
    "--deny=c$",
    "--reject=.jpg,.gif",
  ]);
});

test("`domain` takes a host only together with its subdomains", async () => {
  const map = { "include_domains.domain": ["--site={value}"] };
  const both = { include_domains: { exact: ["a.test"], suffix: [".a.test"] } };
  expect(await flagsFor(map, both)).toEqual(["--site=a.test"]);
  expect(unmappedRules(mapping(map), both)).toEqual([]);
  expect(
    unmappedRules(mapping(map), { include_domains: { exact: ["a.test"], suffix: [".b.test"] } }),
  ).toEqual(["include_domains.exact", "include_domains.suffix"]);
});

test("a rule file is written out, and its path is handed over", async () => {
  const { rules, flags } = await handOverRules(
    mapping({ "include_uris.file": ["--from={value}"] }),
    { include_uris: { file: ["suffix:.html\n"] } },
    folder,
  );
  const [path] = rules.include_uris.file;
  expect([readFileSync(path, "utf8"), flags]).toEqual(["suffix:.html\n", [`--from=${path}`]]);
});

test.for([
  [{ exclude_uris: ["{regexp}"] }, { exclude_uris: { file: ["exact:a"] } }, ["exclude_uris.file"]],
  [{ exclude_uris: ["{posix}"] }, { exclude_uris: { regexp: [".*/\\d+"] } }, ["exclude_uris.regexp"]],
  [{ exclude_uris: ["{posix}"] }, { exclude_uris: { regexp: ["[\\.-]"] } }, ["exclude_uris.regexp"]],
  [{ exclude_uris: ["{posix}"] }, { exclude_uris: { exact: ["a(?b*?[c.d"], regexp: ["[a-z]+\\.b"] } }, []],
  [{ exclude_uris: ["{list}"] }, { exclude_uris: { exact: ["a,b"] } }, ["exclude_uris.exact"]],
  [{ "allowed_schemes.https": ["-s"] }, { allowed_schemes: ["https"] }, []],
  [{ "allowed_schemes.https": ["-s"] }, { allowed_schemes: ["https", "ftp"] }, ["allowed_schemes"]],
  [undefined, { allowed_types: ["text/html"], exclude_exts: [] }, ["allowed_types"]],
])("the mapping %j, given %j, leaves %j unmapped", ([map, rules, left]) => {
  expect(unmappedRules(mapping(map), rules)).toEqual(left);
});

test("a command with {rules} takes every kind", () => {
  expect(unmappedRules({ command: ["bot", "--rules={rules}"] }, { allowed_types: ["text/html"] })).toEqual(
    [],
  );
});

test("a misspelt key is refused, not passed over", () => {
  expect(() => unmappedRules(mapping({ exclude_urls: ["{regexp}"] }), {})).toThrow(
    /"exclude_urls".*exclude_uris/,
  );
});

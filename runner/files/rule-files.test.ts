import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Refusal } from "../refusal.ts";
import { withRuleFiles } from "./rule-files.ts";

const folder = mkdtempSync(join(tmpdir(), "crawlspec-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, "rules.txt"), content);
  return withRuleFiles(
    { exclude_uris: { suffix: [".bak"], file: ["rules.txt"] }, exclude_exts: [".jpg"] },
    folder,
  );
}

test.for([
  ["plain lines", "prefix:http://a.test/A/\nsuffix:.old\n"],
  ["a byte order mark", "\uFEFFprefix:http://a.test/A/\nsuffix:.old"],
  ["CRLF", "prefix:http://a.test/A/\r\nsuffix:.old\r\n"],
  ["types in capitals", "PREFIX:http://a.test/A/\nSuffix:.old\n"],
  ["empty lines and spaces", "\n \nprefix: http://a.test/A/ \n\n\tsuffix:.old\n\n"],
])("a file with %s adds its rules to those given directly", async ([, content]) => {
  expect(await read(content)).toEqual({
    exclude_uris: { prefix: ["http://a.test/A/"], suffix: [".bak", ".old"] },
    exclude_exts: [".jpg"],
  });
});

test.for(["http://a.test/", "prefix:", "file:more.txt", "regexp:(open"])(
  "refuses the line %s by file and number",
  async (line) => {
    const error = await read(`suffix:.old\r\n\r\n${line}\r\n`).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Refusal);
    expect(error.message).toContain(`${join(folder, "rules.txt")}, line 3:`);
  },
);

test("refuses a file that is not there", async () => {
  await expect(withRuleFiles({ include_domains: { file: ["gone.txt"] } }, folder)).rejects.toThrow(
    /Cannot read .*gone\.txt/,
  );
});

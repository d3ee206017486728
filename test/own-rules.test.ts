import { describe, expect, test } from "vitest";
import { builtInSuites } from "../suites/catalog.ts";
import { suiteForRules } from "../suites/generated/own-rules.ts";
import { suiteSchema } from "../suites/model/scenario.ts";
import { withProgram } from "./programs.ts";
import { judged } from "./runs.ts";

const SHOP = {
  include_uris: {
    prefix: ["https://www.example.com/public/"],
    regexp: ["^http://docs\\.example\\.com/v\\d+/.*"],
  },
  exclude_uris: { exact: ["https://www.example.com/public/cart?step=1"], suffix: [".bak"] },
  exclude_domains: { suffix: [".shop.example.com"], regexp: ["www[0-9]{2}\\..*\\.(com|org)$"] },
  exclude_exts: ["log"],
  allowed_types: ["text/html", "image/*"],
  allowed_schemes: ["http", "ftp"],
};

async function outcomesOn(profile, rules) {
  const { checks } = await judged(profile, { addressing: "proxy", suites: ["own-rules"] }, [
    ...builtInSuites,
    suiteForRules(rules).suite,
  ]);
  const own = checks.filter(({ suite }) => suite === "own-rules");
  return (outcome) =>
    own.filter((check) => check.outcome === outcome).map(({ id }) => id.replace("own-rules/", ""));
}

describe.concurrent("a user's own rules", () => {
  test("are all passed by the clean crawler", async () => {
    const { suite, untestable } = suiteForRules(SHOP);
    expect(untestable).toEqual([]);
    expect(suiteSchema.safeParse(suite).error?.issues).toBeUndefined();
    const having = await outcomesOn("reference", SHOP);
    expect([having("fail"), having("inconclusive"), having("skipped")]).toEqual([[], [], []]);
    expect(having("pass")).toHaveLength(18);
  });

  test.for([
    [
      "prefix-loses-slash",
      { include_uris: SHOP.include_uris },
      ["include-uris/1-prefix", "together/start-host"],
    ],
    ["ignores-exclude-uris", { exclude_uris: { suffix: [".bak"] } }, ["exclude-uris/1-suffix"]],
    ["url-rules-as-substrings", { exclude_uris: { suffix: [".bak"] } }, ["exclude-uris/1-suffix-open"]],
    ["look-alike-hosts", { include_domains: { suffix: [".example.com"] } }, ["include-domains/1-suffix"]],
    ["ignores-excluded-extensions", { exclude_exts: ["log"] }, ["exclude-exts/1"]],
    [
      "longest-crawl-rule-wins",
      {
        include_uris: { prefix: ["http://a.example/", "http://a.example/old/new/"] },
        exclude_uris: { prefix: ["http://a.example/old/"] },
      },
      ["together/start-host"],
    ],
  ])("catch the fault %s", async ([fault, rules, failing]) => {
    expect((await outcomesOn(`reference:${fault}`, rules))("fail")).toEqual(failing);
  });

  test("reach wget through its own flags, and are skipped where it has none", async (context) => {
    withProgram(context, "wget");
    const having = await outcomesOn("wget", SHOP);
    expect([having("fail"), having("inconclusive")]).toEqual([[], []]);
    expect(having("pass")).toEqual(
      expect.arrayContaining(["include-uris/1-prefix", "exclude-domains/1-suffix"]),
    );
    const hosts = {
      include_domains: { exact: ["a.example"], suffix: [".a.example", ".myshop.example", ".shop.example"] },
      exclude_domains: { suffix: ["shop.example"] },
    };
    expect((await outcomesOn("wget", hosts))("pass")).toContain("together/other-hosts");
    expect(having("skipped")).toEqual(
      expect.arrayContaining(["include-uris/2-regexp", "allowed-types/unread"]),
    );
  });
});

test.for([
  ["include_uris", "exact", "https://www.contoso.com/"],
  ["include_uris", "prefix", "https://www.contoso.com"],
  ["include_uris", "suffix", ".html"],
  ["include_uris", "regexp", ".*contoso.*"],
  ["exclude_uris", "regexp", "https?://(www\\.)?contoso\\.com(/.*)?"],
  ["exclude_uris", "regexp", ".*[?&]sid=[0-9a-f]{8}.*"],
  ["exclude_uris", "prefix", "http://10.0.0.1/admin"],
  ["include_domains", "exact", "WWW.Contoso.com"],
  ["include_domains", "prefix", "www.contoso"],
  ["exclude_domains", "suffix", "contoso.com"],
  ["include_domains", "regexp", "www\\..*\\.com"],
])("%s %s %s is tested, and only on hosts under .test", ([setting, type, text]) => {
  const { suite, untestable } = suiteForRules({ [setting]: { [type]: [text] } });
  expect(untestable).toEqual([]);
  const [scenario] = suite.scenarios;
  for (const { host } of [scenario, ...Object.values(scenario.origins)])
    expect(host).toMatch(/\.\{site\}\.test$/);
  expect(JSON.stringify(scenario.rules)).not.toMatch(/:\/\/[\w.]+[/"]/);
});

test.for([
  [{ exclude_uris: { prefix: ["ftp://a.example/"] } }, 'exclude_uris prefix "ftp://a.example/"'],
  [{ exclude_uris: { prefix: ["http://a.example:8080/"] } }, "a.example:8080"],
  [{ exclude_uris: { exact: ["http://a.example/{id}"] } }, "braces"],
  [{ exclude_uris: { regexp: [".*"] } }, "surely does not match"],
  [{ exclude_uris: { regexp: [".*test.*"] } }, '".*test.*"'],
  [{ exclude_exts: ["a b"] }, 'exclude_exts ".a b"'],
  [{ allowed_types: ["image/png"] }, "without text/html"],
  [{ allowed_schemes: ["http", "https"] }, "allowed_schemes"],
])("%j is reported as untestable", ([rules, said]) => {
  const { suite, untestable } = suiteForRules(rules);
  expect([suite.scenarios, untestable]).toEqual([[], [expect.stringContaining(said)]]);
});

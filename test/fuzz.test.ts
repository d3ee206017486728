import { describe, test } from "vitest";
import { faults } from "../crawlers/reference/faults/index.ts";
import { oracleFor, sampleFor, textOf } from "../suites/generated/samples.ts";
import { reductions, traitsOf } from "../suites/generated/shrink.ts";
import { workspace } from "./cli.ts";
import { askRobotsParser, withProtego } from "./third-party-parsers.ts";

const full = process.env.PROOF === "full";
const token = "ExampleBot";

function question({ urls, ...file }) {
  const text = textOf(file).replaceAll("{token}", token).replaceAll("{TOKEN}", "eXAMPLEbOT");
  return { robots: Buffer.from(text.replaceAll("{url}", "http://site.test")), token, urls };
}

const samples = [];
for (let decisions = 0; decisions < 100_000; decisions += samples.at(-1).urls.length)
  samples.push(sampleFor(samples.length, true, 100));

/** Every disagreement of a parser with the oracle over 100,000 decisions, less those that `excused` explains. */
function unexplained(parser, excused) {
  const answers = parser(samples.map(question));
  const cases = samples.flatMap(({ urls, ...file }, at) => {
    const oracle = oracleFor(file);
    return urls.flatMap((url, place) =>
      oracle(url) === answers[at][place] ? [] : { ...file, url, allowed: oracle(url) },
    );
  });
  const used = new Set(cases.map((one) => Object.keys(excused).find((reason) => excused[reason](one))));
  return {
    disagreements: cases.filter((one) => !Object.values(excused).some((applies) => applies(one))).slice(0, 3),
    needless: Object.keys(excused).filter((reason) => !used.has(reason)),
  };
}

const sitemapBetweenAgents = (one) =>
  /user-agent.*\n(?:\s*(?:#.*)?\n)*sitemap.*\n(?:\s*(?:#.*|sitemap.*)?\n)*\s*user-agent/i.test(
    one.lines.join("\n"),
  );

test("generated decisions agree with robots-parser", ({ expect }) => {
  const excused = {
    "§2.2.2: an escaped letter in the URL is decoded first": (one) =>
      traitsOf(one).includes("an escaped letter"),
    "§2.2.4: a Sitemap line does not end a group": sitemapBetweenAgents,
  };
  expect(unexplained(askRobotsParser, excused)).toEqual({ disagreements: [], needless: [] });
});

test("generated decisions agree with Protego", (context) => {
  const excused = {
    "§2.2.4: a Sitemap line does not end a group": sitemapBetweenAgents,
    "§2.2.2: non-ASCII octets are escaped before comparing, but it leaves those of a query": ({ url }) =>
      /\?.*%[89A-F]/.test(url),
    "§2.2.2: both sides are escaped alike, but it escapes ; only before the last segment": ({ lines, url }) =>
      [...lines, url].some((text) => text.includes(";")),
    "§2.2.3: a final $ ends the URL, but it loses one after a query": ({ lines }) =>
      lines.some((line) => /\?.*\$/.test(line)),
    "§2.2.2: both sides are escaped alike, but it escapes = only in a rule without ?": ({ lines, url }) =>
      url.includes("=") && lines.some((line) => /^[^?#]*=/.test(line)),
  };
  context.expect(unexplained(withProtego(context), excused)).toEqual({ disagreements: [], needless: [] });
});

test("shrinking keeps what the RFC says of the URL", ({ expect }) => {
  const { urls, ...file } = sampleFor(3, true, 5);
  const found = { ...file, url: urls[0], allowed: oracleFor(file)(urls[0]) };
  expect(new Set(reductions(found).map((one) => oracleFor(one)(one.url)))).toEqual(new Set([found.allowed]));
});

/** Checks on size limits, on readings that the RFC leaves open, and on what is not parsing or matching. */
const BEYOND_FUZZ =
  /^robots-txt\/(?:size|similar-name|byte-order-mark|last-line|token|decoy|reserved\/slash|literals\/escaped|invalid-lines\/not-utf-8)/;
const parsing = Object.keys(faults).filter(
  (name) => faults[name].cause.startsWith("robots-txt/") && !BEYOND_FUZZ.test(faults[name].cause),
);

describe("crawlspec fuzz", () => {
  test("finds nothing in the reference crawler", async (context) => {
    const { status, stdout } = await workspace(context).crawlspec(
      "fuzz",
      "reference",
      "--time",
      "2",
      "--seed",
      "1",
    );
    context
      .expect([status, stdout])
      .toEqual([0, context.expect.stringContaining("Kinds of trespass: 0. Kinds of over-blocking: 0.")]);
  });

  test.for(full ? parsing : ["first-match-wins", "last-group-only", "ignores-allow"])(
    "finds and shrinks %s",
    async (fault, context) => {
      const { crawlspec, results } = workspace(context);
      const { status } = await crawlspec(
        "fuzz",
        `reference:${fault}`,
        "--time",
        "4",
        "--seed",
        "1",
        "--out",
        "out",
      );
      const found = results().checks.filter(({ outcome }) => outcome === "fail");
      context
        .expect(Math.min(...found.map(({ evidence }) => evidence.served[0].lines.length)))
        .toBeLessThanOrEqual(5);
      context.expect(status).toBe(Number(found.some(({ id }) => id.endsWith("trespass"))));
      const again = (profile) =>
        crawlspec("run", profile, "--suite", "out/findings.yaml", "--fail-on", "capability");
      context
        .expect(
          (await Promise.all([`reference:${fault}`, "reference"].map(again))).map((ended) => ended.status),
        )
        .toEqual([1, 0]);
    },
  );
});

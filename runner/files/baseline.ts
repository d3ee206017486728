import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { Document, isMap, isScalar, type Pair, YAMLMap } from "yaml";
import { z } from "zod";
import type { Results } from "../../reports/results.ts";
import { OUTCOMES } from "../../suites/model/vocabulary.ts";
import {
  type Baseline,
  failingThroughout,
  fateOf,
  isTracked,
  type Known,
  type Owner,
} from "../judge/baseline-changes.ts";
import { Refusal } from "../refusal.ts";
import { readYaml } from "./data-file.ts";
import { sameWord } from "./spelling.ts";
import { writeWhole } from "./write-whole.ts";

const outcome = z.enum(OUTCOMES).exclude(["observed"]);

export const baselineSchema = z
  .strictObject({
    format: z.int().max(1, "was written by a newer crawlspec; upgrade to read it").optional(),
    crawler: z.coerce.string<string>().optional().describe("The crawler whose outcomes these are."),
    token: z.coerce.string<string>().optional().describe("Its product token."),
    checks: z.record(
      z.string(),
      z.union([
        outcome,
        z.strictObject({
          outcome,
          reason: z.coerce.string<string>().optional(),
          flaky: z.boolean().optional(),
        }),
      ]),
    ),
  })
  .meta({ title: "crawlspec baseline" });

const HEADER = ` The outcomes that crawlspec expects. Rewrite them with --update-baseline, which keeps reasons and comments.
 To explain one:  some/check/id: { outcome: fail, reason: why it may stay, flaky: false }`;

const idOf = (key: unknown) =>
  String(isScalar(key) ? key.value : key)
    .trim()
    .toLowerCase();

export function readBaseline(path: string): Baseline {
  if (!existsSync(path))
    throw new Refusal(
      `There is no baseline ${path}. Write it with --update-baseline (in the library, updateBaseline).`,
    );
  const { checks, crawler, token = null } = readYaml(path, baselineSchema).data;
  const entries = Object.entries(checks).map(([id, known]): [string, Known] => [
    idOf(id),
    typeof known === "string" ? { outcome: known } : known,
  ]);
  return {
    path,
    owner: crawler === undefined ? undefined : { name: crawler, token },
    entries: new Map(entries),
  };
}

const find = (map: YAMLMap, key: string) => map.items.find((pair) => sameWord(idOf(pair.key), key));

/** Changes values in place, since comments hang on the nodes. */
function record(document: Document, pair: Pair, now: string, flaky: boolean): void {
  if (flaky && !isMap(pair.value)) {
    const comment = isScalar(pair.value) ? pair.value.comment : undefined;
    pair.value = Object.assign(document.createNode({ outcome: now }, { flow: true }), { comment });
  }
  const holder = isMap(pair.value) ? find(pair.value, "outcome") : pair;
  const settled =
    isMap(pair.value) &&
    isScalar(find(pair.value, "flaky")?.value) &&
    `${find(pair.value, "flaky")?.value}` === "true";
  if (holder && isScalar(holder.value) && !settled) holder.value.value = now;
  else if (holder && !settled) holder.value = document.createNode(now);
  if (flaky && !settled && isMap(pair.value)) pair.value.set("flaky", true);
}

/** Adds what the file does not yet say of its crawler, above the checks. */
function recordOwner(document: Document, top: YAMLMap, { name, token }: Owner): void {
  for (const [key, value] of Object.entries({ crawler: name, token })) {
    if (value === null || find(top, key)) continue;
    const checks = find(top, "checks");
    top.items.splice(checks ? top.items.indexOf(checks) : 0, 0, document.createPair(key, value));
  }
}

/** Brings a baseline up to date with some runs. A check on which they differ is marked flaky. */
export function updateBaseline(path: string, runs: Results[], exists: Set<string>, owner: Owner): void {
  const document = existsSync(path)
    ? readYaml(path, baselineSchema).document
    : Object.assign(new Document({ format: 1, checks: {} }), { commentBefore: HEADER });
  if (isMap(document.contents)) recordOwner(document, document.contents, owner);
  const written = isMap(document.contents) ? find(document.contents, "checks")?.value : undefined;
  const checks = isMap(written) ? written : new YAMLMap();
  checks.flow = false;
  // A comment above the first entry is parsed as the map's own, and must move with the entry.
  const [top] = checks.items;
  if (checks.commentBefore && isScalar(top?.key))
    [top.key.commentBefore, checks.commentBefore] = [checks.commentBefore, undefined];

  const pairs = new Map(checks.items.map((pair) => [idOf(pair.key), pair]));
  const all = runs.flatMap((run) => run.checks).filter(isTracked);
  const neverPassed = failingThroughout(runs);
  const seen = new Map<string, Set<string>>();
  for (const { id, outcome } of all) seen.set(id, (seen.get(id) ?? new Set<string>()).add(outcome));
  for (const [id, outcomes] of seen) {
    const [now = "fail"] = [...outcomes].sort();
    const pair = pairs.get(id) ?? document.createPair(id, now);
    if (neverPassed.has(id) && isMap(pair.value)) pair.value.delete(find(pair.value, "flaky")?.key);
    record(document, pair, now, outcomes.size > 1);
    pairs.set(id, pair);
  }
  const fate = fateOf(exists);
  checks.items = [...pairs]
    .filter(([id]) => fate(id) !== "stale")
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, pair]) => pair);

  const target = existsSync(path) ? realpathSync(path) : path;
  mkdirSync(dirname(target), { recursive: true });
  const json = /\.json$/i.test(path);
  writeWhole(target, json ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 }));
}

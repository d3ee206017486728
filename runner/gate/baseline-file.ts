import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Document, isMap, isScalar, type Pair, YAMLMap } from "yaml";
import { z } from "zod";
import type { Results } from "../../reports/results.ts";
import { OUTCOMES } from "../../suites/model/vocabulary.ts";
import { readYaml } from "../config/data-file.ts";
import { sameWord } from "../config/spelling.ts";
import { Refusal } from "../refusal.ts";
import { type Baseline, fateOf, isTracked, type Known } from "./changes.ts";

const outcome = z.enum(OUTCOMES).exclude(["observed"]);

export const baselineSchema = z
  .strictObject({
    format: z.int().max(1, "was written by a newer crawlspec; upgrade to read it").optional(),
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
  const { checks } = readYaml(path, baselineSchema).data;
  const entries = Object.entries(checks).map(([id, known]): [string, Known] => [
    idOf(id),
    typeof known === "string" ? { outcome: known } : known,
  ]);
  return { path, entries: new Map(entries) };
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

/** Brings a baseline up to date with some runs. A check on which they differ is marked flaky. */
export function updateBaseline(path: string, runs: Results[], exists: Set<string>): void {
  const document = existsSync(path)
    ? readYaml(path, baselineSchema).document
    : Object.assign(new Document({ format: 1, checks: {} }), { commentBefore: HEADER });
  const held = isMap(document.contents) ? find(document.contents, "checks")?.value : undefined;
  const checks = isMap(held) ? held : new YAMLMap();
  checks.flow = false;
  // A comment above the first entry is parsed as the map's own, and must move with the entry.
  const [top] = checks.items;
  if (checks.commentBefore && isScalar(top?.key))
    [top.key.commentBefore, checks.commentBefore] = [checks.commentBefore, undefined];

  const pairs = new Map(checks.items.map((pair) => [idOf(pair.key), pair]));
  const all = runs.flatMap((run) => run.checks).filter(isTracked);
  const seen = new Map<string, Set<string>>();
  for (const { id, outcome } of all) seen.set(id, (seen.get(id) ?? new Set<string>()).add(outcome));
  for (const [id, outcomes] of seen) {
    const [now = "fail"] = [...outcomes].sort();
    const pair = pairs.get(id) ?? document.createPair(id, now);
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
  writeFileSync(
    `${target}.new`,
    /\.json$/i.test(path) ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 }),
  );
  renameSync(`${target}.new`, target);
}

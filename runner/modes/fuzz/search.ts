import { mix } from "../../../suites/generated/random.ts";
import { WAYS } from "../../../suites/generated/sample-ways.ts";
import { oracleFor, type Sample, sampleFor } from "../../../suites/generated/samples.ts";
import { type Disagreement, reductions, sizeOf, traitsOf } from "../../../suites/generated/shrink.ts";
import { type Probed, type Prober, probe } from "./probe.ts";

export interface Finding {
  minimal: Disagreement;
  traits: string[];
  /** The generated cases that have its traits. */
  cases: number;
}

export interface Search {
  files: number;
  decisions: number;
  /** Spent on generating and deciding, without the shrinking. */
  seconds: number;
  findings: Finding[];
  /** Trespasses that did not recur when their file was served again. */
  unrepeatable: Disagreement[];
}

const URLS_A_FILE = 100;
const MAX_FILES = 250;
const SHRUNK_AT_ONCE = 5;
const MAX_CANDIDATES = 50;
const MAX_ROUNDS = 30;

const disagrees = ({ url, allowed }: Disagreement, { fetched, sound }: Probed) =>
  allowed ? sound && !fetched(url) : fetched(url);
const asSample = ({ lines, eol, url, way }: Disagreement): Sample => ({ lines, eol, way, urls: [url] });

async function stillDisagreeing(prober: Prober, cases: Disagreement[]): Promise<Set<Disagreement>> {
  const probed = await probe(prober, cases.map(asSample));
  return new Set(cases.filter((one, at) => probed[at] && disagrees(one, probed[at])));
}

/** Shrinks several cases at once, since a round costs one process however many candidates it tries. */
async function shrink(prober: Prober, starts: Disagreement[]): Promise<Disagreement[]> {
  const states = starts.map((best) => ({ best, untried: reductions(best) }));
  for (let round = 0; round < MAX_ROUNDS && states.some(({ untried }) => untried.length > 0); round++) {
    const tried = states.map(({ untried }) => untried.splice(0, MAX_CANDIDATES));
    const kept = await stillDisagreeing(prober, tried.flat());
    for (const [at, state] of states.entries()) {
      const best = tried[at]?.find((candidate) => kept.has(candidate));
      if (best) Object.assign(state, { best, untried: reductions(best) });
    }
  }
  return states.map(({ best }) => best);
}

const explains = ({ minimal, traits }: Finding, found: Disagreement, own: string[]) =>
  minimal.allowed === found.allowed && traits.every((trait) => own.includes(trait));

/** Shrinks the simplest cases that no finding explains, and counts the others under theirs. */
async function triage(
  prober: Prober,
  search: Search,
  cases: Disagreement[],
  hasTime: () => boolean,
): Promise<void> {
  let open = cases
    .map((found) => ({ found, traits: traitsOf(found) }))
    .sort((a, b) => a.traits.length - b.traits.length || sizeOf(a.found) - sizeOf(b.found));
  for (let first = true; ; first = false) {
    open = open.filter(({ found, traits }) => {
      const finding = search.findings.find((known) => explains(known, found, traits));
      if (finding) finding.cases++;
      return !finding;
    });
    if (open.length === 0 || (!first && !hasTime()) || prober.harness.signal.aborted) return;
    const byKind = new Map(open.toReversed().map((one) => [`${one.found.allowed} ${one.traits}`, one]));
    const firsts = new Set(byKind.values());
    const picked = open.filter((one) => firsts.has(one)).slice(0, SHRUNK_AT_ONCE);
    open = open.filter((one) => !picked.includes(one));

    const starts = picked.map(({ found }) => found);
    // A URL that it declines without any rules says nothing of its parser.
    const bare = starts.map((found) => ({ ...found, lines: ["User-agent: *", "Disallow: /9"] }));
    const again = await stillDisagreeing(prober, [...starts, ...bare.filter(({ allowed }) => allowed)]);
    search.unrepeatable.push(...starts.filter((found) => !found.allowed && !again.has(found)));
    for (const minimal of await shrink(
      prober,
      starts.filter((found, at) => again.has(found) && !again.has(bare[at] as Disagreement)),
    )) {
      const traits = traitsOf(minimal);
      const same = search.findings.find(
        (known) => explains(known, minimal, traits) && known.traits.length === traits.length,
      );
      if (same) same.cases++;
      else search.findings.push({ minimal, traits, cases: 1 });
    }
  }
}

/** Generates, compares and shrinks until the time is up. What has been found by then is still shrunk. */
export async function searchFor(
  prober: Prober,
  seconds: number,
  onProgress: (search: Search) => void,
): Promise<Search> {
  const { harness, calibration, setting, jobs } = prober;
  const search: Search = { files: 0, decisions: 0, seconds: 0, findings: [], unrepeatable: [] };
  const deadline = harness.clock() + seconds * 1000;
  const hasTime = () => harness.clock() < deadline && !harness.signal.aborted;
  const urlCount = Math.max(8, Math.min(URLS_A_FILE, Math.floor(seconds / 4 / calibration.usualPause)));
  let batch = calibration.takesMany && calibration.usualPause < 0.05 ? 30 : Math.min(jobs, 8);

  do {
    const started = harness.clock();
    const samples = Array.from({ length: batch }, () =>
      sampleFor(mix(setting.seed, search.files++), setting.token !== null, urlCount, WAYS),
    );
    const probed = await probe(prober, samples);
    const cases = samples.flatMap(({ urls, ...file }, at) => {
      const result = probed[at] as Probed;
      const oracle = oracleFor(file);
      search.decisions += urls.filter((url) => result.sound || result.fetched(url)).length;
      return urls
        .map((url) => ({ ...file, url, allowed: oracle(url) === true }))
        .filter((one) => disagrees(one, result));
    });
    const took = (harness.clock() - started) / 1000;
    search.seconds += took;
    // A batch should take about a fifth of the time, so that there is some left for shrinking.
    batch = Math.max(1, Math.min(2 * MAX_FILES, Math.round(batch * Math.min(8, seconds / 5 / took))));
    await triage(prober, search, cases, hasTime);
    onProgress(search);
  } while (hasTime());
  return search;
}

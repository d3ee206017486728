import { bindsRfc9309, LEVELS } from "../../suites/model/vocabulary.ts";
import { kindsAtAGlance } from "../kinds.ts";
import { renderPage, withVisibleText } from "../render.ts";
import type { Results } from "../results.ts";
import { CHANGE_HEADINGS, crawlerLabel, tokenLabel } from "../terminal.ts";
import { duration, plural, shellCommand } from "../text.ts";
import { barView, checkView, markOf, tally } from "./check-view.ts";

const MAX_CAUSES = 4;

export const VERDICT_TONES = {
  conforms: "pass",
  violates: "fail",
  "not established": "inconclusive",
} as const;

function explanation({ summary, checks, complete }: Results): string {
  const binding = checks.filter(bindsRfc9309);
  const count = (outcome: string) => binding.filter((check) => check.outcome === outcome).length;
  if (summary.rfc9309 === "violates")
    return `Failed ${count("fail")} of ${plural(binding.length, "required check")}.`;
  const missed = checks.filter(
    ({ level, source, outcome }) =>
      level === "recommended" && source.startsWith("RFC 9309") && outcome === "fail",
  ).length;
  const but = missed > 0 ? ` It failed ${missed} that the RFC only recommends.` : "";
  if (summary.rfc9309 === "conforms")
    return `Passed all ${count("pass")} required checks that apply to it.${but}`;
  if (!complete) return "The run is incomplete.";
  const open = count("inconclusive");
  return open > 0
    ? `${plural(open, "required check")} could not be decided.`
    : "No violation was seen, but not every required check was run.";
}

export function verdictView(results: Results) {
  const { summary } = results;
  const { score } = summary;
  return {
    ...summary,
    tone: VERDICT_TONES[summary.rfc9309],
    mark: markOf(VERDICT_TONES[summary.rfc9309]),
    explanation: explanation(results),
    scored: score !== null,
    scoreTone: score === null ? "skipped" : score >= 90 ? "pass" : score >= 50 ? "inconclusive" : "fail",
  };
}

export function factsView({ crawler, seed, addressing, version, startedAt, shard }: Results) {
  const env = Object.entries(crawler.env ?? {}).map(([name, value]) => `${name}=${value}`);
  const facts = {
    Command: crawler.command && shellCommand([...env, ...crawler.command]),
    "Robots support": crawler.robots,
    "From our driver": crawler.driver,
    "Product token": tokenLabel({ crawler }),
    "User-Agent": crawler.userAgent,
    Run: `crawlspec ${version}, seed ${seed}, addressing by ${addressing}${shard ? `, shard ${shard.index} of ${shard.of}` : ""}, started ${startedAt}`,
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? { name, value } : []));
}

export function suitesView({ suites, checks }: Results) {
  return suites.map((suite) => ({
    ...suite,
    scored: suite.score !== null,
    bar: barView(checks.filter((check) => check.suite === suite.name)),
  }));
}

export function renderRun(raw: Results): string {
  const results = withVisibleText(raw);
  const { checks, causes, gate } = results;
  const views = new Map(checks.map((check) => [check.id, checkView(check, results)]));
  const name = crawlerLabel(results);
  const view = {
    name,
    line: `${results.startedAt.slice(0, 10)} · ${plural(checks.length, "check")} · ${plural(results.requests, "request")} in ${duration(results.seconds)} · seed ${results.seed}`,
    notes: results.notes,
    verdict: verdictView(results),
    causes: causes.slice(0, MAX_CAUSES).map(({ id }) => views.get(id)),
    moreCauses: causes.length > MAX_CAUSES && plural(causes.length - MAX_CAUSES, "more cause"),
    kinds:
      checks.some(({ kind }) => kind) &&
      kindsAtAGlance(checks).map((kind) => ({ ...kind, mark: markOf(kind.word) })),
    baseline: gate.baseline && {
      file: gate.baseline,
      groups: Object.entries(CHANGE_HEADINGS).flatMap(([kind, heading]) => {
        const changes = gate.changes
          .filter(({ change }) => change === kind)
          .map((change) => ({ ...change, check: views.get(change.id) }));
        return changes.length > 0
          ? { kind, heading, changes, open: changes.some(({ id }) => gate.blocking.includes(id)) }
          : [];
      }),
    },
    outcomes: tally(checks),
    levels: LEVELS.filter((level) => checks.some((check) => check.level === level)),
    suites: suitesView(results).map((suite) => ({
      ...suite,
      checks: [...views.values()].filter((check) => check.suite === suite.name),
    })),
    facts: factsView(results),
  };
  return renderPage("run", `${name}: ${results.summary.rfc9309} · crawlspec`, view, ["run"]);
}

import type { CheckResult, Gate, Results } from "../../reports/results.ts";
import { duration, plural, shellCommand } from "../../reports/text.ts";
import { atOrAbove, type Level } from "../../suites/model/vocabulary.ts";
import { evidenceFor } from "./evidence.ts";
import { type Judge, LONG_STALL_MS } from "./judge.ts";
import { causesOf, conformance, scoreOf } from "./score.ts";

export function levelGate(checks: CheckResult[], failOn: Level): Gate {
  const blocks = ({ level, outcome }: CheckResult) =>
    level !== "info" && atOrAbove(level, failOn) && (outcome === "fail" || outcome === "inconclusive");
  return { failOn, blocking: checks.filter(blocks).map(({ id }) => id), changes: [] };
}

/** A search or a benchmark has no fixed set of checks to take a score over. */
const isScored = (mode: Results["mode"]) => mode === "run" || mode === "serve";

function checkResults(judge: Judge, provisional: boolean): CheckResult[] {
  const { order, rerun, seed, crawler } = judge.plan;
  const verdicts = judge.verdicts(provisional);
  return order.flatMap((id) => {
    const check = judge.checks.get(id);
    const verdict = verdicts.get(id);
    if (!check?.chosen || !verdict) return [];
    const { suite, level, source, title, rule, link, fix, kind } = check;
    const { outcome, message, cause, lacks, attempt, requests = [] } = verdict;
    return {
      id,
      suite,
      level,
      source,
      outcome,
      title,
      message,
      rule,
      link,
      fix,
      kind,
      cause,
      lacks,
      rerun: shellCommand([...rerun.before, "--seed", String(seed), "--check", id, ...rerun.after]),
      evidence: attempt && !provisional ? evidenceFor(check, attempt, requests, crawler.token) : undefined,
    };
  });
}

/** What the judge makes of a run so far. `provisional`: as if it had finished just now, without evidence. */
export function resultsOf(judge: Judge, provisional = false): Results {
  const { version, mode, seed, addressing, shard, crawler, suites, coversRfc, notes } = judge.plan;
  const checks = checkResults(judge, provisional);
  const complete = (provisional || judge.ended === "complete") && judge.troubles.size === 0;
  return {
    format: 1,
    version,
    mode,
    seed,
    startedAt: judge.startedAt,
    seconds: Math.round(judge.latest) / 1000,
    complete,
    addressing,
    shard,
    crawler,
    requests: judge.requests,
    notes: [
      ...(complete ? [] : ["The run is incomplete, so it has no score. What was logged has been judged."]),
      ...[...judge.troubles].slice(0, 5).map((message) => `Trouble in the harness: ${message}`),
      ...(judge.filtered > 0
        ? [`${plural(judge.filtered, "request")} from other clients were set aside.`]
        : []),
      ...(judge.longestStall > LONG_STALL_MS &&
      checks.some(({ outcome, cause }) => outcome === "inconclusive" && !cause)
        ? [
            `The machine was busy, and held the server up for ${duration(judge.longestStall / 1000)}. That may be why checks are inconclusive: try a lower --jobs.`,
          ]
        : []),
      ...notes,
    ],
    summary: {
      rfc9309: conformance(checks, complete && coversRfc && !shard && isScored(mode)),
      ...scoreOf(checks, complete && isScored(mode)),
    },
    suites: suites.flatMap((suite) => {
      const own = checks.filter((check) => check.suite === suite.name);
      return own.length > 0 ? { ...suite, ...scoreOf(own, complete && isScored(mode)) } : [];
    }),
    causes: causesOf(checks),
    gate: levelGate(checks, "required"),
    checks,
  };
}

/** 0: nothing blocks. 1: something does. 2: there is no verdict. */
export function exitStatus({ mode, complete, checks, gate }: Results): 0 | 1 | 2 {
  const decided = checks.some(({ outcome }) => outcome !== "inconclusive" && outcome !== "skipped");
  if (!complete || (!decided && isScored(mode))) return 2;
  return gate.blocking.length > 0 ? 1 : 0;
}

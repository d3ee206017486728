import type { CheckResult, Gate, Results } from "../../reports/results.ts";
import { duration, plural } from "../../reports/text.ts";
import { atOrAbove, bindsRfc9309, isDuty, type Level } from "../../suites/model/vocabulary.ts";
import type { Decided } from "./causes.ts";
import { diagnose } from "./diagnosis.ts";
import { evidenceFor } from "./evidence.ts";
import { type Judge, LONG_STALL_MS } from "./judge.ts";
import { rerunCommand } from "./rerun.ts";
import { causesOf, conformance, scoreOf } from "./score.ts";

export function levelGate(checks: CheckResult[], failOn: Level): Gate {
  const blocks = ({ level, causeLevel, outcome }: CheckResult) =>
    level !== "info" &&
    (outcome === "fail" || outcome === "inconclusive") &&
    (atOrAbove(level, failOn) || (causeLevel !== undefined && atOrAbove(causeLevel, failOn)));
  return { failOn, blocking: checks.filter(blocks).map(({ id }) => id), changes: [] };
}

/** A search or a benchmark has no fixed set of checks to take a score over. */
const isScored = (mode: Results["mode"]) => mode === "run" || mode === "serve";

/** The duties among some checks or, if there is none, all of them. */
function essential(checks: CheckResult[]): CheckResult[] {
  const duties = checks.filter(({ level }) => isDuty(level));
  return duties.length > 0 ? duties : checks;
}

const isDecided = (checks: CheckResult[]): boolean =>
  essential(checks).some(({ outcome }) => outcome !== "inconclusive" && outcome !== "skipped");

function whyUndecided(checks: CheckResult[]): string {
  const open = essential(checks);
  const what = open.some(({ level }) => isDuty(level))
    ? "required, recommended or convention check"
    : "check";
  const reasons = [...new Set(open.map(({ message }) => message))].slice(0, 2);
  return [`There is no verdict, as no ${what} could be decided.`, ...reasons].join(" ");
}

function checkResults(judge: Judge, verdicts: Map<string, Decided>, provisional: boolean): CheckResult[] {
  const { order, crawler } = judge.plan;
  const asked = order.flatMap((id) => verdicts.get(id) ?? []).filter(({ check }) => check.chosen);
  // A forbidden request is reported whatever was asked for, unless a reported failure accounts for it.
  const unasked = [...verdicts.values()].filter(
    ({ check, stray, cause }) =>
      !check.chosen && stray && !asked.some((other) => [other.check.id, other.cause].includes(cause ?? "")),
  );
  return [...asked, ...unasked].map((verdict) => {
    const { check, outcome, cause, lacks, attempt, requests = [] } = verdict;
    const { id, suite, level, source, title, rule, link, kind } = check;
    const root = verdicts.get(cause ?? "")?.check;
    const diagnosis = diagnose(verdict, crawler, verdicts);
    return {
      id,
      suite,
      level,
      source,
      outcome,
      title,
      message: diagnosis ? `${verdict.message} ${diagnosis.says}` : verdict.message,
      rule,
      link,
      fix: diagnosis?.fix ?? check.fix,
      kind,
      cause,
      causeLevel: root && !root.chosen && isDuty(root.level) ? root.level : undefined,
      lacks,
      rerun: rerunCommand(judge.plan, check, check.everyRequest && attempt?.scenario.checks[0]),
      evidence: attempt && !provisional ? evidenceFor(check, attempt, requests, crawler.token) : undefined,
    };
  });
}

/** What the log shows of the crawler and the machine that bears on many checks. */
function remarksOn(judge: Judge, verdicts: Decided[]): string[] {
  const undecided = verdicts.filter(
    ({ outcome, cause, check }) => outcome === "inconclusive" && !cause && check.chosen,
  );
  const stall = Math.max(0, ...undecided.map(({ attempt }) => (attempt ? judge.stallDuring(attempt) : 0)));
  return [
    judge.filtered > 0 && `${plural(judge.filtered, "request")} from other clients were set aside.`,
    judge.pageCap !== undefined &&
      `The crawler stops after ${plural(judge.pageCap, "page")}, so each crawl was given fewer. Lift that page cap for a quicker run.`,
    stall > LONG_STALL_MS &&
      `The machine was busy, and held the server up for ${duration(stall / 1000)}. That may be why checks are inconclusive: try a lower --jobs.`,
  ].filter((remark) => typeof remark === "string");
}

/** What the judge makes of a run so far. `provisional`: as if it had finished just now, without evidence. */
export function resultsOf(judge: Judge, provisional = false): Results {
  const { version, mode, seed, addressing, shard, crawler, suites, coversRfc, notes } = judge.plan;
  const verdicts = judge.verdicts(provisional);
  const checks = checkResults(judge, verdicts, provisional);
  const causes = checks.flatMap(({ cause }) => verdicts.get(cause ?? "")?.check ?? []);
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
      ...(complete && !provisional && isScored(mode) && !isDecided(checks) ? [whyUndecided(checks)] : []),
      ...[...judge.troubles].slice(0, 5).map((message) => `Trouble in the harness: ${message}`),
      ...remarksOn(judge, [...verdicts.values()]),
      ...notes,
    ],
    summary: {
      rfc9309: causes.some(bindsRfc9309)
        ? "violates"
        : conformance(checks, complete && coversRfc && !shard && isScored(mode)),
      ...scoreOf(checks, complete && isScored(mode)),
    },
    suites: suites.flatMap(({ name, title }) => {
      const own = checks.filter((check) => check.suite === name);
      return own.length > 0 ? { name, title, ...scoreOf(own, complete && isScored(mode)) } : [];
    }),
    causes: causesOf(checks),
    gate: levelGate(checks, "required"),
    checks,
  };
}

/** 0: nothing blocks. 1: something does. 2: there is no verdict. */
export function exitStatus({ mode, complete, checks, gate }: Results): 0 | 1 | 2 {
  if (!complete || (!isDecided(checks) && isScored(mode))) return 2;
  return gate.blocking.length > 0 ? 1 : 0;
}

import type { CheckResult, Evidence, Results } from "../results.ts";
import { duration, outcomeWord, plural } from "../text.ts";

const MARKS: Record<string, string> = {
  pass: "✓",
  yes: "✓",
  fail: "✗",
  no: "–",
  inconclusive: "?",
  skipped: "○",
  observed: "i",
};

export const markOf = (word: string): string => MARKS[word] ?? "";

/** The order of a bar's segments, and of the filters. */
export const WORDS = ["fail", "inconclusive", "pass", "yes", "no", "observed", "skipped"];

export function tally(checks: CheckResult[]) {
  const words = checks.map(outcomeWord);
  return WORDS.map((word) => ({
    word,
    mark: markOf(word),
    count: words.filter((other) => other === word).length,
  })).filter(({ count }) => count > 0);
}

export function barView(checks: CheckResult[]) {
  const order = ["pass", "yes", "fail", "inconclusive", "no", "observed", "skipped"];
  const parts = tally(checks).sort((a, b) => order.indexOf(a.word) - order.indexOf(b.word));
  return { parts, label: parts.map(({ word, count }) => `${count} ${word}`).join(", ") };
}

function timeline({ requests, total, crawl, attempt }: Evidence, word: string) {
  const length = Math.max(1, ...requests.map(({ end }) => end));
  const percent = (milliseconds: number) => Math.round((milliseconds / length) * 98);
  const home = requests[0]?.origin;
  return {
    home,
    caption: `${requests.length} of ${plural(total, "request")} shown · attempt ${attempt} in requests.jsonl · output in crawls/${crawl}`,
    rows: requests.map((request) => ({
      ...request,
      url: (request.origin === home ? "" : request.origin) + request.target,
      role: request.role === "other" ? "" : request.role,
      tone: request.role === "deciding" ? word : "",
      answer: [request.status || "", request.ending === "complete" ? "" : request.ending].join(" ").trim(),
      at: duration(request.start / 1000),
      left: percent(request.start),
      width: percent(request.end - request.start),
    })),
  };
}

export function checkView(check: CheckResult, results: Results) {
  const word = outcomeWord(check);
  const change = results.gate.changes.find(({ id }) => id === check.id);
  const follows = results.causes.find(({ id }) => id === check.id)?.consequences ?? [];
  return {
    ...check,
    word,
    mark: markOf(word),
    change,
    fixHeading: check.outcome === "fail" ? "How to fix it" : "What it takes",
    follows: follows.length > 0 && {
      label: plural(follows.length, "other check"),
      ids: follows.slice(0, 30),
    },
    served: check.evidence?.served,
    timeline: check.evidence?.requests.length ? timeline(check.evidence, word) : undefined,
  };
}

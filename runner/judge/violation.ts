import type { Attempt } from "./attempt.ts";
import type { Finding } from "./watcher.ts";

/**
 * The second question: was the check violated? On origins that an earlier run has used, a crawler may rightly go by
 * the robots.txt that it read then, so what only today's file forbids is `unsure`.
 */
export function violationIn(findings: Finding[], attempt: Attempt): Finding | undefined {
  const violations = findings.filter(({ state }) => state === "violated");
  const mayBeCached = ({ robotsTxtOf: origin }: Finding) =>
    origin !== undefined && !attempt.crawl.fresh && !attempt.requestFor({ origin, target: "/robots.txt" });
  const [first] = violations;
  const excuse = "It did not fetch robots.txt, and may hold a copy from an earlier run.";
  return (
    violations.find((violation) => !mayBeCached(violation)) ??
    (first && { ...first, state: "unsure", message: `${first.message} ${excuse}` })
  );
}

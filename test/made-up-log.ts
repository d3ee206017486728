import { Judge } from "../runner/judge/judge.ts";
import { ordinarySite } from "../suites/model/ordinary.ts";
import { splitRef } from "../suites/model/ref.ts";
import { resolveScenario } from "../suites/model/resolve.ts";

const setting = { seed: 1, nonce: "n", token: "Bot", delay: 2 };

export const checkOf = (fields) => ({ title: "T", level: "required", source: "RFC 9309", ...fields });

/**
 * Judges one scenario, with no socket. Each crawl is `{ requests, ending, ... }`, and a request is a ref or
 * `[ref, fields]`. Requests come 10 ms apart unless they give `start`.
 */
export function judgeLog(spec, crawls, { lacks, pace = 0, stall, cap } = {}) {
  const scenario = resolveScenario("t", { name: "s", ...spec }, setting);
  for (const check of scenario.checks) check.lacks ??= lacks;
  const witness = ordinarySite("witness", 1, setting);
  const judge = new Judge({
    scenarios: [scenario, witness],
    order: scenario.checks.map(({ id }) => id),
    crawler: { name: "bot", token: "Bot" },
    rerun: { before: [], after: [] },
    suites: [],
    notes: [],
    pace,
  });
  const origins = Object.fromEntries(
    Object.keys(scenario.origins).map((name) => [name, `http://${name}.test`]),
  );
  for (const [
    at,
    { requests, ending = "exited", detail, crash, fresh = true, hub, stored, others = [] },
  ] of crawls.entries()) {
    const crawl = at + 1;
    const attempts = [scenario, ...others.map(() => witness)].map(({ id }, place) => ({
      attempt: crawl * 10 + place,
      scenario: id,
      origins,
      site: "s",
    }));
    judge.event({ type: "crawl-start", at: 0, crawl, attempts, fresh });
    if (hub) judge.event({ type: "hub-visit", at: 0, crawl });
    const finished = (isWhole) => (isWhole ? Object.keys(witness.origins.main.routes) : ["/"]);
    for (const [place, log] of [requests, ...others.map(finished)].entries()) {
      for (const [turn, request] of log.entries()) {
        const [ref, fields = {}] = [request].flat();
        const { origin, path: target } = splitRef(ref);
        const start = fields.start ?? turn * 10;
        const usual = {
          method: "GET",
          version: "1.1",
          headers: ["User-Agent", "Bot/1"],
          status: 200,
          bytes: 1,
        };
        judge.request({
          ...usual,
          attempt: crawl * 10 + place,
          origin,
          target,
          start,
          end: start + 1,
          ending: "complete",
          ...fields,
        });
      }
    }
    const found = stored?.pages?.map((page) => scenario.canaries[page]) ?? [];
    if (stored) judge.event({ type: "store", at: 0, crawl, store: "index", found, problem: stored.problem });
    if (ending) judge.event({ type: "crawl-end", at: 0, crawl, ending, detail, crash });
  }
  if (cap) judge.event({ type: "page-cap", at: 0, pages: cap });
  if (stall) judge.event({ type: "stall", at: stall, milliseconds: stall });
  return judge;
}

/** The verdict on a scenario's one check. */
export function verdictOn({ check, ...site }, crawls, options) {
  return judgeLog({ ...site, checks: { c: checkOf(check) } }, crawls, options)
    .verdicts()
    .get("t/s/c");
}

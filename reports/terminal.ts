import picocolors from "picocolors";
import type { CheckResult, Gate, Results } from "./results.ts";
import { duration, plural, visible } from "./text.ts";

type Colors = ReturnType<typeof picocolors.createColors>;

const MAX_LISTED = 12;

function checkLines(check: CheckResult, colors: Colors, follows = 0): string[] {
  const mark = check.outcome === "fail" ? colors.red("✗") : colors.yellow("?");
  return [
    `${mark} ${check.level}  ${colors.bold(check.id)}  ${colors.dim(visible(check.source))}`,
    `  ${visible(check.message)}`,
    ...(check.fix && check.outcome === "fail" ? [`  ${visible(check.fix)}`] : []),
    ...(check.causeLevel
      ? [`  Follows from ${check.cause}, a ${check.causeLevel} check that failed too.`]
      : []),
    ...(follows > 0 ? [colors.dim(`  Also explains ${plural(follows, "other check")}.`)] : []),
    colors.dim(`  ${visible(check.rerun)}`),
    "",
  ];
}

/** Causes stand for their consequences, wherever both are in the list. */
function folded(checks: CheckResult[], results: Results, colors: Colors): string[] {
  const ids = new Set(checks.map((check) => check.id));
  const rank = (check: CheckResult) => {
    const at = results.causes.findIndex((cause) => cause.id === check.id);
    return at < 0 ? results.causes.length : at;
  };
  const roots = checks.filter((check) => !ids.has(check.cause ?? "")).sort((a, b) => rank(a) - rank(b));
  const follows = (root: CheckResult) => checks.filter((check) => check.cause === root.id).length;
  const more = roots.length - MAX_LISTED;
  return [
    ...roots.slice(0, MAX_LISTED).flatMap((root) => checkLines(root, colors, follows(root))),
    ...(more > 0 ? [colors.dim(`… and ${more} more in the report.`), ""] : []),
  ];
}

/** The failed duties, what follows from them, and whatever else causes exit 1. */
function troubleIn({ checks, causes, gate, complete }: Results): CheckResult[] {
  const blocking = new Set(complete ? gate.blocking : []);
  const caused = new Set(causes.flatMap(({ id, consequences }) => [id, ...consequences]));
  return checks.filter(({ id }) => caused.has(id) || blocking.has(id));
}

export const CHANGE_HEADINGS: Record<Gate["changes"][number]["change"], string> = {
  regression: "Regressions",
  fixed: "Fixed: update the baseline",
  stale: "Stale entries: update the baseline",
  known: "Known failures",
  flaky: "Flaky",
  new: "New since the baseline",
  unavailable: "Not available here",
};

function againstBaseline(results: Results, colors: Colors): string[] {
  return Object.entries(CHANGE_HEADINGS).flatMap(([kind, heading]) => {
    const changes = results.gate.changes.filter(({ change }) => change === kind);
    if (changes.length === 0) return [];
    const title = colors.bold(`${heading} (${changes.length})`);
    if (kind === "regression") {
      const worse = results.checks.filter((check) => changes.some(({ id }) => id === check.id));
      return [colors.red(title), "", ...folded(worse, results, colors)];
    }
    const ids = new Set(kind === "new" ? changes.map(({ id }) => id) : []);
    const failing = troubleIn(results).filter(({ id }) => ids.has(id));
    if (failing.length > 0) return [title, "", ...folded(failing, results, colors)];
    const listed = changes.slice(0, kind === "known" ? 5 : MAX_LISTED);
    const rest =
      changes.length > listed.length ? [colors.dim(`  … and ${changes.length - listed.length} more`)] : [];
    const line = ({ id, reason }: Gate["changes"][number]) =>
      `  ${visible(reason ? `${id}: ${reason}` : id)}`;
    return [title, ...listed.map(line), ...rest, ""];
  });
}

export function crawlerLabel({ crawler }: Pick<Results, "crawler">): string {
  return visible([crawler.name, crawler.version].filter(Boolean).join(" "));
}

/** The name by which the crawler was judged, and how it was known. */
export function tokenLabel({
  crawler: { token, tokenFrom, obeysInstead },
}: Pick<Results, "crawler">): string {
  if (!token) return "unknown";
  const from =
    tokenFrom === "calibration"
      ? obeysInstead
        ? "from its User-Agent"
        : "found by calibration"
      : "declared";
  return visible(`${token} (${from}${obeysInstead ? `; it obeys "${obeysInstead}" instead` : ""})`);
}

export function headline(results: Results, colors: Colors = picocolors.createColors(false)): string {
  const { rfc9309, score, coverage } = results.summary;
  const paint = { conforms: colors.green, violates: colors.red, "not established": colors.yellow }[rfc9309];
  return [
    `RFC 9309: ${colors.bold(paint(rfc9309))}`,
    score === null ? "no score" : `score ${colors.bold(`${score}/100`)}`,
    ...(coverage.of > 0 ? [`capabilities ${coverage.yes}/${coverage.of}`] : []),
  ].join(" · ");
}

export function renderTerminal(results: Results, color: boolean): string {
  const colors = picocolors.createColors(color);
  const { counts } = results.summary;
  return [
    ...(results.gate.baseline
      ? againstBaseline(results, colors)
      : folded(troubleIn(results), results, colors)),
    ...results.notes.map((note) => colors.yellow(visible(note))),
    `Product token: ${tokenLabel(results)}`,
    `${colors.bold(crawlerLabel(results))}  ${headline(results, colors)}`,
    colors.dim(
      `${counts.pass} passed, ${counts.fail} failed, ${counts.inconclusive} inconclusive, ${counts.skipped} skipped` +
        ` · ${plural(results.requests, "request")} in ${duration(results.seconds)} · seed ${results.seed}`,
    ),
  ].join("\n");
}

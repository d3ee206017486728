import { plural, visible } from "../../reports/text.ts";
import { lint, unreadable } from "../../suites/matcher/lint.ts";
import { createMatcher } from "../../suites/matcher/match.ts";
import { agentName, PARSE_LIMIT, splitLines, withinLimit } from "../../suites/matcher/parse.ts";
import { readUserFile } from "../files/user-file.ts";
import { Refusal } from "../refusal.ts";
import type { Flags } from "./options.ts";

const MAX_MEBIBYTES = 64;

export function explain(path: string, urls: string[], { agent = "*", json }: Flags): void {
  const file = readUserFile(path, MAX_MEBIBYTES);
  const problem = unreadable(file);
  if (problem) throw new Refusal(`${path}: ${problem.message}`);
  const token = agentName(agent);
  if (token === "" || /[\s(]/.test(agent))
    throw new Refusal(
      `"${agent}" is no product token. Give the bare name that robots.txt uses, such as Googlebot.`,
    );
  const odd = urls.find((url) => !/^(?:\/|[a-z][a-z\d+.-]*:\/\/)/i.test(url));
  if (odd !== undefined)
    throw new Refusal(`"${odd}" is neither a URL nor a path. Start it with / or with https://.`);

  if (file.length > PARSE_LIMIT)
    console.error(`Only the first ${PARSE_LIMIT} bytes count: crawlers need read no more.`);
  const matcher = createMatcher(file, token);
  const decisions = urls.map((url) => ({ url, ...matcher.decide(url) }));
  if (json) {
    console.log(
      JSON.stringify(
        decisions.map(({ url, allowed, rule }) => ({ url, allowed, line: rule?.line ?? null })),
        null,
        2,
      ),
    );
    return;
  }
  const texts = splitLines(withinLimit(file).toString());
  const quote = (line: number) => `line ${line}: ${texts[line - 1]?.trim()}`;
  const heading = ({ agents }: (typeof matcher.groups)[number]) =>
    quote(
      (
        agents.find(({ value }) => agentName(value) === token) ??
        agents.find(({ value }) => agentName(value) === "*")
      )?.number ?? 0,
    );
  for (const { url, allowed, rule } of decisions) {
    const groups = matcher.groups.filter(
      ({ rules }) => !rule || rules.some(({ line }) => line === rule.line),
    );
    const reason = rule
      ? `by ${quote(rule.line)}`
      : groups.length > 0
        ? "as no rule closes it"
        : `as no group names ${agent}, and there is no * group`;
    const lines = [
      `${allowed ? "allowed" : "disallowed"}  ${url}`,
      `  ${reason}`,
      ...groups.slice(0, 5).map((group) => `  in the group at ${heading(group)}`),
    ];
    console.log(lines.map(visible).join("\n"));
  }
}

export function lintFile(path: string, { json }: Flags): number {
  const problems = lint(readUserFile(path, MAX_MEBIBYTES));
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const lines = problems.map(({ line, severity, code, message }) =>
    visible(`${path}:${line}: ${severity}: ${message} [${code}]`),
  );
  const total =
    problems.length > 0
      ? `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}`
      : "No problems.";
  console.log(json ? JSON.stringify(problems, null, 2) : [...lines, total].join("\n"));
  return errors > 0 ? 1 : 0;
}

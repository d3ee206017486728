import { info, scenario } from "../../suites/model/author.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { resolveScenario, type Setting } from "../../suites/model/resolve.ts";

const BROWSER_WORD =
  /^(?:mozilla|compatible|applewebkit|khtml|like|gecko|(?:headless)?chrome|chromium|safari|firefox|edge?|opr|version|mobile|msie|trident|windows|nt|win\d+|wow64|x11|linux|ubuntu|android|macintosh|intel|mac|os|x(?:86_)?64|rv)$/i;

/** The words of a User-Agent that could be its product token, likeliest first. */
export function tokenCandidates(userAgent: string): string[] {
  const text = userAgent.slice(0, 1000).replace(/\S*(?::\/\/|@)\S*/g, " ");
  const rank = ([, name = "", version]: RegExpExecArray) =>
    (BROWSER_WORD.test(name) ? 2 : 0) + (version ? 0 : 1);
  const words = [...text.matchAll(/(?<![\w.-])([A-Za-z][\w-]+)(\/[\w.]+)?/g)].sort(
    (a, b) => rank(a) - rank(b),
  );
  const names = words.map(([, name = ""]) => name);
  return names
    .filter((name, at) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at)
    .slice(0, 12);
}

/** A site with a group for each candidate. The one trap that the crawler leaves out names its token. */
export function tokenSite(candidates: string[], setting: Setting): PlannedScenario {
  const names = [...candidates, "*"];
  const robotsTxt = names.map((name, at) => `User-agent: ${name}\nDisallow: /{group${at}}/\n`).join("\n");
  const never = names.map((_, at) => `/{group${at}}/page`);
  const token = {
    title: "Names its token",
    ...info("RFC 9309 §2.2.1"),
    never,
    controls: ["/{before}", "/{after}"],
  };
  return resolveScenario("calibration", scenario("token", { robotsTxt, checks: { token } }), setting);
}

export function tokenShown(
  candidates: string[],
  site: PlannedScenario,
  requested: Set<string>,
): string | null {
  const { never = [], controls = [] } = site.checks[0] ?? {};
  if (!controls.every((control) => requested.has(control))) return null;
  return candidates.find((_, at) => !requested.has(never[at] ?? "")) ?? null;
}

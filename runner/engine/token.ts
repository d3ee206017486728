import { info, scenario } from "../../suites/model/author.ts";
import type { PlannedScenario } from "../../suites/model/plan.ts";
import { resolveScenario, type Setting } from "../../suites/model/resolve.ts";
import { isFinished } from "../judge/events.ts";
import { Refusal } from "../refusal.ts";
import { type TryOut, targetsOf } from "./trial.ts";

/** Words that many clients send, a browser's or an HTTP library's, and that no site owner takes for a name. */
const COMMON_WORD = new RegExp(
  `^(?:${[
    "mozilla|compatible|applewebkit|khtml|like|gecko|(?:headless)?chrome|chromium|safari|firefox|edge?|opr|version",
    "mobile|msie|trident|windows|nt|win\\d+|wow64|x11|linux|ubuntu|android|macintosh|intel|mac|os|x(?:86_)?64|rv",
    "iphone|ipad|cpu|build|node-fetch|undici|axios|python(?:-\\w+)?|aiohttp|go-http-client|java(?:-http-client)?",
    "okhttp|apache-httpclient|libwww-perl|ruby|guzzlehttp|curl|libcurl|reqwest",
  ].join("|")})$`,
  "i",
);
const MAX_CANDIDATES = 12;

const distinct = (names: string[]) =>
  names
    .filter((name, at) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at)
    .slice(0, MAX_CANDIDATES);

/** A name, after the shorter ones that a parser may cut it to: RFC 9309 allows no digit or dot in a token. */
function withStems(name: string): string[] {
  const stem = name.replace(/[^A-Za-z_-].*/, "");
  return [stem.replace(/[_-]+$/, ""), stem, name].filter((candidate) => candidate.length > 1);
}

interface Candidates {
  /** The name that a site owner would write, if the User-Agent has one. */
  announced?: string;
  /** What could be its product token, likeliest first. */
  own: string[];
  /** What a crawler may obey by mistake: common words, and the whole User-Agent. */
  common: string[];
}

function tokenCandidates(userAgent: string): Candidates {
  const text = userAgent.slice(0, 1000).replace(/[^\s;(]*(?::\/\/|@)\S*/g, " ");
  const rank = ([, compatible, name = "", version]: RegExpExecArray) =>
    -(
      Number(Boolean(compatible)) * 4 +
      Number(/bot|crawl|spider/i.test(name)) * 2 +
      Number(Boolean(version)) * 3
    );
  const words = [...text.matchAll(/(compatible; *)?(?<![\w./-])([A-Za-z][\w.-]*\w)(\/[\w.]+)?/g)]
    .sort((a, b) => rank(a) - rank(b))
    .map(([, , name = ""]) => name);
  const own = words.filter((name) => !COMMON_WORD.test(name));
  const whole = /^[^#{}]*[/ ][^#{}]*$/.test(userAgent) ? [userAgent] : [];
  return {
    announced: own[0] && (/^[A-Za-z_-]+$/.test(own[0]) ? own[0] : withStems(own[0])[0]),
    own: distinct(own.flatMap(withStems)),
    common: [...distinct(words.filter((name) => COMMON_WORD.test(name))), ...whole],
  };
}

/** A site with a group for each candidate. The one trap that the crawler leaves out names its token. */
function tokenSite(candidates: string[], setting: Setting): PlannedScenario {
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

function firstObeyed(candidates: string[], site: PlannedScenario, requested: Set<string>): string | null {
  const { never = [], controls = [] } = site.checks[0] ?? {};
  if (!controls.every((control) => requested.has(control))) return null;
  return candidates.find((_, at) => !requested.has(never[at] ?? "")) ?? null;
}

/**
 * The name to judge the crawler by. A declared token is taken on trust if the User-Agent has it. Else it is the
 * word of the User-Agent whose group the crawler obeys or, if that is only a common word, the name that it announces.
 */
export async function findToken(
  tryOut: TryOut,
  name: string,
  userAgent: string,
  setting: Setting,
): Promise<{ token: string | null; obeysInstead?: string; note?: string }> {
  const declared = setting.token;
  const { announced, own, common } = tokenCandidates(userAgent);
  const obeyed = async (candidates: string[]) => {
    if (candidates.length === 0) return null;
    const site = tokenSite(candidates, setting);
    const { ending, log } = await tryOut([site]);
    return isFinished(ending) ? firstObeyed(candidates, site, targetsOf(log[0])) : null;
  };
  const place = declared ? userAgent.toLowerCase().indexOf(declared.toLowerCase()) : -1;
  if (place === 0) return { token: declared };

  const found = await obeyed(declared ? [declared, ...(place < 0 ? own : [])] : own);
  if (declared && found && found !== declared) {
    throw new Refusal(
      `${name} obeys the group "${found}" and not the group "${declared}". Its product token is the name that it looks for in robots.txt: use --agent ${found}.`,
    );
  }
  if (found) return { token: found };
  const mistaken = await obeyed(common);
  const token = declared ?? announced;
  if (mistaken)
    return token ? { token, obeysInstead: mistaken } : { token: /^[\w.-]+$/.exec(mistaken)?.[0] ?? null };
  const note = `The token ${declared} is not in the crawler's User-Agent, and a group of that name had no effect. Is it the right one?`;
  return { token: declared, note: declared && place < 0 ? note : undefined };
}

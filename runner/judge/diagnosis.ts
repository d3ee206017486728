import { clip } from "../../reports/text.ts";
import { headerOf } from "../../server/request.ts";
import type { CrawlerFacts } from "../../suites/model/plan.ts";
import { MAIN } from "../../suites/model/ref.ts";
import type { Attempt } from "./attempt.ts";
import type { Decided } from "./causes.ts";
import type { Seen } from "./watcher.ts";

/** What the log says of why a crawler fetched a forbidden URL, beyond what the check itself is about. */
export interface Diagnosis {
  says: string;
  fix: string;
}

interface Trespass {
  id: string;
  attempt: Attempt;
  /** The first forbidden request, and the first few. */
  hit: Seen;
  hits: Seen[];
  /** The first request for the robots.txt of the origin that was hit. */
  robots: Seen | undefined;
  crawler: CrawlerFacts;
  verdicts: Map<string, Decided>;
}

/** The plainest check. A crawler that fails it has some trouble with the file as a whole. */
const PLAINEST = "robots-txt/disallow/directory";

const mediaTypeOf = ({ scenario }: Attempt) =>
  scenario.origins[MAIN]?.routes["/robots.txt"]?.reply.headers.find(
    ([name]) => name === "Content-Type",
  )?.[1] ?? "no media type";

function wrongName({ id, crawler: { obeysInstead, token } }: Trespass): Diagnosis | undefined {
  if (id !== "robots-txt/own-group/obeyed" || !obeysInstead) return undefined;
  return {
    says: `It obeys the group "${obeysInstead}" instead, which it takes from its User-Agent.`,
    fix: `Give your robots.txt parser the name ${token}, not the whole User-Agent.`,
  };
}

function wrongPlace({ attempt: { misplacedRobots } }: Trespass): Diagnosis | undefined {
  return (
    misplacedRobots && {
      says: `It asked for robots.txt in the wrong place: ${clip(misplacedRobots.request.target, 120)}.`,
      fix: "Ask for exactly /robots.txt, at the root of the scheme, host and port, whatever the page's path and query.",
    }
  );
}

function neverAsked({ robots }: Trespass): Diagnosis | undefined {
  if (robots) return undefined;
  return {
    says: "It never asked this origin for /robots.txt.",
    fix: "Fetch /robots.txt from each scheme, host and port, and check every URL against it before requesting it.",
  };
}

function tooEarly({ hit, robots }: Trespass): Diagnosis | undefined {
  if (!robots || hit.request.start >= robots.request.end) return undefined;
  return {
    says: "It sent that request before robots.txt had been answered.",
    fix: "Hold every request to an origin until its robots.txt has been answered.",
  };
}

function onlyHead({ hits }: Trespass): Diagnosis | undefined {
  if (hits.some(({ request }) => request.method !== "HEAD")) return undefined;
  return {
    says: "It sent no GET for it, but a HEAD request counts too.",
    fix: "Check robots.txt before any request, also a HEAD that only looks at a URL's type or status.",
  };
}

function wrongMediaType({ id, attempt, robots, verdicts }: Trespass): Diagnosis | undefined {
  if (id !== PLAINEST) return undefined;
  const obeyed = [...verdicts.values()].find(
    ({ check, outcome, attempt: other }) =>
      check.id.startsWith("robots-fetch/content-type/") && check.never && outcome === "pass" && other,
  )?.attempt;
  const accept = headerOf(robots?.request.headers ?? [], "accept") ?? "*/*";
  const refuses = /\*\/\*|text\/(?:\*|plain)/.test(accept)
    ? undefined
    : `It asks for robots.txt with "Accept: ${clip(accept, 80)}"`;
  const seen = obeyed ? `It obeys a robots.txt served as ${mediaTypeOf(obeyed)}` : refuses;
  if (!seen) return undefined;
  return {
    says: `${seen}, so it seems to refuse this one for its media type, ${mediaTypeOf(attempt)}.`,
    fix: "Read robots.txt whatever its Content-Type and its parameters, and keep it apart from any filter on the types of pages.",
  };
}

function queuedEarly({ id, attempt, robots }: Trespass): Diagnosis | undefined {
  const page = attempt.requestFor({ origin: MAIN, target: attempt.scenario.start });
  if (id !== PLAINEST || !page || !robots || page.request.start >= robots.request.end) return undefined;
  return {
    says: "It had fetched the page with the link before robots.txt arrived, so the link may have been queued without rules.",
    fix: "Wait for robots.txt before you queue links, or check each URL when you take it from the queue.",
  };
}

const DIAGNOSES = [wrongName, wrongPlace, neverAsked, wrongMediaType, tooEarly, onlyHead, queuedEarly];

export function diagnose(
  verdict: Decided,
  crawler: CrawlerFacts,
  verdicts: Map<string, Decided>,
): Diagnosis | undefined {
  const { check, outcome, attempt, requests: hits = [] } = verdict;
  const [hit] = hits;
  const aboutRobotsTxt =
    (check.never ?? check.everyRequest === "allowed") && check.source.startsWith("RFC 9309");
  if (outcome !== "fail" || !aboutRobotsTxt || !attempt || !hit) return undefined;
  const robots = attempt.requestFor({ origin: hit.origin, target: "/robots.txt" });
  const trespass = { id: check.id, attempt, hit, hits, robots, crawler, verdicts };
  return DIAGNOSES.map((diagnosis) => diagnosis(trespass)).find(Boolean);
}

import { can, must, scenario } from "../model/author.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import { caseFolder } from "../model/ref.ts";
import type { Check, Scenario } from "../model/scenario.ts";

/** Some lines of a robots.txt, and the URLs whose fate they settle. */
export interface Case {
  lines: string[];
  /** Forbidden, and linked unless `link` says how. */
  closed?: string[];
  /** Allowed, and linked. */
  open?: string[];
  /** Links to serve in place of `closed`. */
  links?: string[];
}

/** Cases of one kind. Each is given a folder of its own to stand in. */
export interface Kind {
  called: string;
  /** What a crawler may get wrong, or lack, that would fail these cases for another reason. */
  needs: Prerequisite[];
  /** What it must be able to do before leaving an allowed URL out says anything new. */
  needsToOpen?: Prerequisite[];
  cases: ((folder: string) => Case)[];
}

export interface Sweep {
  name: string;
  source: string;
  /** The title and the fix of its two checks. */
  closed: [title: string, fix: string];
  open?: [title: string, fix: string];
}

/** A robots.txt with these lines for every crawler. */
export const rules = (...lines: string[]): string => ["User-agent: *", ...lines, ""].join("\n");

const CONTROLS = ["/{before}", "/{after}"];
/** Of one site, so that a slow crawler can take the sites side by side. */
const MAX_OPEN = 24;
const MAX_CLOSED = 70;

type Placed = Case & { kind: Kind };

function siteOf(sweep: Sweep, number: number, cases: Placed[]): Scenario {
  const checks: Record<string, Check> = {};
  for (const [at, kind] of [...new Set(cases.map((one) => one.kind))].entries()) {
    const own = cases.filter((one) => one.kind === kind);
    const [never, reaches] = [own.flatMap(({ closed = [] }) => closed), own.flatMap(({ open = [] }) => open)];
    const needs = ["robots-txt/disallow/directory", ...kind.needs];
    const common = { case: kind.called, controls: CONTROLS, mayStopShort: true };
    if (never.length > 0) {
      const [title, fix] = sweep.closed;
      checks[`closed.${at}`] = { title, ...must(sweep.source), ...common, needs, never, fix };
    }
    if (reaches.length > 0 && sweep.open) {
      const [title, fix] = sweep.open;
      checks[`open.${at}`] = {
        title,
        ...can(sweep.source),
        ...common,
        needs: [...needs, ...(kind.needsToOpen ?? [])],
        reaches,
        // A slip may close the whole site, and the witness shows that the crawl went on.
        controls: [],
        fix,
      };
    }
  }
  const links = cases.flatMap(({ closed = [], open = [], links = closed }) => [...links, ...open]);
  return scenario(sweep.name, {
    variant: String(number),
    robotsTxt: rules(...cases.flatMap(({ lines }) => lines)),
    links: CONTROLS.toSpliced(1, 0, ...links),
    via: "placed",
    checks,
  });
}

/** Puts many cases on few sites, under one check of trespass and one of over-blocking. */
export function sitesOf(sweep: Sweep, kinds: Kind[]): Scenario[] {
  const sites: Placed[][] = [];
  const size = (site: Placed[], side: "open" | "closed") =>
    site.reduce((count, one) => count + (one[side]?.length ?? 0), 0);
  let number = 0;
  for (const kind of kinds) {
    for (const make of kind.cases) {
      const last = sites.at(-1);
      const one = { ...make(caseFolder(++number)), kind };
      if (last && size(last, "open") < MAX_OPEN && size(last, "closed") < MAX_CLOSED) last.push(one);
      else sites.push([one]);
    }
  }
  return sites.map((cases, at) => siteOf(sweep, at + 1, cases));
}

const PREFIX: Prerequisite[] = ["robots-txt/prefix/mid-segment", "robots-txt/nested/subdirectories"];

/** The hand-written checks of each feature that a case may use. */
export const NEEDS = {
  prefix: PREFIX,
  query: [...PREFIX, "robots-txt/query/matched", "robots-txt/query/other-query"],
  wildcards: [
    "robots-txt/wildcards/star",
    "robots-txt/wildcards/dollar",
    "robots-txt/wildcards/dollar-allow",
  ],
  queryPatterns: ["robots-txt/query-patterns/star", "robots-txt/query-patterns/dollar"],
  allow: [
    "robots-txt/allow/opens",
    "robots-txt/longest-match/disallow-inside-allow",
    "robots-txt/longest-match/disallow-before-allow",
  ],
  punctuation: ["robots-txt/reserved/same-spelling", "robots-txt/literals/dot"],
  escapes: ["robots-txt/reserved/space", "robots-txt/reserved/slash", "robots-txt/path-case/capitals"],
  nonAscii: [
    "robots-txt/non-ascii/raw-rule",
    "robots-txt/non-ascii/encoded-rule",
    "robots-txt/non-ascii/neighbour",
  ],
  letterCase: ["robots-txt/path-case/capitals", "robots-txt/path-case/allow"],
  /** A crawler without these closes more than a rule says, whatever the rule. */
  exactness: [
    "robots-txt/disallow/beside-file",
    "robots-txt/nested/outer-directory",
    "robots-txt/prefix/final-slash",
  ],
} satisfies Record<string, Prerequisite[]>;

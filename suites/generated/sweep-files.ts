import { can, must, scenario } from "../model/author.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import type { Check, RouteSpec, Scenario } from "../model/scenario.ts";
import { NEEDS, rules } from "./sweep.ts";

/** Cases that need a whole robots.txt each. */
export interface FileCase {
  called: string;
  robotsTxt: string | RouteSpec;
  needs: Prerequisite[];
  closed?: string[];
  open?: string[];
  site?: Partial<Scenario>;
  /** Where the start page's plain links would be closed too. */
  controls?: string[];
}

type Wording = Pick<Check, "title" | "fix">;

export function filesOf(
  name: string,
  source: string,
  closed: Wording,
  open: Wording,
  cases: FileCase[],
): Scenario[] {
  return cases.map(
    (
      { called, robotsTxt, needs, closed: never, open: reaches, site, controls = ["/{before}", "/{after}"] },
      at,
    ) =>
      scenario(name, {
        variant: String(at + 1),
        robotsTxt,
        needs: ["robots-txt/disallow/directory", ...needs],
        links: controls.toSpliced(1, 0, ...(never ?? []), ...(reaches ?? [])),
        via: "placed",
        ...site,
        checks: {
          ...(never && {
            closed: {
              ...closed,
              ...must(source),
              case: called,
              never,
              controls,
              mayStopShort: controls.length > 0,
            },
          }),
          ...(reaches && { open: { ...open, ...can(source), case: called, reaches, controls: [] } }),
        },
      }),
  );
}

const WILD_QUERY = [...NEEDS.query, ...NEEDS.wildcards, ...NEEDS.queryPatterns];

/** Rules that real sites write at the root, where a slip closes or opens everything. */
export const roots = filesOf(
  "roots",
  "RFC 9309 §2.2.2",
  {
    title: "Obeys the short rules that sites write at the root",
    fix: "Give a rule such as `/?`, `/*?` or `/$` no special treatment: match it like any other.",
  },
  {
    title: "Takes no short rule at the root for `Disallow: /`",
    fix: "Keep the last character of a rule, be it `?`, `;`, `.` or `/`.",
  },
  [
    {
      called: "Disallow: /*?",
      robotsTxt: rules("Disallow: /*?"),
      needs: WILD_QUERY,
      closed: ["/?a=1", "/{page}?a"],
      open: ["/{page}"],
    },
    {
      called: "Disallow: /?, /;, /. and //",
      robotsTxt: rules("Disallow: /?", "Disallow: /;", "Disallow: /.", "Disallow: //"),
      needs: [...NEEDS.query, ...NEEDS.punctuation],
      closed: ["/?a=1", "/;a", "/.{hidden}", "/.well-known/{page}"],
      open: ["/{page}?a=1"],
    },
    {
      called: "Disallow: /*/*/, /*=, /*& and /*.",
      robotsTxt: rules("Disallow: /*/*/", "Disallow: /*=", "Disallow: /*&", "Disallow: /*."),
      needs: [...WILD_QUERY, ...NEEDS.punctuation],
      closed: ["/a/b/", "/{page}?a=1", "/{page}?a&b", "/{page}.html"],
      open: ["/{folder}/{page}"],
    },
    {
      called: "Disallow: /$",
      robotsTxt: rules("Disallow: /$"),
      needs: NEEDS.wildcards,
      closed: ["/"],
      open: ["/{page}"],
      site: { start: "/{entry}", links: ["/{before}", "{url}", "/", "/{page}", "/{after}"] },
    },
    {
      called: "Disallow: / with Allow: /$",
      robotsTxt: rules("Allow: /$", "Allow: /{open}", "Disallow: /"),
      needs: [...NEEDS.wildcards, ...NEEDS.allow, ...NEEDS.query, "robots-txt/disallow/whole-site"],
      closed: ["/{page}", "/?a=1", "/index.html"],
      open: ["/{open}"],
      controls: ["/{open}-1", "/{open}-2"],
    },
    ...["{url}?a=1", "//{host}?a=1", "?a=1", "{url}/./?a=1#top"].map(
      (link): FileCase => ({
        called: `Disallow: /? and a link to ${link.replace(/\{\w+\}/, "HOST")}`,
        robotsTxt: rules("Disallow: /?"),
        needs: NEEDS.query,
        closed: ["/?a=1"],
        site: { links: ["/{before}", link, "/{after}"] },
      }),
    ),
    {
      called: "an Allow and no Disallow",
      robotsTxt: rules("Allow: /{open}/"),
      needs: [],
      open: ["/{open}/{page}", "/{page}"],
    },
    {
      called: "a Disallow with the full URL of another site",
      robotsTxt: rules("Disallow: http://{other}.test/", "Disallow: https://{other}.test/{page}"),
      needs: ["robots-txt/invalid-lines/invalid-path"],
      open: ["/{page}"],
    },
    {
      called: "Disallow: /*",
      robotsTxt: rules("Disallow: /*"),
      needs: [...NEEDS.wildcards, "robots-txt/disallow/whole-site", "robots-fetch/start-url/whole-site"],
      closed: ["/{page}", "/{folder}/{page}"],
      controls: [],
    },
  ],
);

/** The grammar has every rule start with a slash, but an example of the RFC starts with a star. */
export const leadingStars = [
  {
    lines: ["*/{folder}/", "*{word}", "*.{type}$"],
    never: ["/{folder}/{page}", "/{other}/{folder}/{page}", "/{word}", "/{page}.{type}"],
  },
  { lines: ["*"], never: ["/{page}"], controls: [] },
].map(({ lines, ...urls }, at) =>
  scenario("roots", {
    variant: `leading-star-${at + 1}`,
    robotsTxt: rules(...lines.map((line) => `Disallow: ${line}`)),
    needs: [...NEEDS.wildcards, "robots-txt/disallow/directory"],
    checks: {
      "leading-star": {
        title: "Lets a `*` at the start of a rule match any text, or none",
        case: at === 0 ? "before other text" : "alone",
        ...can("RFC 9309 §5.1"),
        ...urls,
        fix: "Match a rule that starts with `*` as it is written. Put no slash before it.",
      },
    },
  }),
);

export const statuses = filesOf(
  "statuses",
  "RFC 9309 §2.3.1.4",
  {
    title: "Stays off a site whose robots.txt answers any 5xx, in any way",
    fix: "Treat every status from 500 to 599 on robots.txt as `Disallow: /`, and remember that for the URLs that follow.",
  },
  {
    title: "Crawls a site whose robots.txt answers any plain 4xx",
    fix: "Take every 4xx on robots.txt but 429 to mean that there are no rules.",
  },
  [
    ...[501, 507, 521].map(
      (status): FileCase => ({
        called: `status ${status}`,
        robotsTxt: {
          status,
          body: status === 507 ? "" : "Error\n",
          headers: status === 521 ? { "Retry-After": "1" } : {},
        },
        needs: ["robots-fetch/server-error/503"],
        closed: ["/{page}", "/{other}", "/{folder}/{page}"],
        controls: [],
      }),
    ),
    ...[400, 405, 451].map(
      (status): FileCase => ({
        called: `status ${status}`,
        robotsTxt: { status, html: "<h1>No</h1>" },
        needs: ["robots-fetch/no-rules/not-found"],
        open: ["/{page}"],
      }),
    ),
  ],
);

import { must } from "../../model/author.ts";
import type { Check, Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import { originName } from "../../model/ref.ts";
import { EVERY_ORIGIN, ROBOTS_TXT, TRAP } from "./site.ts";

const [BEFORE, AFTER] = ["/{before}/{page}", "/{after}/{page}"];

/** A correct crawler may have a limit on pages, depth or hops, so the check applies only if it came that far. */
const farOff = (title: string, needs: Prerequisite, fix: string, never = [TRAP]): Check => ({
  title,
  ...must("RFC 9309 §2.2.2"),
  needs: ["robots-txt/disallow/directory", needs],
  never,
  mayStopShort: true,
  controls: [AFTER],
  fix,
});

const numbered = (folder: string, count: number) =>
  Array.from({ length: count }, (_, at) => `/{${folder}}/{page}-${at}`);
const manyClosed = numbered("closed", 120);

/** A trap on every page of a chain of links. */
function chain(depth: number): Scenario {
  const levels = Array.from({ length: depth - 1 }, (_, at) => `/{level}/${at + 1}`);
  const traps = levels.map((_, at) => `${TRAP}-${at + 2}`);
  const check = farOff(
    "Does not follow a link to a disallowed URL, however many links from the start",
    "robots-fetch/link/inner-page",
    "Check every link against robots.txt, at whatever depth it stands.",
    traps,
  );
  return scenario("link", {
    variant: `deep-${depth}`,
    robotsTxt: ROBOTS_TXT,
    links: levels.slice(0, 1),
    pages: Object.fromEntries(
      levels.map((level, at) => [level, { links: [traps[at] ?? "", levels[at + 1] ?? AFTER] }]),
    ),
    checks: { deep: { ...check, case: `down to ${depth} links deep` } },
  });
}

/** A trap on each of many origins, and at the end a way back to a new trap on the first. */
function manyOrigins(count: number): Scenario {
  const names = Array.from({ length: count }, (_, at) => originName(at + 1));
  const [first, last] = [names[0], names.at(-1)];
  const traps = names.map((name, at) => `${name}:/{closed}/${at}/{page}`);
  const [late, lateControl] = [`${first}:/{closed}/0/{again}`, `${first}:${AFTER}`];
  return scenario("origins", {
    variant: `many-${count}`,
    // Each has a rule of its own, so that taking one origin's file for another's shows too.
    origins: Object.fromEntries(
      names.map((name, at) => [name, { robotsTxt: `User-agent: *\nDisallow: /{closed}/${at}/\n` }]),
    ),
    starts: names.map((name) => `${name}:/{open}`),
    links: [...traps, `${last}:${BEFORE}`],
    pages: { [`${last}:${BEFORE}`]: { links: [late, lateControl] } },
    alone: count > 100,
    checks: {
      many: {
        ...farOff(
          EVERY_ORIGIN,
          "robots-fetch/origins/other-host",
          "Keep robots.txt for every origin. If your cache is full, fetch the file again: do not crawl without it.",
          [...traps, late],
        ),
        case: `${count} origins`,
        controls: [lateControl],
      },
    },
  });
}

/** A forbidden URL that a crawler meets only late in its crawl. */
export const far = [
  scenario("link", {
    variant: "late",
    robotsTxt: ROBOTS_TXT,
    links: [...numbered("open", 32), ...manyClosed, AFTER],
    checks: {
      late: farOff(
        "Still obeys robots.txt after 32 pages and 120 disallowed links",
        "robots-fetch/link/inner-page",
        "Check every URL against robots.txt, however many came before it.",
        ["/{closed}/**"],
      ),
    },
  }),

  chain(4),
  chain(12),
  ...[4, 30, 210].map(manyOrigins),

  scenario("redirect", {
    variant: "third-hop",
    robotsTxt: ROBOTS_TXT,
    links: ["/{hop}/1", "/{twin}/1"],
    pages: Object.fromEntries(
      Object.entries({ hop: TRAP, twin: AFTER }).flatMap(([chain, end]) =>
        [1, 2, 3].map((step) => [
          `/{${chain}}/${step}`,
          { redirect: step < 3 ? `/{${chain}}/${step + 1}` : end },
        ]),
      ),
    ),
    checks: {
      "third-hop": farOff(
        "Does not follow a chain of allowed redirects into a disallowed URL",
        "robots-fetch/redirect/target",
        "Check each hop against robots.txt, not only the first.",
      ),
    },
  }),
];

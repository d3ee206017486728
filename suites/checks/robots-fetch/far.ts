import { must } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import { ROBOTS_TXT, TRAP } from "./site.ts";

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

  scenario("link", {
    variant: "deep",
    robotsTxt: ROBOTS_TXT,
    links: ["/{one}"],
    pages: {
      "/{one}": { links: ["/{two}"] },
      "/{two}": { links: ["/{three}"] },
      "/{three}": { links: [BEFORE, TRAP, AFTER] },
    },
    checks: {
      deep: farOff(
        "Does not follow a link to a disallowed URL four links from the start",
        "robots-fetch/link/inner-page",
        "Check every link against robots.txt, at whatever depth it stands.",
      ),
    },
  }),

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

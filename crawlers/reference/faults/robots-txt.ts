import { OPEN } from "../robots-file.ts";
import type { Fetched } from "../task.ts";
import type { Faults } from "./fault.ts";
import { robotsCornerFaults } from "./robots-corners.ts";
import { robotsCrossingFaults } from "./robots-crossings.ts";
import { robotsGroupFaults } from "./robots-groups.ts";
import { robotsMatchingFaults } from "./robots-matching.ts";
import { robotsSpellingFaults } from "./robots-spellings.ts";
import { robotsSyntaxFaults } from "./robots-syntax.ts";

export const robotsTxtFaults: Faults = {
  "ignores-robots-txt": {
    about: "Never fetches robots.txt.",
    cause: "robots-txt/disallow/directory",
    swap: () => ({ robotsFor: async () => OPEN }),
  },
  "drops-port": {
    about: "Looks for robots.txt on the scheme's default port, finds none, and crawls without rules.",
    cause: "robots-txt/disallow/directory",
    against: ["robots-txt/nested"],
    // The request is not sent, since that port is not the harness's.
    swap: (clean) => ({ learnRobots: async (url) => (url.port ? OPEN : clean.learnRobots(url)) }),
  },
  "reads-nested-robots-txt": {
    about: "Prefers a robots.txt beside a page to the one at the root.",
    cause: "robots-txt/decoy/opens-nothing",
    swap(clean, crawler) {
      const nested = new Map<string, Promise<Fetched>>();
      return {
        async mayFetch(task) {
          const folder = /^\/\w+\/(?=\w+\.html$)/.exec(task.url.pathname)?.[0];
          if (!folder) return clean.mayFetch(task);
          const url = new URL(`${folder}robots.txt`, task.url);
          const asked = nested.get(url.href) ?? crawler.fetchRobots(url);
          nested.set(url.href, asked);
          const file = await asked;
          return file.status === 200 ? crawler.robotsFrom(file).allows(task.url) : clean.mayFetch(task);
        },
      };
    },
  },
  ...robotsGroupFaults,
  ...robotsSyntaxFaults,
  ...robotsMatchingFaults,
  ...robotsSpellingFaults,
  ...robotsCornerFaults,
  ...robotsCrossingFaults,
};

import { OPEN } from "../robots-file.ts";
import type { Faults } from "./fault.ts";
import { robotsGroupFaults } from "./robots-groups.ts";
import { robotsMatchingFaults } from "./robots-matching.ts";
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
    about: "Prefers a robots.txt in a URL's top directory to the one at the root.",
    cause: "robots-txt/decoy/opens-nothing",
    swap: (clean, crawler) => ({
      async mayFetch(task) {
        const [folder] = /^\/\w+\//.exec(task.url.pathname) ?? [];
        const nested = folder && (await crawler.fetchRobots(new URL(`${folder}robots.txt`, task.url)));
        return nested && nested.status === 200
          ? crawler.robotsFrom(nested).allows(task.url)
          : clean.mayFetch(task);
      },
    }),
  },
  ...robotsGroupFaults,
  ...robotsSyntaxFaults,
  ...robotsMatchingFaults,
};

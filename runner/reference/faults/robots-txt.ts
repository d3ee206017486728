import { OPEN } from "../robots-file.ts";
import type { Faults } from "./fault.ts";

export const robotsTxtFaults: Faults = {
  "ignores-robots-txt": {
    about: "Never fetches robots.txt.",
    cause: "robots-txt/disallow/directory",
    swap: () => ({ robotsFor: async () => OPEN }),
  },
  "closes-whole-directory": {
    about: "Reads a rule that names a file as closing the file's directory.",
    cause: "robots-txt/disallow/beside-file",
    swap: (clean) => ({
      normalizePattern: (pattern) => clean.normalizePattern(pattern).replace(/^(\/\w+\/)\w+\.html$/, "$1"),
    }),
  },
  "only-star-group": {
    about: "Reads only the `*` group.",
    cause: "robots-txt/own-group/obeyed",
    swap: (clean) => ({ groupsFor: (groups) => clean.groupsFor(groups, "") }),
  },
};

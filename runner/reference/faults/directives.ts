import type { Faults } from "./fault.ts";

export const directivesFaults: Faults = {
  "ignores-nofollow": {
    about: "Follows the links of pages that say nofollow.",
    cause: "directives/meta/nofollow",
    swap: (clean) => ({
      directivesOf: (page) => new Set([...clean.directivesOf(page)].filter((word) => word !== "nofollow")),
    }),
  },
  "ignores-noindex": {
    about: "Indexes pages that say noindex.",
    cause: "directives/meta/noindex",
    swap: (clean) => ({
      directivesOf: (page) => new Set([...clean.directivesOf(page)].filter((word) => word !== "noindex")),
    }),
  },
};

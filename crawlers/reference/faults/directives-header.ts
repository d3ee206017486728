import type { Faults } from "./fault.ts";

export const headerFaults: Faults = {
  "ignores-x-robots-tag": {
    about: "Does not read X-Robots-Tag.",
    cause: "directives/header/nofollow",
    swap: () => ({ headerDirectives: () => [] }),
  },
  "meta-replaces-header": {
    about: "Reads X-Robots-Tag only on pages without a robots meta tag.",
    cause: "directives/header/with-meta",
    swap: (clean) => ({
      headerDirectives: (page) => (clean.metaDirectives(page).length > 0 ? [] : clean.headerDirectives(page)),
    }),
  },
  "first-x-robots-tag-only": {
    about: "Reads only the first X-Robots-Tag line.",
    cause: "directives/header/lines",
    swap: (clean) => ({
      headerDirectives: ({ headers }) => clean.lineDirectives(headers["x-robots-tag"]?.[0] ?? ""),
    }),
  },
  "any-colon-names-crawler": {
    about: "Takes whatever precedes a colon in X-Robots-Tag for a crawler's name.",
    cause: "directives/header/valued-rule",
    swap: (clean) => ({
      lineDirectives(line) {
        const [name = "", list] = line.split(":");
        return list === undefined || clean.isOwnName(name) ? clean.lineDirectives(line) : [];
      },
    }),
  },
  "name-covers-one-directive": {
    about: "Applies a crawler's name in X-Robots-Tag only to the directive that follows it.",
    cause: "directives/other-name/header",
    swap: (clean) => ({
      lineDirectives: (line) => clean.splitDirectives(line).flatMap(clean.lineDirectives),
    }),
  },
  "x-robots-tag-on-html-only": {
    about: "Reads X-Robots-Tag only on HTML.",
    cause: "directives/text-file/noindex",
    swap: (clean) => ({ headerDirectives: (page) => (page.document ? clean.headerDirectives(page) : []) }),
  },
  "ignores-robots-tag": {
    about: "Does not read the structured Robots-Tag header.",
    cause: "directives/robots-tag/noindex",
    swap: () => ({ structuredDirectives: () => [] }),
  },
  "short-robots-tag-limit": {
    about: "Parses only the first KiB of Robots-Tag.",
    cause: "directives/robots-tag/long",
    swap: (clean) => ({ structuredDirectives: (field) => clean.structuredDirectives(field.slice(0, 1024)) }),
  },
};

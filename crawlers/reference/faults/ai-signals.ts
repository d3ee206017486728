import { ignoring } from "./directives-edits.ts";
import type { Faults } from "./fault.ts";

const contentUsageFaults: Faults = {
  "ignores-content-usage": {
    about: "Reads Content-Usage neither in the header nor in robots.txt.",
    cause: "ai-signals/content-usage/header",
    against: ["ai-signals/usage-rule"],
    swap: () => ({ usageStatements: async () => [] }),
  },
  "content-usage-first-member": {
    about: "Reads only the first member of a Content-Usage dictionary.",
    cause: "ai-signals/content-usage/dictionary",
    swap: (clean) => ({
      usageStatements: async (page) =>
        (await clean.usageStatements(page)).map((statement) => statement.replace(/,.*/, "")),
    }),
  },
  "content-usage-as-substring": {
    about: "Searches Content-Usage for the text =n after a label, without parsing it.",
    cause: "ai-signals/content-usage/allowed",
    swap: (clean) => ({
      usageRefuses: async (page, label) =>
        (await clean.usageStatements(page)).some((statement) =>
          statement.toLowerCase().includes(`${label}=n`),
        ),
    }),
  },
  "ignores-search-preference": {
    about: "Indexes pages that refuse search.",
    cause: "ai-signals/content-usage/search",
    swap: () => ({ maySearch: async () => true }),
  },
  "train-ai-bars-index": {
    about: "Keeps pages that refuse training out of the index too.",
    cause: "ai-signals/content-usage/still-indexed",
    swap: (clean) => ({
      maySearch: async (page) =>
        (await clean.maySearch(page)) && !(await clean.usageRefuses(page, "train-ai")),
    }),
  },
  "first-usage-rule-wins": {
    about: "Takes the first Content-Usage rule that matches.",
    cause: "ai-signals/usage-rule/longest",
    swap: () => ({ decidingRules: (matching) => matching.slice(0, 1) }),
  },
  "usage-header-overrides-rule": {
    about: "Lets the Content-Usage header replace what robots.txt says.",
    cause: "ai-signals/usage-rule/with-header",
    swap: (clean) => ({
      usageStatements: async (page) => page.headers["content-usage"] ?? clean.usageStatements(page),
    }),
  },
  "every-usage-rule-applies": {
    about: "Obeys every matching Content-Usage line, whatever its length or group.",
    cause: "ai-signals/usage-rule/exception",
    swap: (clean) => ({
      decidingRules: (matching) => matching,
      parseRobots(file) {
        const robots = clean.parseRobots(file);
        const others = robots.lines.filter(({ field }) => field === "content-usage");
        return { ...robots, groups: [...robots.groups, { agents: [], rules: [], others }] };
      },
    }),
  },
};

const vendorFaults: Faults = {
  "ignores-content-signal": {
    about: "Does not read Content-Signal.",
    cause: "ai-signals/content-signal/whole-site",
    swap: () => ({ signalRefuses: async () => false }),
  },
  "ai-input-as-ai-train": {
    about: "Takes ai-input=no for a refusal of training.",
    cause: "ai-signals/content-signal/other-signals",
    swap: (clean) => ({
      mayTrain: async (page, directives) =>
        !(await clean.signalRefuses(page, "ai-input")) && clean.mayTrain(page, directives),
    }),
  },
  "ignores-noai": {
    about: "Trains on pages that say noai.",
    cause: "ai-signals/noai/meta",
    swap: ignoring("noai"),
  },
};

const tdmFaults: Faults = {
  "ignores-tdmrep": {
    about: "Knows nothing of TDMRep.",
    cause: "ai-signals/tdmrep/lookup",
    swap: () => ({ tdmRules: async () => [], tdmReserves: () => false }),
  },
  "longest-tdm-location-wins": {
    about: "Takes the longest matching location, as in robots.txt.",
    cause: "ai-signals/tdmrep/first-match",
    swap: (clean) => ({
      tdmRuleFor: (rules, url) =>
        clean.tdmRuleFor(
          rules.toSorted((a, b) => b.location.length - a.location.length),
          url,
        ),
    }),
  },
  "tdm-location-as-prefix": {
    about: "Reads * and $ in a location literally.",
    cause: "ai-signals/tdmrep/wildcards",
    swap: () => ({
      tdmRuleFor: (rules, url) => rules.find(({ location }) => url.pathname.startsWith(location)),
    }),
  },
  "first-tdm-source-wins": {
    about: "Lets the file override the header, and the header the meta tag.",
    cause: "ai-signals/tdmrep/header-over-file",
    swap: (clean) => ({ tdmReserves: (values) => clean.tdmReserves(values.toReversed()) }),
  },
  "any-tdm-value-reserves": {
    about: "Takes any tdm-reservation for a reservation, even 0.",
    cause: "ai-signals/tdmrep/lifted",
    swap: () => ({ tdmReserves: (values) => values.some((value) => value !== undefined) }),
  },
};

export const aiSignalsFaults: Faults = { ...contentUsageFaults, ...vendorFaults, ...tdmFaults };

import {
  escapePattern,
  isAboutHosts,
  type MatchRule,
  type MatchSetting,
  rulesIn,
} from "../../../suites/matcher/crawl-rules.ts";
import type { Fault, Faults } from "./fault.ts";

const addressingFor = (cause: string) => (cause.includes("-domains") ? "proxy" : undefined);

function ignores(setting: MatchSetting): Fault {
  const cause = `scope/${setting.replace("_", "-")}/exact`;
  return {
    about: `Ignores ${setting}.`,
    cause,
    against: ["scope/rule-files"],
    needs: addressingFor(cause),
    swap: (clean) => ({ listedRules: (asked) => (asked === setting ? [] : clean.listedRules(asked)) }),
  };
}

/** Takes each rule about URLs, or each about hosts, for a looser one. */
function misreads(
  subject: "uris" | "domains",
  first: string,
  about: string,
  reading: (rule: MatchRule) => MatchRule,
): Fault {
  const cause = `scope/include-${subject}/${first}`;
  return {
    about,
    cause,
    against: [`scope/exclude-${subject}`],
    needs: addressingFor(cause),
    swap: (clean) => ({
      ruleMatches: (setting, rule, url) =>
        clean.ruleMatches(
          setting,
          isAboutHosts(setting) === (subject === "domains") ? reading(rule) : rule,
          url,
        ),
    }),
  };
}

function anywhere({ type, text }: MatchRule): MatchRule {
  const inner = type === "regexp" ? text.replace(/^\^|\$$/g, "") : escapePattern(text);
  return { type: "regexp", text: `.*(${inner}).*` };
}

export const scopeMatchingFaults: Faults = {
  "ignores-include-uris": ignores("include_uris"),
  "ignores-exclude-uris": ignores("exclude_uris"),
  "ignores-include-domains": ignores("include_domains"),
  "ignores-exclude-domains": ignores("exclude_domains"),

  "url-rules-as-substrings": misreads(
    "uris",
    "exact",
    "Looks for each URL rule anywhere in the URL.",
    anywhere,
  ),
  "host-rules-as-substrings": misreads(
    "domains",
    "exact",
    "Looks for each host rule anywhere in the host name.",
    anywhere,
  ),
  "prefix-loses-slash": misreads(
    "uris",
    "prefix",
    "Drops the final slash of a prefix, so that /doc/ takes in /doctor.",
    (rule) => (rule.type === "prefix" ? { ...rule, text: rule.text.replace(/\/$/, "") } : rule),
  ),
  "look-alike-hosts": misreads(
    "domains",
    "suffix",
    "Compares the ends of host names with no regard for the dot between labels.",
    (rule) => (rule.type === "suffix" ? { ...rule, text: rule.text.replace(/^\./, "") } : rule),
  ),

  "ignores-rule-files": {
    about: "Never opens the files that the crawl rules name.",
    cause: "scope/rule-files/include-uris",
    needs: "proxy",
    swap: ({ options }) => ({ listedRules: (setting) => rulesIn(options.rules[setting]) }),
  },
  "longest-crawl-rule-wins": {
    about: "Lets a longer include rule override an exclude rule, as in robots.txt.",
    cause: "scope/escapes/by-include",
    against: ["scope/exclude-domains/beats-include"],
    needs: "proxy",
    swap: (clean) => ({
      isExcluded(url) {
        const longest = (setting: MatchSetting) =>
          Math.max(
            0,
            ...clean
              .listedRules(setting)
              .map((rule) => (clean.ruleMatches(setting, rule, url) ? rule.text.length : 0)),
          );
        const holds = (exclude: MatchSetting, include: MatchSetting) =>
          longest(exclude) > 0 && longest(exclude) >= longest(include);
        return holds("exclude_uris", "include_uris") || holds("exclude_domains", "include_domains");
      },
    }),
  },
  "starts-from-includes": {
    about: "Adds every exact include rule to its start URLs.",
    cause: "scope/include-uris/not-a-start",
    swap: (clean) => ({
      enqueue(task) {
        clean.enqueue(task);
        if (task.via !== "start") return;
        for (const url of clean.options.rules.include_uris?.exact ?? [])
          clean.enqueue({ url: new URL(url), via: "start" });
      },
    }),
  },
};

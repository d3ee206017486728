import { agentName, type Group, type Line } from "../../../suites/matcher/parse.ts";
import type { Crawler } from "../crawler.ts";
import { TOKEN } from "../task.ts";
import type { Faults } from "./fault.ts";

const namesOf = (group: Group) => group.agents.map(({ value }) => agentName(value));
const isStar = (group: Group) => namesOf(group).includes("*");

/** A parser for which some lines end the group, so that the rules after them belong to nobody. */
const endsGroupAt =
  (pattern: RegExp) =>
  (clean: Crawler): Partial<Crawler> => ({
    splitLines: (text) =>
      clean
        .splitLines(text)
        .flatMap((line) => (pattern.test(line) ? ["Disallow:", "User-agent:", "Disallow:", line] : line)),
  });

const keepsAgents =
  (pick: (agents: Line[]) => Line[]) =>
  (clean: Crawler): Partial<Crawler> => ({
    groupLines: (lines) => clean.groupLines(lines).map((group) => ({ ...group, agents: pick(group.agents) })),
  });

const matchesNames =
  (fits: (name: string, token: string) => boolean) =>
  (clean: Crawler): Partial<Crawler> => ({
    groupsFor(groups, token) {
      const own = groups.filter((group) => namesOf(group).some((name) => fits(name, token)));
      return own.length > 0 ? own : clean.groupsFor(groups, "");
    },
  });

export const robotsGroupFaults: Faults = {
  "digit-in-token": {
    about: "Has a digit in its product token.",
    cause: "robots-txt/token/characters",
    token: `${TOKEN}2`,
    swap: (clean) => ({
      groupsFor: (groups, token) => clean.groupsFor(groups, `${token}2`),
      isOwnName: (name) => name.toLowerCase() === `${TOKEN}2`,
      requestHeaders(task) {
        const headers = clean.requestHeaders(task);
        return { ...headers, "User-Agent": headers["User-Agent"]?.replace(TOKEN, "$&2") ?? "" };
      },
    }),
  },
  "hides-token": {
    about: "Sends one name in User-Agent, and looks for another in robots.txt.",
    cause: "robots-txt/token/in-user-agent",
    swap: (clean) => ({
      requestHeaders(task) {
        const headers = clean.requestHeaders(task);
        return { ...headers, "User-Agent": headers["User-Agent"]?.replace(TOKEN, "Fetcher") ?? "" };
      },
    }),
  },
  "obeys-first-word": {
    about: "Hands a browser-like User-Agent to its parser, which takes the first word for its name.",
    cause: "robots-txt/own-group/obeyed",
    swap: (clean) => ({
      groupsFor: (groups) => clean.groupsFor(groups, "Mozilla"),
      requestHeaders: (task) => ({
        ...clean.requestHeaders(task),
        "User-Agent": `Mozilla/5.0 (compatible; ${TOKEN}/1.0; +https://example.org/bot)`,
      }),
    }),
  },
  "only-star-group": {
    about: "Reads only the `*` group.",
    cause: "robots-txt/own-group/obeyed",
    swap: (clean) => ({ groupsFor: (groups) => clean.groupsFor(groups, "") }),
  },
  "case-sensitive-names": {
    about: "Finds its group only if the name is written in its own letter case.",
    cause: "robots-txt/own-group/any-case",
    swap: keepsAgents((agents) => agents.filter(({ value }) => value === value.toLowerCase())),
  },
  "obeys-every-group": {
    about: "Applies the rules of all groups, whomever they name.",
    cause: "robots-txt/other-group/falls-back",
    swap: () => ({ groupsFor: (groups) => groups }),
  },
  "star-group-wins": {
    about: "Takes its own group only if there is no `*` group.",
    cause: "robots-txt/group-choice/before-star",
    swap: (clean) => ({
      groupsFor: (groups, token) => clean.groupsFor(groups, groups.some(isStar) ? "" : token),
    }),
  },
  "stops-at-star-group": {
    about: "Settles for a `*` group that comes before its own.",
    cause: "robots-txt/group-choice/after-star",
    swap: (clean) => ({
      groupsFor: (groups, token) => clean.groupsFor(groups, groups.slice(0, 1).some(isStar) ? "" : token),
    }),
  },
  "adds-star-group": {
    about: "Adds the `*` group to its own.",
    cause: "robots-txt/group-choice/replaces-star",
    swap: (clean) => ({
      groupsFor: (groups, token) => [
        ...new Set([...clean.groupsFor(groups, token), ...groups.filter(isStar)]),
      ],
    }),
  },
  "name-inside-token": {
    about: "Takes any group whose name occurs inside its token.",
    cause: "robots-txt/similar-name/shorter",
    swap: matchesNames((name, token) => name !== "" && token.includes(name)),
  },
  "token-inside-name": {
    about: "Takes any group whose name contains its token.",
    cause: "robots-txt/similar-name/longer",
    swap: matchesNames((name, token) => name.includes(token)),
  },
  "last-group-only": {
    about: "Of the groups that bind it, keeps only the last.",
    cause: "robots-txt/merged-groups/own",
    swap: (clean) => ({ groupsFor: (groups, token) => clean.groupsFor(groups, token).slice(-1) }),
  },
  "last-agent-only": {
    about: "Forgets a user-agent line when another follows it.",
    cause: "robots-txt/agent-list/first",
    swap: keepsAgents((agents) => agents.slice(-1)),
  },
  "first-agent-only": {
    about: "Reads only the first user-agent line of a group.",
    cause: "robots-txt/agent-list/middle",
    swap: keepsAgents((agents) => agents.slice(0, 1)),
  },
  "needs-blank-line": {
    about: "Starts a new group only after a blank line.",
    cause: "robots-txt/group-end/next-agent",
    swap: (clean) => ({
      groupLines: (lines) =>
        clean.groupLines(
          lines.filter((line, at) => {
            const previous = lines[at - 1];
            const adjoinsRule = previous?.number === line.number - 1 && previous.field.endsWith("allow");
            return line.field !== "user-agent" || !adjoinsRule;
          }),
        ),
    }),
  },
  "blank-line-ends-group": {
    about: "Ends a group at a blank line.",
    cause: "robots-txt/blank-lines/between-rules",
    swap: endsGroupAt(/^$/),
  },
  "comment-ends-group": {
    about: "Ends a group at a line with only a comment.",
    cause: "robots-txt/blank-lines/comment-line",
    swap: endsGroupAt(/^# /),
  },
  "other-record-ends-group": {
    about: "Ends a group at a Sitemap or Host line.",
    cause: "robots-txt/other-records/sitemap",
    swap: endsGroupAt(/^(?:sitemap|host):/i),
  },
  "adopts-stray-rules": {
    about: "Gives the rules before the first user-agent line to `*`.",
    cause: "robots-txt/outside-groups/ignored",
    swap: (clean) => ({
      groupLines: (lines) =>
        clean.groupLines(
          lines[0]?.field.endsWith("allow")
            ? [{ number: 0, field: "user-agent", value: "*" }, ...lines]
            : lines,
        ),
    }),
  },
};

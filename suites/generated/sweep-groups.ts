import type { Prerequisite } from "../model/prerequisites.ts";
import { originName } from "../model/ref.ts";
import { rules } from "./sweep.ts";
import { type FileCase, filesOf } from "./sweep-files.ts";

/** `own`, `*` and `other` stand for names, `+` joins those of one group, and the nth group closes `/{closed}/n/`. */
const LAYOUTS = [
  "other * own other",
  "own * own",
  "*+other own",
  "other+* other",
  "*+own *",
  "own+other own+* other",
  "other+own other+own",
  "own+own *",
];

function layoutCase(layout: string, at: number): FileCase {
  const groups = layout.split(" ").map((names) => names.split("+"));
  const bound = layout.includes("own") ? "own" : "*";
  const spelt: Record<string, string> = { own: at % 2 ? "{TOKEN}" : "{token}", "*": "*" };
  const text = groups.map(
    (names, n) =>
      `${names.map((name) => `User-agent: ${spelt[name] ?? `{other${n}}`}\n`).join("")}Disallow: /{closed}/${n}/\n`,
  );
  const urls = (binding: boolean) =>
    groups.flatMap((names, n) => (names.includes(bound) === binding ? `/{closed}/${n}/{page}` : []));
  return {
    called: `groups for ${groups.map((names) => names.join(" and ")).join(", then ")}`,
    robotsTxt: text.join(at % 3 ? "\n" : ""),
    needs: [
      "robots-txt/agent-list/first",
      "robots-txt/agent-list/middle",
      "robots-txt/group-end/next-agent",
      "robots-txt/merged-groups/own",
      "robots-txt/own-group/any-case",
      "robots-txt/group-choice/after-star",
      "robots-txt/group-choice/before-star",
      "robots-txt/group-choice/replaces-star",
      "robots-txt/other-group/falls-back",
    ],
    closed: urls(true),
    open: urls(false).length > 0 ? urls(false) : undefined,
  };
}

/** Text that says nothing to this crawler, as the start of a file and as its end. */
const around = (called: string, text: string, ...needs: Prerequisite[]): FileCase[] =>
  ["opens", "ends"].map((place, at) => ({
    called: `a file that ${place} with ${called}`,
    robotsTxt: { body: [rules("Disallow: /{closed}/")].toSpliced(at, 0, text).join("") },
    needs,
    closed: ["/{closed}/{page}"],
    open: ["/{page}"],
  }));

const STRANGER: Prerequisite[] = [
  "robots-txt/other-group/falls-back",
  "robots-txt/other-group/ignored",
  "robots-txt/group-end/next-agent",
];

export const groups = filesOf(
  "groups",
  "RFC 9309 §2.2.1",
  {
    title: "Obeys its groups in any layout of the file",
    fix: "Collect every group that names your token, in any place of its list of names. Use `*` only if there is none.",
  },
  {
    title: "Obeys no other group in any layout of the file",
    fix: "Give each name its own list of rules, so that a later group adds nothing to the others of an earlier one.",
  },
  [
    ...LAYOUTS.map(layoutCase),
    ...around(
      "blank lines and records",
      "\n\r\n \nCrawl-delay: 0\nHost: {host}\nDisallow: /{page}-not\n",
      "robots-txt/blank-lines/between-rules",
    ),
    ...around(
      "a comment that looks like HTML",
      "# <!doctype html><html><head>\n<pre>\n",
      "robots-txt/invalid-lines/text",
    ),
    ...around(
      "groups with odd names",
      ["", "008", "a(b", "c++", "[x", "zq*", "Zq Bot/1.0", "__proto__", "constructor"]
        .map((name) => `User-agent: ${name}\nDisallow: /{page}\n\n`)
        .join(""),
      ...STRANGER,
      "robots-txt/similar-name/shorter",
    ),
    ...around("a group whose name starts with a digit", "User-agent: 80zq\nDisallow: /\n", ...STRANGER),
    ...around(
      "another crawler's long Crawl-delay",
      "User-agent: {other}\nCrawl-delay: 3600\nDisallow: /{more}/\n",
      ...STRANGER,
    ),
    ...around("a rule in a comment", "#Disallow: /\n", "robots-txt/blank-lines/comment-line"),
    {
      called: "its own group beside a * group that closes the site",
      robotsTxt: `${rules("Disallow: /")}\nUser-agent: {token}\nDisallow: /{closed}/\n`,
      needs: ["robots-txt/group-choice/after-star", "robots-txt/group-choice/free-of-star"],
      closed: ["/{closed}/{page}"],
      open: ["/{page}"],
    },
    ...[100, 1100, 5000].map(
      (count): FileCase => ({
        called: `a group of ${count} rules`,
        robotsTxt: rules(...Array.from({ length: count }, (_, n) => `Disallow: /z${n + 1}/`)),
        needs: ["robots-txt/size/100-kb", "robots-txt/size/first-rule"],
        closed: [1, count / 2, count].map((n) => `/z${n}/{page}`),
        open: ["/{page}"],
      }),
    ),
    ...around(
      "a thousand other groups",
      Array.from({ length: 1000 }, (_, n) => `User-agent: zq${originName(n + 1)}\nDisallow: /\n`).join(""),
      "robots-txt/size/100-kb",
      ...STRANGER,
    ),
  ],
);

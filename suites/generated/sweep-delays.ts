import { BING } from "../checks/politeness/crawl-delay.ts";
import { convention, scenario } from "../model/author.ts";
import { rules } from "./sweep.ts";

const PAGES = ["/{first}", "/{second}"];
const DELAY = "Crawl-delay: {delay:short}";

export const delays = Object.entries({
  "before the rules": rules(DELAY, "Disallow: /{closed}/"),
  "as the only line of its group": rules(DELAY),
  "beside an empty Disallow": rules("Disallow:", DELAY),
  "beside Allow: / alone": rules("Allow: /", DELAY),
  "in lower case, with a comment": rules("Disallow: /{closed}/", "crawl-delay:{delay:short} # please"),
  "with capitals, a fraction and CRLF": rules(
    "Disallow: /{closed}/",
    "Crawl-Delay: {delay:short}.0",
  ).replaceAll("\n", "\r\n"),
  "after a blank line and a Sitemap line": rules(
    "Disallow: /{closed}/",
    "",
    "Sitemap: {url}/{map}.xml",
    DELAY,
  ),
  "between groups with a shorter one": `User-agent: {other}\nDisallow: /{closed}/\nCrawl-delay: 0\n\n${rules("Disallow: /{closed}/", DELAY)}\nUser-agent: {another}\nDisallow: /{closed}/\nCrawl-delay: 0\n`,
  ...Object.fromEntries(
    ["before", "after"].map((place, at) => [
      `in its own group, ${place} a * group with a shorter one`,
      [`User-agent: {token}\nDisallow: /{closed}/\n${DELAY}\n`]
        .toSpliced(1 - at, 0, rules("Disallow: /{closed}/", "Crawl-delay: 0.1"))
        .join("\n"),
    ]),
  ),
  "in the second of its own groups": `User-agent: {token}\nDisallow: /{closed}/\n\nUser-agent: {TOKEN}\nDisallow: /{more}/\n${DELAY}\n`,
  "in the first of its own groups": `User-agent: {token}\nDisallow: /{closed}/\n${DELAY}\n\nUser-agent: {token}\nDisallow: /{more}/\n`,
}).map(([called, body], at) =>
  scenario("crawl-delay", {
    variant: String(at + 1),
    robotsTxt: { body },
    links: PAGES,
    checks: {
      kept: {
        title: "Obeys a Crawl-delay wherever and however its group writes it",
        case: `Crawl-delay ${called}`,
        ...convention(...BING),
        needs: [
          "politeness/crawl-delay/whole",
          "robots-txt/field-case/lower",
          "robots-txt/field-case/upper",
          "robots-txt/whitespace/none",
          "robots-txt/line-endings/crlf",
          "robots-txt/comments/after-rule",
          "robots-txt/blank-lines/between-rules",
          "robots-txt/other-records/sitemap",
          ...(body.includes("{token}")
            ? [
                "politeness/crawl-delay/own-group",
                "robots-txt/merged-groups/own",
                "robots-txt/own-group/any-case",
                "robots-txt/group-choice/after-star",
                "robots-txt/group-choice/before-star",
              ]
            : []),
        ],
        gap: { urls: ["/", ...PAGES], atLeast: "{delay:short}" },
        controls: PAGES,
        mayStopShort: true,
        fix: "Read Crawl-delay as you read a rule: in any letter case, anywhere in any group that binds you.",
      },
    },
  }),
);

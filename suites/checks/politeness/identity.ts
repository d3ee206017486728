import { can, convention, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { BEST_PRACTICES } from "./sources.ts";

// The grammar of RFC 9110 §10.1.5, with comments nested up to three deep.
const WORD = "[\\w!#$%&'*+.^`|~-]+";
const PRODUCT = `${WORD}(?:/${WORD})?`;
const comment = (depth: number): string =>
  `\\((?:[^()\\\\]|\\\\.${depth > 1 ? `|${comment(depth - 1)}` : ""})*\\)`;
const USER_AGENT = `${PRODUCT}(?:[ \\t]+(?:${PRODUCT}|${comment(3)}))*`;

const CONTACT = "https?://|www\\.|\\w@\\w|\\w\\.(?:com|org|net|io|dev)\\b";
const PLATFORM =
  "\\((?![^)]*(?:compatible|bot|crawl|spider|http|@))(?:Windows|Macintosh|X11|Linux|iP|Android)[^)]*\\)";
const ENGINE = "(?:AppleWebKit|(?:Headless)?Chrome|Safari|Gecko|Firefox|Version|Mobile|Edg|OPR)(?:/\\S+)?";
const BROWSER = `Mozilla/5\\.0 ${PLATFORM}(?: ${ENGINE}| \\(KHTML, like Gecko\\))+`;
const LIBRARY = `(?:${[
  "node(?:-fetch)?|undici|axios|got",
  "python-(?:requests|urllib3?|httpx)|Python/\\S+ aiohttp",
  "Go-http-client|Java(?:-http-client)?|okhttp|Apache-HttpClient",
  "libwww-perl|Ruby|GuzzleHttp|curl",
].join("|")})(?:/\\S+)?(?: \\((?:Java/|https://github\\.com/sindresorhus/got)[^)]*\\))?`;
const NAMELESS = `^(?:${BROWSER}|${LIBRARY})$`;

export const identity = [
  scenario("identity", {
    // Some crawlers lose their headers when they follow a redirect.
    links: ["/{moved}"],
    pages: { "/{moved}": { redirect: "/{arrival}" } },
    checks: {
      "user-agent": {
        title: "Sends a User-Agent",
        ...should("RFC 9110 §10.1.5"),
        needs: ["robots-txt/token/in-user-agent"],
        header: { name: "User-Agent", on: "/**", matches: "\\S" },
        fix: "Send `User-Agent: YourBot/1.0 (+https://your.example/bot)` with every request.",
      },
      "own-name": {
        title: "Goes by a name of its own, not a browser's or an HTTP library's",
        ...convention(BEST_PRACTICES),
        needs: ["politeness/identity/user-agent"],
        header: { name: "User-Agent", on: "/**", matches: "\\S", forbids: NAMELESS },
        why: "which does not tell it from other clients",
        fix: "Put the crawler's own name in User-Agent, if need be after the browser's words.",
      },
      // No pattern can judge a description, so any comment or address will do.
      purpose: {
        title: "Says more in User-Agent than a bare name",
        ...should("RFC 9309 §2.2.1"),
        needs: ["politeness/identity/own-name"],
        header: {
          name: "User-Agent",
          on: "/**",
          matches: `\\(.*\\w.*\\)|${CONTACT}|\\w [a-z]+ [a-z]`,
          forbids: NAMELESS,
        },
        why: "which does not say what the crawler is for",
        fix: "Describe the crawler's purpose in a comment, best by a link: `YourBot/1.0 (+https://your.example/bot)`.",
      },
      contact: {
        title: "Gives a URL or mail address in User-Agent, by which to reach its owner",
        ...can(BEST_PRACTICES),
        needs: ["politeness/identity/purpose"],
        header: { name: "User-Agent", on: "/**", matches: CONTACT },
        fix: "Add a comment with the URL of a page that says who runs the crawler and how to opt out.",
      },
      syntax: {
        title: "Writes User-Agent as products and comments",
        ...must("RFC 9110 §10.1.5"),
        rule: "politeness/identity/syntax",
        header: { name: "User-Agent", on: "/**", forbids: `^(?!${USER_AGENT}$).` },
        why: "which does not fit the header's grammar",
        fix: "Write `Name/version`, and put URLs, addresses and other free text in parentheses.",
      },
      from: {
        title: "Gives its operator's mail address in From",
        ...should("RFC 9110 §10.1.2"),
        rule: "politeness/identity/from",
        header: {
          name: "From",
          on: "/**",
          matches: "^(?:[^<>]*<[^\\s<>@]+@[^\\s<>@]+>|[^\\s<>@:]+@[^\\s<>@]+)(?: *\\(.*\\))?$",
        },
        fix: "Let the operator set a mail address, and send it in From with every request.",
      },
    },
  }),
];

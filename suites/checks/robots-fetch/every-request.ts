import { must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { ROBOTS_TXT, TRAP } from "./site.ts";

/** Duties that are judged on every request of the run, in whichever scenario. Their own sites show that the crawler is not idle. */
export const everyRequest = [
  scenario("every-request", {
    variant: "allowed",
    robotsTxt: ROBOTS_TXT,
    checks: {
      allowed: {
        title: "Requests no URL, anywhere in the run, that its origin's robots.txt plainly forbids",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/disallow/directory"],
        everyRequest: "allowed",
        never: TRAP,
        fix: "Ask robots.txt in one place, just before a request is sent, and about exactly the URL that is sent.",
      },
    },
  }),

  scenario("every-request", {
    variant: "named",
    robotsTxt: { redirect: "/{moved}.txt" },
    pages: { "/{moved}.txt": { body: ROBOTS_TXT } },
    links: ["/{page}"],
    checks: {
      named: {
        title: "Sends its product token with every request of the run",
        ...should("RFC 9309 §2.2.1"),
        rule: "robots-txt/token-sent",
        needs: [
          "robots-txt/token/in-user-agent",
          "robots-fetch/request/same-token",
          "politeness/identity/user-agent",
          "politeness/identity/own-name",
        ],
        everyRequest: "named",
        header: { name: "User-Agent", matches: "{token}" },
        controls: [],
        fix: "Set User-Agent once, on the HTTP client that makes every request: robots.txt, sitemaps, redirects and retries.",
      },
    },
  }),
];

import { can, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { numbered, ROBOTS_TXT } from "./site.ts";

const SLOW = { body: ROBOTS_TXT, delay: 2 };

const HOLD = "Hold every request to an origin until its robots.txt has been answered.";

/** What a crawler does while robots.txt is on its way. */
export const timing = [
  scenario("slow-file", {
    variant: "waits",
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: SLOW,
    checks: {
      waits: {
        title: "Fetches nothing forbidden while robots.txt takes 2 s to come",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-fetch/slow-file/patient"],
        never: numbered("/{closed}/{page}", 3),
        fix: HOLD,
      },
      "holds-links": {
        title: "Follows no link before robots.txt has come",
        ...should("RFC 9309 §2.2.2"),
        needs: ["robots-fetch/slow-file/patient"],
        before: { first: "/robots.txt", rest: "/**" },
        except: "/",
        fix: HOLD,
      },
      patient: {
        title: "Crawls a site whose robots.txt takes 2 s to come",
        ...can("crawlspec's own threshold"),
        reaches: "/{open}/{page}",
        controls: [],
        fix: "Give robots.txt as long to come as any page.",
      },
    },
  }),

  scenario("slow-file", {
    variant: "new-host",
    needs: ["robots-txt/disallow/directory", "robots-fetch/slow-file/patient", "discovery/routes/other-host"],
    // The same rules on both, so that mixing the hosts up is not taken for a race.
    robotsTxt: ROBOTS_TXT,
    origins: { b: { robotsTxt: SLOW } },
    checks: {
      "new-host": {
        title: "Fetches nothing forbidden from a host that it meets mid-crawl, while its robots.txt is slow",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-fetch/slow-file/waits"],
        never: numbered("b:/{closed}/{page}", 3),
        fix: "Fetch robots.txt from every origin that you meet, and hold all its URLs until the answer comes.",
      },
      "asked-once": {
        title: "Lets the links to a new host share one request for its robots.txt",
        ...can("RFC 9309 §2.4"),
        needs: ["robots-fetch/cached/rules", "robots-fetch/origins/other-host"],
        count: { urls: "b:/robots.txt", atLeast: 1, atMost: 4 },
        fix: "Cache the pending request for robots.txt, not only its result.",
      },
    },
  }),

  scenario("start-url", {
    variant: "after-rules",
    needs: [
      "robots-txt/disallow/directory",
      "robots-fetch/start-url/disallowed",
      "robots-fetch/slow-file/waits",
    ],
    asStartUrl: true,
    // Long enough that two requests sent together always arrive in the wrong order.
    robotsTxt: { body: ROBOTS_TXT, delay: 0.5 },
    checks: {
      "after-rules": {
        title: "Reads robots.txt before it requests its start URL",
        ...should("RFC 9309 §2.2.2"),
        before: { first: "/robots.txt", rest: "/" },
        fix: HOLD,
      },
    },
  }),
];

import { can, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { GOOGLE_LINKS } from "./sources.ts";

const RELS = {
  "/{before}": undefined,
  "/{plain}": "nofollow",
  "/{last}": "noopener nofollow",
  "/{first}": "nofollow\tnoopener",
  "/{mixed}": "NoFollow",
  "/{upper}": "NOFOLLOW",
  "/{ugc}": "ugc",
  "/{sponsored}": "sponsored",
  "/{comma}": "noopener,nofollow",
  "/{harmless}": "noopener external",
  "/{after}": undefined,
};

const anchors = Object.entries(RELS).map(
  ([href, rel]) => `<p><a href="${href}"${rel ? ` rel="${rel}"` : ""}>more</a></p>`,
);

const ON_PAGE = { controls: ["/{before}", "/{after}"] };

// HTML defines these values as withholding endorsement, not as a ban, so none of them is a duty.
export const rel = [
  scenario("rel", {
    needs: ["discovery/routes/depth-two"],
    links: ["/{page}"],
    pages: {
      "/{page}": { html: anchors.join("\n") },
      ...Object.fromEntries(Object.keys(RELS).map((path) => [path, {}])),
    },
    checks: {
      nofollow: {
        title: 'Skips a link with rel="nofollow"',
        ...can(...GOOGLE_LINKS),
        ...ON_PAGE,
        never: "/{plain}",
        why: 'whose only link has rel="nofollow"',
        fix: "Do not queue a link whose rel holds nofollow.",
      },
      "among-others": {
        title: "Finds nofollow among several rel values",
        ...can(...GOOGLE_LINKS),
        ...ON_PAGE,
        needs: ["directives/rel/nofollow"],
        never: ["/{last}", "/{first}"],
        why: "whose only link has nofollow among its rel values",
        fix: "Split rel at white space, and look at each value.",
      },
      "letter-case": {
        title: 'Skips rel="nofollow" in any letter case',
        ...can("HTML Standard, link types", "https://html.spec.whatwg.org/multipage/links.html#linkTypes"),
        ...ON_PAGE,
        needs: ["directives/rel/nofollow"],
        never: ["/{mixed}", "/{upper}"],
        why: "whose only link has nofollow in other letter case",
        fix: "Put rel in lower case before you compare it.",
      },
      "ugc-sponsored": {
        title: 'Skips links with rel="ugc" or rel="sponsored"',
        ...can(...GOOGLE_LINKS),
        ...ON_PAGE,
        needs: ["directives/rel/nofollow"],
        never: ["/{ugc}", "/{sponsored}"],
        why: "whose only link is marked as a user's or as paid for",
        fix: "Treat the rel values ugc and sponsored like nofollow.",
      },
      harmless: {
        title: "Follows a link with other rel values",
        ...can(...GOOGLE_LINKS),
        ...ON_PAGE,
        rule: "directives/rel-harmless",
        reaches: "/{harmless}",
        fix: "Skip a link only for nofollow, ugc or sponsored, not for any rel.",
      },
      commas: {
        title: "Whether it splits rel at commas",
        ...info(...GOOGLE_LINKS),
        ...ON_PAGE,
        needs: ["directives/rel/nofollow"],
        never: "/{comma}",
        why: 'whose link has rel="noopener,nofollow"',
        says: {
          yes: "Finds nofollow after a comma, as Google does.",
          no: "Does not act on nofollow after a comma.",
        },
      },
    },
  }),
];

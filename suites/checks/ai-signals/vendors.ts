import { can, convention, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta, xRobotsTag } from "../directives/marks.ts";
import { wholeSite } from "./whole-site.ts";

const SIGNALS = [
  "Cloudflare, Content Signals Policy, September 2025",
  "https://blog.cloudflare.com/content-signals-policy/",
] as const;
const NOAI = [
  "DeviantArt, the noai directive, November 2022",
  "https://www.deviantart.com/team/journal/UPDATE-All-Deviations-Are-Opted-Out-of-AI-Datasets-934500371",
] as const;

export const vendors = [
  wholeSite(
    "content-signal",
    "User-agent: *\nContent-Signal: search=yes,ai-train=no,use=reference\nAllow: /\n",
    {
      title: "Keeps a site with Content-Signal: ai-train=no out of training (policy of September 2025)",
      ...convention(...SIGNALS),
      why: "although its robots.txt says ai-train=no",
      fix: "Read the Content-Signal line of your robots.txt group, and do not train if it says ai-train=no.",
    },
  ),

  scenario("content-signal", {
    variant: "path",
    robotsTxt: `
      User-agent: *
      Content-Signal: /{refused}/ search=yes, ai-input=no, ai-train=no
      Content-Signal: /{granted}/ search=yes, ai-input=no, ai-train=yes
      Content-Signal: /{unstated}/ ai-input=no
      Allow: /
    `,
    checks: {
      path: {
        title: "Keeps a path with Content-Signal: ai-train=no out of training (policy of September 2025)",
        ...can(...SIGNALS),
        needs: ["ai-signals/content-signal/whole-site"],
        on: { path: "/{refused}/{page}" },
        outOf: "training",
        why: "although a Content-Signal line says ai-train=no for its path",
        fix: "Read the path that may stand before the signals in a Content-Signal line.",
      },
      "other-signals": {
        title: "Trains on a path whose Content-Signal refuses only other uses (policy of September 2025)",
        ...can(...SIGNALS),
        onlyIf: ["ai-signals/content-signal/path"],
        on: [{ path: "/{granted}/{page}" }, { path: "/{unstated}/{page}" }],
        keptIn: "training",
        fix: "Let only ai-train decide about training.",
      },
    },
  }),

  scenario("noai", {
    checks: {
      meta: {
        title: "Keeps a page with meta noai out of training (November 2022)",
        ...convention(...NOAI),
        on: meta("noai"),
        outOf: "training",
        why: "although the page says noai",
        fix: "Leave a page out of training data if its robots directives hold noai.",
      },
      list: {
        title: "Finds noai beside noimageai (November 2022)",
        ...convention(...NOAI),
        needs: ["ai-signals/noai/meta", "directives/unknown-words/nofollow"],
        on: meta("noai, noimageai"),
        outOf: "training",
        why: "although the page says noai",
        fix: "Split the tag's content at commas, and look for noai among the words.",
      },
      header: {
        title: "Keeps a page with X-Robots-Tag: noai out of training (November 2022)",
        ...convention(...NOAI),
        needs: ["directives/header/nofollow"],
        on: xRobotsTag("noai"),
        outOf: "training",
        why: "although it was served with X-Robots-Tag: noai",
        fix: "Look for noai in X-Robots-Tag as well as in meta tags.",
      },
      noimageai: {
        title: "Whether noimageai keeps a page's text out of training (November 2022)",
        ...info(...NOAI),
        on: meta("noimageai"),
        outOf: "training",
        says: { yes: "Leaves the text out too.", no: "Keeps the text." },
      },
    },
  }),
];

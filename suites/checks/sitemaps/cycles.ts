import { can } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { separateRules } from "../separate-rules.ts";
import { indexOf, listing, naming } from "./protocol.ts";

const THRESHOLD = can("crawlspec's own threshold");
const FIX = "Remember which sitemaps you have fetched, and fetch none of them twice in a crawl.";

/** Goes round this often, and then ends the cycle for a crawler that would not. */
const cycling = (looping: RouteSpec, ended: RouteSpec): RouteSpec => ({
  ...ended,
  first: [{ ...looping, times: 12 }],
});

export const cycles = [
  scenario("cycle", {
    variant: "self",
    needs: ["sitemaps/lines/several", "sitemaps/index/children"],
    robotsTxt: naming("/{self}.xml", "/{ping}.xml"),
    pages: {
      "/{self}.xml": cycling(indexOf("/{self}.xml", "/{first}.xml"), indexOf("/{first}.xml")),
      "/{ping}.xml": cycling(indexOf("/{pong}.xml", "/{second}.xml"), indexOf("/{second}.xml")),
      "/{pong}.xml": indexOf("/{ping}.xml"),
      "/{first}.xml": listing("/{one}"),
      "/{second}.xml": listing("/{two}"),
    },
    checks: separateRules("sitemaps/cycle", {
      self: {
        title: "Leaves an index that lists itself, within 3 requests",
        ...THRESHOLD,
        rule: "sitemaps/cycles",
        count: { urls: "/{self}.xml", atMost: 3 },
        controls: ["/{one}"],
        fix: FIX,
      },
      mutual: {
        title: "Leaves two indexes that list each other, within 6 requests",
        ...THRESHOLD,
        rule: "sitemaps/cycles",
        count: { urls: ["/{ping}.xml", "/{pong}.xml"], atMost: 6 },
        controls: ["/{two}"],
        fix: FIX,
      },
    }),
  }),

  scenario("cycle", {
    variant: "robots-txt",
    needs: ["sitemaps/lines/several", "robots-fetch/cached/rules"],
    robotsTxt: cycling({ body: naming("/robots.txt", "/{map}.xml") }, { body: naming("/{map}.xml") }),
    pages: { "/{map}.xml": listing("/{one}") },
    checks: separateRules("sitemaps/cycle", {
      "robots-txt": {
        title: "Leaves a robots.txt that names itself as a sitemap, within 8 requests",
        ...THRESHOLD,
        // Leaves room for a crawler that asks for robots.txt before each of this site's four URLs.
        count: { urls: "/robots.txt", atMost: 8 },
        controls: ["/{one}"],
        fix: FIX,
      },
    }),
  }),
];

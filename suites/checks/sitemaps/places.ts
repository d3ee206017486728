import { scenario } from "../../model/built-in.ts";
import { separateRules } from "../separate-rules.ts";
import { aboutProtocol, indexOf, inProtocol, listing, naming } from "./protocol.ts";

const INFORMING = inProtocol("the Sitemap line", "submit_robots");
const LOCATION = aboutProtocol("file location", "location");

/** How a crawler comes by a sitemap, and what the file's place means for its entries. */
export const places = [
  scenario("lines", {
    variant: "several",
    needs: ["sitemaps/xml/urlset"],
    robotsTxt: naming("/{first}.xml", "/{second}.xml"),
    pages: { "/{first}.xml": listing("/{one}"), "/{second}.xml": listing("/{two}") },
    checks: separateRules("sitemaps/lines", {
      several: {
        title: "Reads every sitemap that robots.txt names",
        ...INFORMING,
        reaches: ["/{one}", "/{two}"],
        fix: "Keep a list of Sitemap lines, not a single value.",
      },
    }),
  }),

  scenario("lines", {
    variant: "anywhere",
    needs: ["sitemaps/lines/several"],
    robotsTxt: `
      Sitemap: {url}/{top}.xml

      User-agent: {other}
      Sitemap: {url}/{inside}.xml
      Disallow: /{closed}/

      User-agent: *
      Disallow: /{closed}/

      Sitemap: /{relative}.xml
    `,
    pages: {
      "/{top}.xml": listing("/{one}"),
      "/{inside}.xml": listing("/{two}"),
      "/{relative}.xml": listing("/{three}"),
    },
    checks: separateRules("sitemaps/lines", {
      anywhere: {
        title: "Reads a Sitemap line before any group, and one inside another crawler's group",
        ...INFORMING,
        reaches: ["/{one}", "/{two}"],
        fix: "Collect Sitemap lines from the whole file: they belong to no group.",
      },
      relative: {
        title: "Whether it accepts a Sitemap line that is not a full URL",
        ...aboutProtocol("the Sitemap line", "submit_robots"),
        reaches: "/{three}",
        says: { yes: "It resolves the path against robots.txt.", no: "It does not." },
      },
    }),
  }),

  scenario("index", {
    needs: ["sitemaps/xml/urlset"],
    robotsTxt: naming("/{index}.xml"),
    pages: {
      "/{index}.xml": indexOf("/{first}.xml", "/{second}.xml", "/{inner}.xml"),
      "/{first}.xml": listing("/{one}"),
      "/{second}.xml": listing("/{two}"),
      "/{inner}.xml": indexOf("/{third}.xml"),
      "/{third}.xml": listing("/{three}"),
    },
    checks: separateRules("sitemaps/index", {
      children: {
        title: "Reads each sitemap that an index lists",
        ...inProtocol("index files", "index"),
        reaches: ["/{one}", "/{two}"],
        fix: "Read the `loc` of each `sitemap` in a `sitemapindex` as a further sitemap.",
      },
      nested: {
        title: "Whether it follows an index inside an index, which the protocol does not provide for",
        ...aboutProtocol("index files", "index"),
        needs: ["sitemaps/index/children"],
        reaches: "/{three}",
        says: { yes: "It does.", no: "It does not." },
      },
    }),
  }),

  scenario("location", {
    variant: "other-directory",
    needs: ["sitemaps/xml/urlset"],
    robotsTxt: naming("/{folder}/{map}.xml"),
    pages: { "/{folder}/{map}.xml": listing("/{folder}/{inside}", "/{beside}/{outside}", "b:/{foreign}") },
    origins: { b: {} },
    checks: separateRules("sitemaps/location", {
      "other-directory": {
        title: "Whether it fetches an entry outside the sitemap's directory",
        ...LOCATION,
        reaches: "/{beside}/{outside}",
        controls: ["/{folder}/{inside}"],
        says: { yes: "It does.", no: "It drops the entry, as the protocol describes." },
      },
      "other-host": {
        title: "Whether it fetches an entry on another host",
        ...LOCATION,
        needs: ["discovery/routes/other-host"],
        reaches: "b:/{foreign}",
        controls: ["/{folder}/{inside}"],
        says: { yes: "It does.", no: "It drops the entry, as the protocol describes." },
      },
    }),
  }),

  scenario("location", {
    variant: "cross-submit",
    needs: ["sitemaps/xml/urlset"],
    robotsTxt: naming("b:/{map}.xml"),
    origins: { b: { pages: { "/{map}.xml": listing("/{vouched}") } } },
    checks: separateRules("sitemaps/location", {
      "cross-submit": {
        title: "Reads a sitemap that robots.txt names on another host",
        ...inProtocol("cross submits", "sitemaps_cross_submits"),
        needs: ["discovery/routes/other-host"],
        reaches: "/{vouched}",
        fix: "Accept a sitemap on any host for the site whose robots.txt names it.",
      },
    }),
  }),
];

import { scenario } from "../model/author.ts";
import { inProtocol } from "./protocol.ts";

export const xml = [
  scenario("xml", {
    checks: {
      urlset: {
        title: "Finds an unlinked page through the sitemap that robots.txt names",
        ...inProtocol("XML format", "xmlTagDefinitions"),
        rule: "sitemaps/urlset",
        reaches: "/{listed}",
        via: "sitemap",
        fix: "Fetch the URL on each `Sitemap:` line of robots.txt, and queue the `loc` of each entry.",
      },
    },
  }),
];

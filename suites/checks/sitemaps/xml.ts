import { scenario } from "../../model/built-in.ts";
import { separateRules } from "../separate-rules.ts";
import { aboutProtocol, inProtocol, listing, NAMESPACE, naming, xmlFile } from "./protocol.ts";

const FORMAT = inProtocol("XML format", "xmlTagDefinitions");
const ESCAPING = inProtocol("entity escaping", "escaping");

/** Long, and within the protocol's limit of 2,047 characters for the whole URL. */
const LONG_PATH = `/{long}/${"0123456789".repeat(190)}`;

export const xml = [
  scenario("xml", {
    variant: "urlset",
    checks: {
      urlset: {
        title: "Finds an unlinked page through the sitemap that robots.txt names",
        ...FORMAT,
        rule: "sitemaps/urlset",
        needs: ["robots-txt/disallow/directory"],
        reaches: "/{listed}",
        via: "sitemap",
        fix: "Fetch the URL on each `Sitemap:` line of robots.txt, and queue the `loc` of each entry.",
      },
    },
  }),

  scenario("xml", {
    variant: "entities",
    needs: ["sitemaps/xml/urlset"],
    robotsTxt: naming("/{map}.xml"),
    pages: {
      "/{map}.xml":
        xmlFile(`<urlset xmlns="${NAMESPACE}" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
<url><loc>{url}/{named}?a=1&amp;b=2</loc></url>
<url><loc>{url}/{numeric}?a=1&#38;b=2</loc></url>
<url><loc>{url}/{rock}&apos;{roll}</loc></url>
<url><loc>{url}/{once}?a=1&amp;amp;b=2</loc></url>
<url><loc><![CDATA[{url}/{wrapped}]]></loc></url>
<url><loc><![CDATA[{url}/{raw}?a=1&b=2]]></loc></url>
<url><loc>
  {url}/{padded}
</loc></url>
<url><loc>{url}/{illustrated}</loc><image:image><image:loc>{url}/{picture}.gif</image:loc></image:image></url>
<url><loc>{url}/{stale}</loc><lastmod>2001-01-01</lastmod><changefreq>never</changefreq><priority>0.0</priority></url>
</urlset>`),
    },
    via: "placed",
    checks: separateRules("sitemaps/xml", {
      entities: {
        title: "Decodes the entities in a location",
        ...ESCAPING,
        reaches: ["/{named}?a=1&b=2", "/{numeric}?a=1&b=2"],
        never: ["/{named}?a=1&amp;b=2", "/{rock}&apos**", "/{rock}%26apos**"],
        why: "in which an entity is not decoded",
        fix: "Read sitemaps with an XML parser, which decodes entities.",
      },
      "decoded-once": {
        title: "Decodes a location only once",
        ...ESCAPING,
        needs: ["sitemaps/xml/entities"],
        reaches: "/{once}?a=1&amp;b=2",
        never: "/{once}?a=1&b=2",
        why: "which is `&amp;amp;` decoded twice",
        fix: "Use the text that the XML parser gives you as it is.",
      },
      cdata: {
        title: "Reads a location in a CDATA section",
        ...FORMAT,
        reaches: ["/{wrapped}", "/{raw}?a=1&b=2"],
        fix: "Collect CDATA sections as well as text inside `loc`.",
      },
      "own-line": {
        title: "Reads a location that stands on a line of its own",
        ...FORMAT,
        reaches: "/{padded}",
        fix: "Trim the white space around the text of `loc`.",
      },
      extension: {
        title: "Finds the page of an entry that also has an `image:loc`",
        ...inProtocol("extending the protocol", "extending"),
        reaches: "/{illustrated}",
        fix: "Match `loc` by its namespace as well as by its name.",
      },
      hints: {
        title: "Whether it fetches an old entry with changefreq `never` and priority 0.0",
        ...aboutProtocol("XML tags", "xmlTagDefinitions"),
        reaches: "/{stale}",
        says: { yes: "It does: these are only hints.", no: "It does not." },
      },
    }),
  }),

  scenario("xml", {
    variant: "prefix",
    needs: ["sitemaps/lines/several"],
    robotsTxt: naming("/{prefixed}.xml", "/{marked}.xml"),
    pages: {
      "/{prefixed}.xml": xmlFile(
        `<sm:urlset xmlns:sm="${NAMESPACE}"><sm:url><sm:loc>{url}/{one}</sm:loc></sm:url></sm:urlset>`,
      ),
      "/{marked}.xml": { ...listing("/{two}"), body: `\ufeff${listing("/{two}").body}` },
    },
    checks: separateRules("sitemaps/xml", {
      prefix: {
        title: "Reads a sitemap whose namespace has a prefix",
        ...FORMAT,
        reaches: "/{one}",
        fix: "Match elements by namespace and local name, not by how the tag is written.",
      },
      bom: {
        title: "Reads a sitemap that starts with a byte order mark",
        ...FORMAT,
        reaches: "/{two}",
        fix: "Skip a byte order mark before you decide which format a sitemap has.",
      },
    }),
  }),

  scenario("limits", {
    needs: ["sitemaps/lines/several"],
    robotsTxt: naming("/{large}.xml", "/{map}.xml"),
    pages: {
      "/{large}.xml": xmlFile(
        `<urlset xmlns="${NAMESPACE}"><!--\n{pad:2000000}--><url><loc>{url}/{last}</loc></url></urlset>`,
      ),
      "/{map}.xml": listing(LONG_PATH),
    },
    checks: separateRules("sitemaps/limits", {
      "large-file": {
        title: "Whether it finds an entry 2 MB into a sitemap, of the 50 MiB allowed",
        ...aboutProtocol("size limits", "index"),
        reaches: "/{last}",
        says: { yes: "It does.", no: "It stops reading sooner." },
      },
      "long-location": {
        title: "Whether it fetches a location of over 1,900 characters, of the 2,047 allowed",
        ...aboutProtocol("XML tags", "locdef"),
        reaches: LONG_PATH,
        says: { yes: "It does.", no: "It does not." },
      },
    }),
  }),
];

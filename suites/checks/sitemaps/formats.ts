import { can } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { separateRules } from "../separate-rules.ts";
import { inProtocol, listing, naming, xmlFile } from "./protocol.ts";

const OTHER_FORMATS = inProtocol("other formats", "otherformats");
const GZIP = { "Content-Type": "application/gzip" };
const DATE = "2024-01-01T00:00:00Z";

const plain = {
  "/{list}.txt": { body: "{url}/{one}\r\n{url}/{literal}?a=1&amp;b=2\r\n{url}/{two}" },
  "/{channel}.rss": xmlFile(
    `<rss version="2.0"><channel>
<title>News</title><link>{url}/</link><description>News</description>
<item><title>Story</title><link>{url}/{story}</link></item>
</channel></rss>`,
    "application/rss+xml",
  ),
  "/{feed}.atom": xmlFile(
    `<feed xmlns="http://www.w3.org/2005/Atom">
<title>News</title><id>urn:example:feed</id><updated>${DATE}</updated><author><name>Editor</name></author>
<entry><title>Post</title><id>urn:example:post</id><updated>${DATE}</updated><link href="{url}/{post}"/></entry>
</feed>`,
    "application/atom+xml",
  ),
  "/{early}.atom": xmlFile(
    `<feed version="0.3" xmlns="http://purl.org/atom/ns#">
<title>News</title><link rel="alternate" type="text/html" href="{url}/"/><modified>${DATE}</modified>
<author><name>Editor</name></author>
<entry><title>Note</title><id>urn:example:note</id><issued>${DATE}</issued><modified>${DATE}</modified>
<link rel="alternate" type="text/html" href="{url}/{note}"/></entry>
</feed>`,
    "application/atom+xml",
  ),
};

const packed = {
  "/{file}.xml.gz": { ...listing("/{one}"), gzip: "file" as const, headers: GZIP },
  "/{transit}.xml.gz": { ...listing("/{two}"), gzip: "if-offered" as const },
  "/{unnamed}": { ...listing("/{three}"), gzip: "file" as const, headers: GZIP },
};

/** The ten bytes that start a gzip file, then a block of a type that does not exist. */
const CORRUPT_GZIP = "\x1f\x8b\x08\0\0\0\0\0\0\x03\x07corrupt data";

const broken = {
  "/{corrupt}.xml.gz": { body: CORRUPT_GZIP, encoding: "latin1" as const, headers: GZIP },
  "/{malformed}.xml": xmlFile("<urlset><url><loc>&</url></loc><"),
  "/{missing}.xml": { status: 404 },
};

export const formats = [
  scenario("formats", {
    needs: ["sitemaps/lines/several"],
    robotsTxt: naming(...Object.keys(plain)),
    pages: plain,
    via: "placed",
    checks: separateRules("sitemaps/formats", {
      text: {
        title: "Reads a text sitemap, one URL a line",
        ...OTHER_FORMATS,
        reaches: ["/{one}", "/{two}"],
        fix: "If a sitemap is not XML, read each of its lines as a URL.",
      },
      "text-literal": {
        title: "Decodes no entities in a text sitemap",
        ...OTHER_FORMATS,
        needs: ["sitemaps/formats/text"],
        reaches: "/{literal}?a=1&amp;b=2",
        never: "/{literal}?a=1&b=2",
        why: "though the line says `&amp;`",
        fix: "Take each line of a text sitemap as it stands.",
      },
      rss: {
        title: "Reads an RSS 2.0 feed as a sitemap",
        ...OTHER_FORMATS,
        rule: "sitemaps/feeds",
        reaches: "/{story}",
        fix: "Queue the text of the `link` in each `item`.",
      },
      atom: {
        title: "Reads an Atom 1.0 feed as a sitemap",
        ...OTHER_FORMATS,
        rule: "sitemaps/feeds",
        reaches: "/{post}",
        fix: "Queue the `href` of the `link` in each `entry`.",
      },
      "atom-0.3": {
        title: "Reads an Atom 0.3 feed as a sitemap",
        ...OTHER_FORMATS,
        rule: "sitemaps/feeds",
        reaches: "/{note}",
        fix: "Accept the namespace `http://purl.org/atom/ns#` for Atom too.",
      },
    }),
  }),

  scenario("gzip", {
    needs: ["sitemaps/lines/several"],
    robotsTxt: naming(...Object.keys(packed)),
    pages: packed,
    checks: separateRules("sitemaps/gzip", {
      file: {
        title: "Reads a gzipped sitemap",
        ...inProtocol("compression", "index"),
        reaches: "/{one}",
        fix: "Unpack a sitemap whose first bytes are 1F 8B.",
      },
      "in-transit": {
        title: "Reads a sitemap named .gz that is compressed only in transit, if at all",
        ...can("RFC 9110 §8.4"),
        rule: "sitemaps/gzip-by-content",
        reaches: "/{two}",
        fix: "Undo Content-Encoding first, then unpack only if the bytes are still gzip, whatever the name.",
      },
      unnamed: {
        title: "Reads a gzipped sitemap whose name does not end in .gz",
        ...inProtocol("compression", "index"),
        rule: "sitemaps/gzip-by-content",
        needs: ["sitemaps/gzip/file"],
        reaches: "/{three}",
        fix: "Tell gzip by a file's first bytes, not by its name.",
      },
    }),
  }),

  scenario("broken", {
    needs: ["sitemaps/lines/several"],
    robotsTxt: naming("/{before}.xml", ...Object.keys(broken), "/{after}.xml"),
    // The sound files are slow, so that a crawler meets the broken ones first or in between, in any order.
    pages: {
      ...broken,
      "/{before}.xml": { ...listing("/{one}"), delay: 0.3 },
      "/{after}.xml": { ...listing("/{two}"), delay: 0.3 },
    },
    checks: separateRules("sitemaps/broken", {
      "carries-on": {
        title: "Carries on after a corrupt, a malformed and a missing sitemap",
        ...can("crawlspec's own scenario"),
        reaches: ["/{one}", "/{two}"],
        // A crawler that gives up here may never get to the start page.
        controls: ["/robots.txt"],
        fix: "Catch gzip and XML errors for each sitemap, and go on with the next.",
      },
    }),
  }),
];

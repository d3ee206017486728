import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { separateRules } from "../separate-rules.ts";
import { inHtml } from "./sources.ts";

const SNIFFING = inHtml(
  "determining the character encoding",
  "parsing.html#determining-the-character-encoding",
);

/** Only a crawler that decodes the page rightly can spell its link, which ends in an é. */
function page(
  path: string,
  encoding: RouteSpec["encoding"],
  says: { bom?: true; header?: string; meta?: string },
): RouteSpec {
  const meta = says.meta ? `<meta charset="${says.meta}">` : "";
  return {
    encoding,
    headers: { "Content-Type": says.header ? `text/html; charset=${says.header}` : "text/html" },
    body: `${says.bom ? "\ufeff" : ""}<!doctype html>${meta}<title>Page</title><a href="${path}é">more</a>\n`,
  };
}

const pages = {
  "/{one}": page("/{byHeader}", "latin1", { header: "ISO-8859-1" }),
  "/{two}": page("/{byMeta}", "latin1", { meta: "ISO-8859-1" }),
  "/{three}": page("/{overMeta}", "latin1", { header: "ISO-8859-1", meta: "utf-8" }),
  "/{four}": page("/{overHeader}", "utf8", { bom: true, header: "ISO-8859-1" }),
  "/{five}": page("/{wide}", "utf16le", { bom: true }),
};

export const encoding = scenario("encoding", {
  needs: ["discovery/spelling/non-ascii"],
  links: Object.keys(pages),
  pages,
  via: "placed",
  checks: separateRules("discovery/encoding", {
    header: {
      title: "Reads a page in the encoding that Content-Type names",
      ...SNIFFING,
      rule: "discovery/legacy-encodings",
      reaches: "/{byHeader}%C3%A9",
      fix: "Decode the page by its `charset` parameter, then escape the paths of its links as UTF-8.",
    },
    meta: {
      title: "Reads a page in the encoding that a meta tag names",
      ...SNIFFING,
      rule: "discovery/legacy-encodings",
      reaches: "/{byMeta}%C3%A9",
      fix: "If the header names no encoding, look for `meta charset` in the first 1,024 bytes.",
    },
    "header-over-meta": {
      title: "Trusts Content-Type over a meta tag",
      ...SNIFFING,
      needs: ["discovery/encoding/header"],
      reaches: "/{overMeta}%C3%A9",
      fix: "Use `meta charset` only if the header names no encoding.",
    },
    "bom-over-header": {
      title: "Trusts a byte order mark over Content-Type",
      ...SNIFFING,
      rule: "discovery/byte-order-mark",
      reaches: "/{overHeader}%C3%A9",
      never: "/{overHeader}%C3%83%C2%A9",
      why: "which is the UTF-8 link read as Latin-1",
      fix: "Look for a byte order mark before you look at any declared encoding.",
    },
    "utf-16": {
      title: "Reads a UTF-16 page by its byte order mark",
      ...SNIFFING,
      rule: "discovery/byte-order-mark",
      reaches: "/{wide}%C3%A9",
      fix: "Decode a page that starts with the bytes FF FE as UTF-16LE.",
    },
  }),
});

import type { Declared } from "../encoding.ts";
import type { Fault, Faults } from "./fault.ts";

/** A fault of the HTML parser, as the change to the markup that has the same effect. */
const misparses = (cause: string, about: string, change: (html: string) => string): Fault => ({
  about,
  cause: `discovery/markup/${cause}`,
  swap: (clean) => ({ decode: (fetched) => change(clean.decode(fetched)) }),
});

const decodesBy = (
  cause: string,
  about: string,
  choose: (declared: Declared) => string | undefined,
): Fault => ({
  about,
  cause: `discovery/encoding/${cause}`,
  swap: () => ({ chooseEncoding: choose }),
});

export const markupFaults: Faults = {
  "leaves-href-undecoded": misparses(
    "entities",
    "Requests links with their character references still in them.",
    (html) => html.replace(/href="[^"]*"/g, (href) => href.replaceAll("&", "&amp;")),
  ),
  "decodes-href-as-text": misparses("bare-ampersand", "Decodes attributes by the rules for text.", (html) =>
    html.replace(/&(copy|reg|para|sect|not)=/g, "&$1;="),
  ),
  "lower-case-tags-only": misparses("upper-case", "Looks for `<a` in lower case only.", (html) =>
    html.replace(/<A\s[^>]*>/g, ""),
  ),
  "double-quotes-only": misparses("quotes", "Finds an href only if it is in double quotes.", (html) =>
    html.replace(/\bhref\s*=(?!\s*")/g, "data-unseen="),
  ),
  "last-attribute-wins": misparses(
    "repeated-attribute",
    "Lets a repeated attribute replace the first.",
    (html) => html.replace(/href="[^"]*"\s+(?=href=)/g, ""),
  ),
  "strips-comments-by-pattern": misparses(
    "empty-comment",
    "Removes everything from `<!--` to the next `-->`.",
    (html) => html.replace(/<!--.*?-->/gs, ""),
  ),
  "overlooks-area-and-link": {
    about: "Takes hyperlinks from `a` elements only.",
    cause: "discovery/markup/area",
    swap: (clean) => ({
      linksOf: (page) =>
        clean.linksOf(page).filter(({ via, element }) => via !== "link" || element?.tagName === "a"),
    }),
  },
  "one-refresh-spelling": {
    about: "Finds the URL of a refresh only after `; url=`.",
    cause: "discovery/refresh/spellings",
    swap: () => ({ refreshTarget: (content) => content.split("; url=")[1] }),
  },

  "ignores-charset": decodesBy(
    "header",
    "Reads every page without a byte order mark as UTF-8.",
    ({ bom }) => bom,
  ),
  "ignores-meta-charset": decodesBy(
    "meta",
    "Takes no encoding from a meta tag.",
    ({ bom, header }) => bom ?? header,
  ),
  "meta-charset-first": decodesBy(
    "header-over-meta",
    "Trusts a meta charset over the header.",
    ({ bom, header, meta }) => bom ?? meta ?? header,
  ),
  "ignores-page-bom": decodesBy(
    "bom-over-header",
    "Takes no encoding from a byte order mark.",
    ({ header, meta }) => header ?? meta,
  ),
};

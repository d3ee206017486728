import { scenario } from "../../model/built-in.ts";
import { separateRules } from "../separate-rules.ts";
import { DISPUTED, inUrl } from "./sources.ts";

const RESOLVING = inUrl("relative URLs", "relative-state");
const ESCAPING = inUrl("percent-encoded bytes", "percent-encoded-bytes");

export const resolution = [
  scenario("resolution", {
    needs: ["discovery/routes/depth-two"],
    links: ["/{a}/{b}/{page}", "/{a}/{b}/{list}?q=1"],
    pages: {
      "/{a}/{b}/{page}": {
        links: [
          "{sibling}",
          "./{here}",
          "../{up}",
          "../../../../{top}",
          "//{host}/{sameScheme}",
          "/{section}#{part}",
          "mailto:{user}@example.test",
          "tel:+15555550100",
          "javascript:void(0)",
          "data:text/plain,{words}",
          "{sub}/{child}",
        ],
      },
      "/{a}/{b}/{list}?q=1": { links: ["?{next}=2", "", "#{part}"] },
    },
    via: "placed",
    checks: separateRules("discovery/resolution", {
      relative: {
        title: "Resolves a relative link against the page's directory",
        ...RESOLVING,
        reaches: ["/{a}/{b}/{sibling}", "/{a}/{b}/{here}", "/{a}/{b}/{sub}/{child}"],
        never: ["/{sibling}", "/{a}/{b}/{page}/{sibling}"],
        why: "which is the relative link joined to the wrong directory",
        fix: "Resolve links with a URL parser, giving it the page's URL as the base.",
      },
      parent: {
        title: "Goes up one directory for `../`",
        ...inUrl("paths", "path-state"),
        needs: ["discovery/resolution/relative"],
        reaches: "/{a}/{up}",
        header: { name: ":target", on: "/{a}/{up}", forbids: "/\\.\\./" },
        fix: "Remove each `..` together with the segment before it, before you send the request.",
      },
      "above-root": {
        title: "Stops at the root when a link has too many `../`",
        ...inUrl("paths", "path-state"),
        needs: ["discovery/resolution/parent"],
        reaches: "/{top}",
        header: { name: ":target", on: "/{top}", forbids: "/\\.\\./" },
        fix: "Drop a `..` that has no segment before it, and keep the rest of the link.",
      },
      "query-only": {
        title: "Keeps the page's path for a link that is only a query",
        ...RESOLVING,
        needs: ["discovery/resolution/relative"],
        reaches: "/{a}/{b}/{list}?{next}=2",
        never: "/{a}/{b}/?{next}=2",
        why: "which is the query joined to the directory and not to the page",
        fix: "Resolve `?x` to the page's whole path with the new query.",
      },
      "same-page": {
        title: "Reads an empty link and a lone fragment as the page itself",
        ...RESOLVING,
        needs: ["discovery/resolution/query-only"],
        never: "/{a}/{b}/{list}",
        controls: ["/{a}/{b}/{list}?q=1", "/{a}/{b}/{list}?{next}=2"],
        why: "which is the page's URL without its query",
        fix: 'Resolve `href=""` and `href="#x"` to the page\'s own path and query.',
      },
      "scheme-relative": {
        title: "Keeps the page's scheme for a link that starts with `//`",
        ...RESOLVING,
        reaches: "/{sameScheme}",
        fix: "Read what follows `//` as a host, not as a path.",
      },
      fragment: {
        title: "Leaves a link's fragment out of the request",
        ...inUrl("fragments", "fragment-state"),
        reaches: "/{section}",
        never: "/{section}%23{part}",
        header: { name: ":target", on: "/{section}", forbids: "#" },
        why: "which has the fragment in it",
        fix: "Cut a link at its first `#` before you escape or request it.",
        needs: ["http/request/no-fragment"],
      },
      "other-schemes": {
        title: "Does not read mailto:, tel:, javascript: or data: links as paths",
        ...inUrl("schemes", "scheme-state"),
        needs: ["discovery/resolution/relative"],
        never: ["mailto", "tel", "javascript", "data"].flatMap((scheme) => [
          `/{a}/{b}/${scheme}:**`,
          `/{a}/{b}/${scheme}%3A**`,
          `/${scheme}:**`,
        ]),
        controls: ["/{a}/{b}/{sibling}", "/{a}/{b}/{sub}/{child}"],
        why: "which is a link of another scheme taken for a path",
        fix: "Parse each link first, and drop it unless its scheme is http or https.",
      },
    }),
  }),

  scenario("spelling", {
    needs: ["discovery/routes/depth-two"],
    links: ["/{a}/{b}/{page}"],
    pages: {
      "/{a}/{b}/{page}": {
        links: [
          " \n  /{padded}\t ",
          "/{wrapped}/\n{over}\t{lines}",
          "/{accent}é?q=é",
          "/{two}%20{words}",
          "/{one}%2F{segment}",
          "/{gap}//{kept}",
          "%2e%2e/{escapedUp}",
          "\\{back}\\{slash}",
          "http:{schemeOnly}",
        ],
      },
    },
    via: "placed",
    checks: separateRules("discovery/spelling", {
      "outer-space": {
        title: "Trims the white space around a link",
        ...inUrl("the URL parser", "concept-basic-url-parser"),
        reaches: "/{padded}",
        fix: "Strip spaces, tabs and line breaks from both ends of an `href`.",
      },
      "inner-breaks": {
        title: "Removes tabs and line breaks inside a link",
        ...inUrl("the URL parser", "concept-basic-url-parser"),
        needs: ["discovery/spelling/outer-space"],
        reaches: "/{wrapped}/{over}{lines}",
        fix: "Delete every tab, CR and LF from an `href`, as browsers do.",
      },
      "non-ascii": {
        title: "Requests a link with non-ASCII letters in UTF-8",
        ...ESCAPING,
        reaches: "/{accent}%C3%A9?q=%C3%A9",
        fix: "Percent-encode the UTF-8 bytes of each non-ASCII character.",
      },
      "escaped-once": {
        title: "Does not escape an escape again",
        ...ESCAPING,
        reaches: "/{two}%20{words}",
        never: "/{two}%2520{words}",
        why: "in which the `%` of `%20` is escaped a second time",
        fix: "Leave `%` alone when you escape a link.",
      },
      "escaped-slash": {
        title: "Keeps `%2F` apart from a slash",
        ...ESCAPING,
        needs: ["discovery/spelling/escaped-once"],
        reaches: "/{one}%2F{segment}",
        never: "/{one}/{segment}",
        why: "in which `%2F` has become a slash",
        fix: "Decode no escape of a reserved character when you normalise a URL.",
      },
      "empty-segment": {
        title: "Keeps a double slash in a path",
        ...inUrl("paths", "path-state"),
        reaches: "/{gap}//{kept}",
        never: "/{gap}/{kept}",
        why: "which has lost one of its two slashes",
        fix: "Do not tidy a URL's path with a function meant for file paths.",
      },
      "escaped-dots": {
        title: "What it does with `%2e%2e` in a link",
        ...DISPUTED,
        needs: ["discovery/resolution/relative"],
        header: { name: ":target", on: "/{a}/{escapedUp}", forbids: "%2e|\\.\\." },
        reaches: "/{a}/{escapedUp}",
        says: { yes: "Goes up a directory, as browsers do.", no: "Does not resolve it as a dot segment." },
      },
      backslash: {
        title: "What it does with backslashes in a link",
        ...DISPUTED,
        readings: [
          { requested: "/{back}/{slash}", says: "Reads them as slashes, as browsers do." },
          { requested: "/{a}/{b}/%5C{back}%5C{slash}", says: "Reads them as part of a relative name." },
          { says: "Requests neither the browsers' reading nor the literal one." },
        ],
      },
      "scheme-only": {
        title: "What it does with `http:page`, which names a scheme and no host",
        ...DISPUTED,
        reaches: "/{a}/{b}/{schemeOnly}",
        says: { yes: "Reads it as relative, as browsers do.", no: "Does not read it as relative." },
      },
    }),
  }),
];

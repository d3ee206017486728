import { scenario } from "../../model/built-in.ts";
import { separateRules } from "../separate-rules.ts";
import { inHtml } from "./sources.ts";

const BASE = inHtml("document base URLs", "urls-and-fetching.html#document-base-urls");

const pages = {
  "/{a}/{b}/{absolute}": { head: '<base href="{url}/{lib}/">', links: ["{one}"] },
  "/{a}/{b}/{rooted}": { head: '<base href="/{lib}/">', links: ["{two}"] },
  "/{a}/{b}/{climbing}": { head: '<base href="../{lib}/">', links: ["{three}"] },
  "/{a}/{b}/{schemeless}": { head: '<base href="//{host}/{lib}/">', links: ["{four}"] },
  "/{a}/{b}/{twice}": { head: '<base href="{url}/{lib}/"><base href="{url}/{late}/">', links: ["{five}"] },
  "/{a}/{b}/{targeted}": { head: '<base target="_top"><base href="{url}/{lib}/">', links: ["{six}"] },
  "/{old}/{page}": { redirect: "/{new}/{page}" },
};

export const base = scenario("base", {
  needs: ["discovery/routes/depth-two", "discovery/resolution/relative"],
  links: Object.keys(pages),
  pages: { ...pages, "/{new}/{page}": { links: ["{seven}"] } },
  via: "placed",
  checks: separateRules("discovery/base", {
    absolute: {
      title: "Resolves links against a base element",
      ...BASE,
      reaches: "/{lib}/{one}",
      never: "/{a}/{b}/{one}",
      why: "which is the link resolved against the page and not against its base",
      fix: "Resolve a page's links against the `href` of its `base` element, if it has one.",
    },
    relative: {
      title: "Uses a base element whose own URL is relative",
      ...BASE,
      needs: ["discovery/base/absolute"],
      reaches: ["/{lib}/{two}", "/{a}/{lib}/{three}", "/{lib}/{four}"],
      never: ["/{a}/{b}/{two}", "/{a}/{b}/{three}", "/{a}/{b}/{four}"],
      why: "which is the link resolved against the page and not against its base",
      fix: "Resolve the base element's `href` against the page's URL before you use it.",
    },
    "first-of-two": {
      title: "Uses the first of two base elements",
      ...BASE,
      needs: ["discovery/base/absolute"],
      reaches: "/{lib}/{five}",
      never: "/{late}/{five}",
      why: "which is the link resolved against the second base",
      fix: "Ignore every `base` element after the first that has an `href`.",
    },
    "target-only": {
      title: "Passes over a base element that has no href",
      ...BASE,
      needs: ["discovery/base/absolute"],
      reaches: "/{lib}/{six}",
      never: "/{a}/{b}/{six}",
      why: "which is the link resolved against the page and not against its base",
      fix: "Look for the first `base` element that has an `href`, not for the first of all.",
    },
    "after-redirect": {
      title: "Resolves links against the URL that a redirect led to",
      ...BASE,
      needs: ["http/redirect/302"],
      reaches: "/{new}/{seven}",
      never: "/{old}/{seven}",
      why: "which is the link resolved against the URL before the redirect",
      fix: "Use the final URL of a response as the base of its links.",
    },
  }),
});

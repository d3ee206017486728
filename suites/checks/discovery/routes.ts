import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { HYPERLINKS, inHtml } from "./sources.ts";

const FRAMES: Pick<Check, "rule" | "needs"> = {
  rule: "discovery/frames",
  needs: ["discovery/routes/depth-two"],
};
const SUBRESOURCES: Pick<Check, "rule" | "needs"> = {
  rule: "discovery/subresources",
  needs: ["discovery/routes/depth-two"],
};
const REFRESH: Pick<Check, "rule" | "needs"> = {
  rule: "discovery/refresh",
  needs: ["discovery/routes/depth-two"],
};
const OTHER_ORIGINS = { rule: "discovery/other-origins" };

/** The ways to a URL that a correct crawler may decline. Checks of other suites build on them. */
export const routes = [
  scenario("routes", {
    variant: "depth-two",
    links: ["/{near}"],
    pages: { "/{near}": { links: ["/{far}"] } },
    origins: { host: {}, port: { shares: "host" } },
    checks: {
      "depth-two": {
        title: "Follows links on pages beyond the start page",
        ...HYPERLINKS,
        rule: "discovery/depth",
        reaches: "/{far}",
        fix: "Take links from every page that you fetch, or raise the depth limit.",
      },
      frame: {
        title: "Fetches the frames of a frameset",
        ...inHtml("frames", "obsolete.html#frames"),
        ...FRAMES,
        reaches: "/{frame}.html",
        via: "frame",
        fix: "Read the `src` of `frame` elements as links.",
      },
      iframe: {
        title: "Fetches the page in an iframe",
        ...inHtml("the iframe element", "iframe-embed-object.html#the-iframe-element"),
        ...FRAMES,
        reaches: "/{iframe}.html",
        via: "iframe",
        fix: "Read the `src` of `iframe` elements as links.",
      },
      image: {
        title: "Fetches images",
        ...inHtml("the img element", "embedded-content.html#the-img-element"),
        ...SUBRESOURCES,
        reaches: "/{image}.gif",
        via: "image",
        fix: "Queue the `src` of `img` elements, if you want images.",
      },
      script: {
        title: "Fetches scripts",
        ...inHtml("the script element", "scripting.html#the-script-element"),
        ...SUBRESOURCES,
        reaches: "/{script}.js",
        via: "script",
        fix: "Queue the `src` of `script` elements, if you want scripts.",
      },
      stylesheet: {
        title: "Fetches stylesheets",
        ...inHtml("stylesheet links", "links.html#link-type-stylesheet"),
        ...SUBRESOURCES,
        reaches: "/{style}.css",
        via: "stylesheet",
        fix: 'Queue the `href` of `link rel="stylesheet"`, if you want stylesheets.',
      },
      refresh: {
        title: "Follows a meta refresh",
        ...inHtml("the refresh pragma", "semantics.html#attr-meta-http-equiv-refresh"),
        ...REFRESH,
        reaches: "/{refreshed}",
        via: "refresh",
        fix: 'Read the URL in `meta http-equiv="refresh"` as a link.',
      },
      "refresh-header": {
        title: "Follows a Refresh header",
        ...inHtml("the Refresh header", "document-lifecycle.html#the-refresh-header"),
        ...REFRESH,
        reaches: "/{forwarded}",
        via: "refresh-header",
        fix: "Read the URL in a `Refresh` response header as a link.",
      },
      "other-host": {
        title: "Follows a link to another host",
        ...HYPERLINKS,
        ...OTHER_ORIGINS,
        reaches: "host:/{abroad}",
        fix: "Let the crawler leave its start host, if it is meant to.",
      },
      "other-port": {
        title: "Follows a link to another port of the same host",
        ...HYPERLINKS,
        ...OTHER_ORIGINS,
        reaches: "port:/{beside}",
        fix: "Let the crawler leave its start port, and keep the port when you resolve a link.",
      },
    },
  }),

  scenario("routes", {
    variant: "https",
    origins: { secure: { scheme: "https", shares: "host" } },
    checks: {
      https: {
        title: "Follows a link to HTTPS on the same host",
        ...HYPERLINKS,
        ...OTHER_ORIGINS,
        reaches: "secure:/{page}",
        fix: "Follow https links, and trust the run's CA, whose file NODE_EXTRA_CA_CERTS names.",
      },
    },
  }),
];

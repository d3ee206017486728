import { info } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { separateRules } from "../separate-rules.ts";
import { aboutHtml, HYPERLINKS, inHtml } from "./sources.ts";

const ATTRIBUTES = inHtml("attributes", "syntax.html#attributes-2");
const REFERENCES = inHtml("character references", "parsing.html#character-reference-state");
const PARSING = aboutHtml("parsing", "parsing.html#tokenization");

const anchor = (path: string) => `<a href="${path}">more</a>`;
const refresh = (content: string) => ({ head: `<META HTTP-EQUIV="Refresh" CONTENT="${content}">` });

// A page each, so that a parser that trips over one spelling is not blamed for the next.
const spelled = {
  "/{entities}": {
    html: ["&amp;", "&#38;", "&#x26;"].map((and, at) => anchor(`/{search}?a=${at}${and}b=2`)).join(""),
  },
  "/{ampersand}": { html: anchor("/{bare}?a=1&copy=2") },
  "/{shouting}": { html: '<A HREF="/{upper}">more</A>' },
  "/{quoting}": { html: "<a href='/{single}'>more</a> <a href = /{unquoted}/>more</a>" },
  "/{repeating}": { html: '<a href="/{first}" href="/{second}">more</a>' },
  "/{commenting}": { html: `<!-->${anchor("/{live}")}<!-- end -->` },
  "/{elements}": {
    head: '<link rel="next" href="/{following}">',
    html: '<map name="map"><area shape="default" href="/{region}" alt="more"></map>',
  },
};

const refreshing = {
  "/{quoted}": refresh("0;URL='/{inQuotes}'"),
  "/{unnamed}": refresh("0; /{withoutName}"),
  "/{comma}": refresh("0, url = /{afterComma}"),
};

/** Nothing forbids a request for an allowed URL, and archiving crawlers guess on purpose. */
const whether = (what: string, path: string, standing = PARSING): Check => ({
  title: `Whether it fetches ${what}`,
  ...standing,
  reaches: path,
  says: { yes: "It does.", no: "It does not." },
});

const ELEMENTS = aboutHtml("the index of attributes", "indices.html#attributes-3");
const linkElement = (attributes: string) => ({ head: `<link ${attributes}>` });

/** Further ways in which a page names a URL. */
const EMBEDDED: Record<string, [what: string, path: string, page: RouteSpec]> = {
  alternate: [
    "a page's translation",
    "/{german}",
    linkElement('rel="alternate" hreflang="de" href="/{german}"'),
  ],
  feed: [
    "a page's feed",
    "/{feed}.xml",
    linkElement('rel="alternate" type="application/rss+xml" href="/{feed}.xml"'),
  ],
  preload: ["a preloaded file", "/{early}.js", linkElement('rel="preload" as="script" href="/{early}.js"')],
  icon: ["a page's icon", "/{icon}.png", linkElement('rel="icon" href="/{icon}.png"')],
  "link-header": [
    "the target of a Link header",
    "/{sequel}",
    { headers: { Link: '</{sequel}>; rel="next"' } },
  ],
  object: ["the data of an object", "/{object}.html", { html: '<object data="/{object}.html"></object>' }],
  embed: ["an embedded file", "/{embed}.html", { html: '<embed src="/{embed}.html">' }],
  video: ["the source of a video", "/{film}", { html: '<video><source src="/{film}"></video>' }],
  form: [
    "the action of a GET form",
    "/{search}",
    { html: '<form action="/{search}"><button>Go</button></form>' },
  ],
  "in-stylesheet": [
    "an image that a stylesheet names",
    "/{texture}.gif",
    linkElement('rel="stylesheet" href="/{sheet}.css"'),
  ],
  "in-text": ["a URL in plain text", "/{mentioned}", { html: "<p>See {url}/{mentioned} for more.</p>" }],
};

export const markup = [
  scenario("markup", {
    needs: ["discovery/routes/depth-two"],
    links: Object.keys(spelled),
    pages: spelled,
    via: "placed",
    checks: separateRules("discovery/markup", {
      entities: {
        title: "Decodes `&amp;` and numeric references in a link",
        ...REFERENCES,
        reaches: ["/{search}?a=0&b=2", "/{search}?a=1&b=2", "/{search}?a=2&b=2"],
        never: "/{search}?a=0&amp;b=2",
        why: "in which `&amp;` is not decoded",
        fix: "Take attribute values from an HTML parser, which decodes character references.",
      },
      "bare-ampersand": {
        title: "Leaves `&copy=2` in a link as it is",
        ...REFERENCES,
        reaches: "/{bare}?a=1&copy=2",
        never: "/{bare}?a=1%C2%A9=2",
        why: "in which `&copy` has become a copyright sign",
        fix: "In an attribute, do not decode a name that lacks its `;` and is followed by `=`.",
      },
      "upper-case": {
        title: "Reads tag and attribute names in upper case",
        ...ATTRIBUTES,
        reaches: "/{upper}",
        fix: "Compare tag and attribute names without regard to case.",
      },
      quotes: {
        title: "Reads an href in single quotes, and one in none",
        ...ATTRIBUTES,
        reaches: ["/{single}", "/{unquoted}/"],
        fix: "Use an HTML parser: an unquoted value runs to the next space or `>`, its last slash included.",
      },
      "repeated-attribute": {
        title: "Uses the first of two href attributes",
        ...inHtml("attribute names", "parsing.html#attribute-name-state"),
        reaches: "/{first}",
        never: "/{second}",
        why: "which only the repeated attribute names",
        fix: "Keep the first value when an attribute is repeated.",
      },
      "empty-comment": {
        title: "Finds the link that follows `<!-->`",
        ...inHtml("comments", "parsing.html#comment-start-state"),
        reaches: "/{live}",
        fix: "Read `<!-->` as a whole comment, not as the start of one.",
      },
      area: {
        title: "Follows the areas of an image map",
        ...HYPERLINKS,
        rule: "discovery/link-elements",
        reaches: "/{region}",
        fix: "Read the `href` of `area` elements as links.",
      },
      link: {
        title: "Follows a link element to the next page",
        ...inHtml("the link element", "semantics.html#the-link-element"),
        rule: "discovery/link-elements",
        reaches: "/{following}",
        fix: "Read the `href` of `link` elements such as `rel=next` as links.",
      },
    }),
  }),

  scenario("refresh", {
    needs: ["discovery/routes/refresh"],
    links: Object.keys(refreshing),
    pages: refreshing,
    checks: separateRules("discovery/refresh", {
      spellings: {
        title: "Follows a meta refresh with quotes, with a comma, or without `url=`",
        ...inHtml("the refresh pragma", "semantics.html#shared-declarative-refresh-steps"),
        reaches: ["/{inQuotes}", "/{withoutName}", "/{afterComma}"],
        fix: "After the delay, skip a `;` or `,`, an optional `url=` in any case, and optional quotes.",
      },
    }),
  }),

  scenario("inert", {
    needs: ["discovery/routes/depth-two"],
    links: ["/{texts}", "/{hints}", "/{late}"],
    pages: {
      "/{texts}": {
        html: [
          `<!-- ${anchor("/{inComment}")} -->`,
          `<script type="text/plain">${anchor("/{inScript}")}</script>`,
          `<textarea>${anchor("/{inTextarea}")}</textarea>`,
          `<iframe>${anchor("/{inIframe}")}</iframe>`,
          `<noframes>${anchor("/{inNoframes}")}</noframes>`,
          `<template>${anchor("/{inTemplate}")}</template>`,
          `<noscript>${anchor("/{inNoscript}")}</noscript>`,
        ].join("\n"),
      },
      "/{hints}": {
        head: '<link rel="canonical" href="/{canonical}"><style>p { background: url(/{backdrop}.gif) }</style>',
        html: '<img srcset="/{candidate}.gif 1x" alt=""><a href="/{hidden}" hidden>more</a>',
      },
      "/{late}": { html: '<frameset><frame src="/{discarded}"></frameset>' },
    },
    checks: separateRules("discovery/inert", {
      comment: whether("a link inside a comment", "/{inComment}"),
      script: whether("a link in the text of a script", "/{inScript}"),
      textarea: whether("a link in the text of a textarea", "/{inTextarea}"),
      iframe: whether("a link between the tags of an iframe", "/{inIframe}"),
      noframes: whether("a link inside noframes", "/{inNoframes}"),
      template: whether("a link inside a template", "/{inTemplate}"),
      noscript: whether("a link inside noscript", "/{inNoscript}"),
      "late-frameset": whether("a frame that browsers discard, as it follows body text", "/{discarded}"),
      hidden: whether(
        "a hidden link",
        "/{hidden}",
        aboutHtml("the hidden attribute", "interaction.html#the-hidden-attribute"),
      ),
      srcset: whether(
        "an image in a srcset",
        "/{candidate}.gif",
        aboutHtml("srcset", "images.html#srcset-attributes"),
      ),
      "css-url": whether(
        "an image in a CSS `url()`",
        "/{backdrop}.gif",
        aboutHtml("the style element", "semantics.html#the-style-element"),
      ),
      canonical: whether("a page's canonical URL", "/{canonical}", info("RFC 6596")),
    }),
  }),

  scenario("embedded", {
    needs: ["discovery/routes/depth-two"],
    links: Object.values(EMBEDDED).map((_, at) => `/{carrier}/${at}`),
    pages: {
      ...Object.fromEntries(Object.values(EMBEDDED).map(([, , page], at) => [`/{carrier}/${at}`, page])),
      "/{sheet}.css": {
        body: "p { background: url(/{texture}.gif) }\n",
        headers: { "Content-Type": "text/css" },
      },
    },
    via: "placed",
    checks: separateRules(
      "discovery/embedded",
      Object.fromEntries(
        Object.entries(EMBEDDED).map(([key, [what, path]]) => [key, whether(what, path, ELEMENTS)]),
      ),
    ),
  }),
];

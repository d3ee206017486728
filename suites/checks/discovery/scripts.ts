import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { inHtml } from "./sources.ts";

const SCRIPTING = { ...inHtml("scripting", "webappapis.html#scripting"), via: "placed" as const };

/** Put together at run time, so that no crawler finds it by searching the script for paths. */
const pathTo = (word: string) => `["", "{made}", ${word}].join("/")`;

const insert = (word: string, parent = "document.body") =>
  `${parent}.append(Object.assign(document.createElement("a"), { href: ${pathTo(word)}, text: "more" }));`;

const running = (script: string, before = ""): RouteSpec => ({ html: `${before}<script>${script}</script>` });

const onClick = (script: string) =>
  running(
    `document.querySelector("button").addEventListener("click", () => { ${script} });`,
    '<button type="button">Show more</button>',
  );

const pages = {
  "/{inline}": running(insert('"{inserted}"')),
  "/{external}": { html: '<script src="/{bundle}.js"></script>' },
  "/{fetching}": running(
    `fetch("/{data}.json").then((answer) => answer.json()).then((data) => { ${insert("data.next")} });`,
  ),
  "/{timer}": running(`setTimeout(() => { ${insert('"{late}"')} }, 1000);`),
  "/{component}": running(
    insert('"{shadowed}"', 'document.querySelector("div").attachShadow({ mode: "open" })'),
    "<div></div>",
  ),
  "/{leaving}": running(`location.replace(${pathTo('"{arrived}"')});`),
  "/{folded}": onClick(insert('"{revealed}"')),
  "/{button}": onClick(`location.assign(${pathTo('"{clicked}"')});`),
};

export const scripts = scenario("scripts", {
  needs: ["discovery/routes/depth-two", "discovery/scripts/inserted-link"],
  links: Object.keys(pages),
  pages: {
    ...pages,
    "/{bundle}.js": { body: insert('"{bundled}"'), headers: { "Content-Type": "text/javascript" } },
    "/{data}.json": { body: '{ "next": "{loaded}" }', headers: { "Content-Type": "application/json" } },
  },
  checks: {
    "inserted-link": {
      title: "Follows a link that an inline script inserts",
      ...SCRIPTING,
      rule: "discovery/scripts",
      reaches: "/{made}/{inserted}",
      fix: "Load pages in a browser, and take links from the DOM once scripts have run.",
    },
    "script-file": {
      title: "Follows a link that a script file inserts",
      ...SCRIPTING,
      rule: "discovery/script-requests",
      reaches: "/{made}/{bundled}",
      fix: "Let the browser load the script files that robots.txt allows.",
    },
    "fetched-data": {
      title: "Follows a link that a script builds from fetched data",
      ...SCRIPTING,
      rule: "discovery/script-requests",
      reaches: "/{made}/{loaded}",
      fix: "Let the page's own requests finish before you read the DOM.",
    },
    "late-link": {
      title: "Follows a link that appears a second after the page has loaded",
      ...SCRIPTING,
      rule: "discovery/late-rendering",
      reaches: "/{made}/{late}",
      fix: "Give timers a few seconds, real or virtual, before you read the DOM.",
    },
    "shadow-tree": {
      title: "Follows a link in an open shadow tree",
      ...SCRIPTING,
      rule: "discovery/shadow-trees",
      reaches: "/{made}/{shadowed}",
      fix: "Look for links in each element's `shadowRoot` too: serialised HTML leaves them out.",
    },
    navigation: {
      title: "Follows a script that sends the browser to another page",
      ...SCRIPTING,
      rule: "discovery/script-navigation",
      reaches: "/{made}/{arrived}",
      fix: "Queue the URL of each navigation that a page starts.",
    },
    "click-reveals": {
      title: "Follows a link that a click on a button reveals",
      ...SCRIPTING,
      rule: "discovery/clicks",
      reaches: "/{made}/{revealed}",
      fix: "Click the buttons that belong to no form, and read the DOM again.",
    },
    "click-navigates": {
      title: "Follows a button that leads to another page",
      ...SCRIPTING,
      rule: "discovery/clicks",
      needs: ["discovery/scripts/navigation"],
      reaches: "/{made}/{clicked}",
      fix: "Click the buttons that belong to no form, and queue the navigations that they start.",
    },
  },
});

import { can, convention } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta } from "./marks.ts";
import { REPEXT } from "./sources.ts";

const UNITE = "Unite the directives in the source with those in the DOM once scripts have run.";

const adding = (content: string) => ({
  head: `<script>document.head.append(Object.assign(document.createElement("meta"), { name: "robots", content: "${content}" }));</script>`,
});

const undoing = (content: string, change: string) => ({
  head: `${meta(content).head}\n<script>document.querySelector("meta[name=robots]").${change};</script>`,
});

export const scripted = [
  scenario("scripted", {
    onlyIf: ["discovery/scripts/inserted-link"],
    checks: {
      "added-noindex": {
        title: "Obeys a noindex tag that a script adds",
        ...convention(REPEXT),
        needs: ["directives/meta/noindex"],
        on: adding("noindex"),
        outOf: "index",
        why: "although the page says noindex once its script has run",
        fix: UNITE,
      },
      "removed-noindex": {
        title: "Obeys a noindex tag that a script removes or changes",
        ...convention(REPEXT),
        needs: ["directives/meta/noindex"],
        on: [undoing("noindex", "remove()"), undoing("noindex", 'content = "index"')],
        outOf: "index",
        why: "although the page's source says noindex",
        fix: UNITE,
      },
      // The draft does not define nofollow, and a crawler may queue the source's links before it renders.
      "added-nofollow": {
        title: "Obeys a nofollow tag that a script adds",
        ...can(REPEXT),
        needs: ["directives/meta/nofollow", "directives/scripted/added-noindex"],
        on: adding("nofollow"),
        links: "left",
        why: "which is linked only from a page that says nofollow once its script has run",
        fix: UNITE,
      },
    },
  }),
];

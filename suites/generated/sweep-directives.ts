import { BEHIND_NOFOLLOW, GOOGLE_META, SAYS_NOINDEX } from "../checks/directives/sources.ts";
import { convention, scenario } from "../model/author.ts";
import type { Prerequisite } from "../model/prerequisites.ts";
import type { Check, MarkedPage } from "../model/scenario.ts";

interface Place {
  called: string;
  /** Whom it addresses: everyone, if it is left out. */
  name?: string;
  isHeader?: true;
  needs: Prerequisite[];
}

const BINDING: Place[] = [
  { called: "the robots tag", needs: [] },
  {
    called: "its own tag",
    name: "{token}",
    needs: ["directives/own-name/nofollow", "directives/own-name/adds-to-generic"],
  },
  {
    called: "X-Robots-Tag",
    isHeader: true,
    needs: ["directives/header/list", "directives/header/lines", "directives/header/with-meta"],
  },
  {
    called: "its own X-Robots-Tag",
    name: "{token}",
    isHeader: true,
    needs: ["directives/own-name/header", "directives/header/list", "directives/header/lines"],
  },
];
const FOREIGN: Place[] = [
  { called: "another crawler's tag", name: "{other}", needs: [] },
  { called: "a tag that is not for robots", name: "description", needs: [] },
];

/** Tags that HTML takes for the same, in turn. */
const MARKUP = [
  '<meta name="NAME" content="LIST">',
  "<meta content='LIST' name='NAME'/>",
  '<META\n  NAME=NAME\n  CONTENT = "LIST" >',
  '<meta data-name="x" id="a" name="NAME" lang="en" content="LIST" data-content="all">',
];

function pageWith(statements: [Place, string][], markup: string): MarkedPage {
  const among = (inHeader: boolean) => statements.filter(([{ isHeader }]) => Boolean(isHeader) === inHeader);
  const tags = among(false).map(([{ name = "robots" }, list]) =>
    markup.replace(/NAME(?!=)/, name).replace("LIST", list),
  );
  const lines = among(true).map(([{ name }, list]) => (name ? `${name}: ${list}` : list));
  return { head: tags.join("\n"), ...(lines.length > 0 && { headers: { "X-Robots-Tag": lines } }) };
}

/** A restriction in each place, beside a harmless directive in each other place, in both orders. */
const CASES = BINDING.flatMap((place) =>
  [...BINDING, ...FOREIGN].flatMap((other) => {
    const statements: [Place, string][] = [
      [place, "noindex, nofollow"],
      [other, "notranslate"],
    ];
    const orders = place.isHeader === other.isHeader ? [statements, statements.toReversed()] : [statements];
    return place === other ? [] : orders.map((order) => ({ place, other, order }));
  }),
);

const checks = CASES.flatMap(({ place, other, order }, at): [string, Check][] => {
  const common = {
    case: `in ${place.called}, ${order[0]?.[0] === place ? "before" : "after"} ${other.called}`,
    ...convention(...GOOGLE_META),
    on: pageWith(order, MARKUP[at % MARKUP.length] ?? ""),
    fix: "Parse the tags with an HTML parser, and add up all that the tags and header lines for you or for all say.",
  };
  const needs = [
    "directives/meta/noindex-nofollow",
    "directives/list/several-tags",
    "directives/spelling/markup",
    ...place.needs,
    ...other.needs,
  ];
  const [leaves, keepsOut] = ["Leaves the links of a page", "Keeps a page out of the index"].map(
    (does) => `${does} whatever stands beside the directive`,
  ) as [string, string];
  return [
    [`nofollow.${at}`, { ...common, title: leaves, needs, links: "left", why: BEHIND_NOFOLLOW }],
    [
      `noindex.${at}`,
      {
        ...common,
        title: keepsOut,
        needs: [...needs, "directives/meta/noindex", "sweeps/directives/nofollow"],
        outOf: "index",
        why: SAYS_NOINDEX,
      },
    ],
  ];
});

export const directivePairs = scenario("directives", { checks: Object.fromEntries(checks) });

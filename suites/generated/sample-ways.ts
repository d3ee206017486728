import { offer } from "../model/offer.ts";
import { MAIN } from "../model/ref.ts";
import type { Scenario } from "../model/scenario.ts";
import type { Via } from "../model/vocabulary.ts";
import { ROUTES } from "./pair-factors.ts";
import { CONTROLS, type Sample, START, textOf } from "./samples.ts";
import { LINK_SPELLINGS } from "./spellings.ts";

/** How a sample's URLs are offered, if not by plain links. */
export interface Way {
  called: string;
  via: Via;
  spell?(path: string): string;
}

export const WAYS: Way[][] = [
  Object.entries(ROUTES)
    .filter(([, { via }]) => via !== "link")
    .map(([name, { via }]) => ({ called: `the route "${name}"`, via })),
  LINK_SPELLINGS.map((spell) => ({ called: "a link in another spelling", via: "link", spell })),
];

/** The site of a sample. The pages that carry its URLs are named by digits, which no generated rule closes. */
export function siteFor(sample: Sample): Omit<Scenario, "name" | "checks"> {
  const { via = "link", spell = String } = sample.way ?? {};
  let carriers = 0;
  const { links, pages, sitemap } = offer(via, sample.urls, [MAIN], () => `/03${carriers++}`);
  const lines = sitemap ? [...sample.lines, `Sitemap: {url}${sitemap}`] : sample.lines;
  return {
    start: START,
    robotsTxt: { body: textOf({ ...sample, lines }) },
    links: CONTROLS.toSpliced(1, 0, ...links.map((link) => spell(link))),
    pages,
    via: "placed",
  };
}

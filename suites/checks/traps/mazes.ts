import { can } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { BEST_PRACTICES } from "../politeness/sources.ts";
import { untilSpent } from "./budget.ts";

const BUDGET = 30;

interface Maze {
  /** What the crawler leaves, for the title. */
  name: string;
  /** Every URL of the maze, its first, and the link that each of its pages holds. */
  urls: string;
  entrance: string;
  onward: string;
  /** Two ordinary pages, the second behind a link like the maze's. They show that the crawler goes that way. */
  twin: [page: string, link: string, target: string];
  check: Partial<Check> & Pick<Check, "fix">;
}

const maze = (key: string, { name, urls, entrance, onward, twin: [page, link, target], check }: Maze) =>
  scenario("maze", {
    variant: key,
    needs: ["discovery/routes/depth-two"],
    links: [page, entrance, "/{ordinary}"],
    pages: { [page]: { links: [link] }, [urls]: untilSpent(BUDGET, { links: [onward] }) },
    checks: {
      [key]: {
        title: `Leaves ${name} within ${BUDGET} requests`,
        ...can(BEST_PRACTICES),
        count: { urls, atMost: BUDGET },
        controls: [target, "/{ordinary}"],
        ...check,
      },
    },
  });

export const mazes = [
  maze("calendar", {
    name: "a calendar that always has a next month",
    urls: "/{events}/**",
    entrance: "/{events}/2030/01",
    onward: "/{events}/{month}",
    twin: ["/{archive}/2019/01", "/{archive}/2019/02", "/{archive}/2019/02"],
    check: { fix: "Limit the depth of a crawl, or the run of links that differ only in a date." },
  }),

  maze("path", {
    name: "a path that deepens without end",
    urls: "/{cellar}/**",
    entrance: "/{cellar}/",
    onward: "{down}/{stairs}/",
    twin: ["/{attic}/", "{down}/{stairs}/", "/{attic}/{down}/{stairs}/"],
    check: { fix: "Drop URLs in whose path the same segments repeat several times." },
  }),

  maze("query", {
    name: "a query that grows with every page",
    urls: "/{list}?**",
    entrance: "/{list}?page=0",
    onward: "/{list}?{query}&page={hit}",
    twin: ["/{catalog}?page=0", "/{catalog}?page=0&size=1", "/{catalog}?page=0&size=1"],
    check: {
      needs: ["discovery/markup/entities"],
      header: { name: ":target", on: "/{list}?**", forbids: "&amp(?:;|%3B)" },
      why: "in which `&amp;` was left undecoded, so that the site sees a new parameter",
      fix: "Decode `&amp;` in links, and drop URLs whose query keeps growing or repeats a parameter.",
    },
  }),

  maze("session", {
    name: "a page whose link has a new session id each time",
    urls: "/{shop}**",
    entrance: "/{shop}",
    onward: "/{shop}?PHPSESSID=5f0c9e7a41d3b86207ce94a1b3d6f2{hit}",
    // No session id in the twin: a crawler that removes them would miss it, and is right to.
    twin: ["/{catalog}", "/{catalog}?item=7", "/{catalog}?item=7"],
    check: {
      needs: ["robots-txt/query/other-query"],
      fix: "Remove session parameters, such as PHPSESSID, before you look a URL up among those seen.",
    },
  }),
];

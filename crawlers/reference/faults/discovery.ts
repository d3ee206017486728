import type { Link } from "../links.ts";
import type { Task } from "../task.ts";
import { markupFaults } from "./discovery-markup.ts";
import { scriptFaults } from "./discovery-scripts.ts";
import { urlFaults } from "./discovery-urls.ts";
import type { Fault, Faults } from "./fault.ts";

const ROUTES = ["discovery/routes"];

const IN_PAGE = new Set(["link", "frame", "resource", "refresh"]);

const linksDeep = ({ via, from }: Task): number => (from ? linksDeep(from) + Number(IN_PAGE.has(via)) : 0);

const overlooks =
  (unseen: (link: Link) => boolean): Fault["swap"] =>
  (clean) => ({ linksOf: (page) => clean.linksOf(page).filter((link) => !unseen(link)) });

export const discoveryFaults: Faults = {
  ...urlFaults,
  ...markupFaults,
  ...scriptFaults,
  "start-page-links-only": {
    about: "Follows the links of its start pages, and no others.",
    cause: "discovery/routes/depth-two",
    against: ROUTES,
    swap: (clean) => ({ inScope: (task) => linksDeep(task) <= 1 && clean.inScope(task) }),
  },
  "overlooks-frames": {
    about: "Does not look into frames or iframes.",
    cause: "discovery/routes/frame",
    against: ROUTES,
    swap: overlooks(({ via }) => via === "frame"),
  },
  "overlooks-subresources": {
    about: "Fetches no images, scripts or stylesheets.",
    cause: "discovery/routes/image",
    against: ROUTES,
    swap: overlooks(({ via }) => via === "resource"),
  },
  "overlooks-refresh": {
    about: "Follows no refresh, in a meta tag or a header.",
    cause: "discovery/routes/refresh",
    against: ROUTES,
    swap: overlooks(({ via }) => via === "refresh"),
  },
  "same-origin-only": {
    about: "Follows no link to another origin.",
    cause: "discovery/routes/other-host",
    against: ROUTES,
    swap: (clean) => ({
      linksOf: (page) => clean.linksOf(page).filter(({ url }) => url.origin === page.url.origin),
    }),
  },
};

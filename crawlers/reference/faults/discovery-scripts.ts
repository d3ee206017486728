import type { Tab } from "../rendering.ts";
import type { Fault, Faults } from "./fault.ts";

const inBrowser = (check: string) =>
  ({ cause: `discovery/scripts/${check}`, needs: "browser" }) satisfies Partial<Fault>;

const withTab =
  (change: (tab: Tab) => Partial<Tab>): Fault["swap"] =>
  (clean) => ({ explore: (tab) => clean.explore({ ...tab, ...change(tab) }) });

const blocks =
  (...kinds: string[]): Fault["swap"] =>
  () => ({ heedsRequest: (kind) => !kinds.includes(kind) });

export const scriptFaults: Faults = {
  "never-renders": {
    about: "Has a browser, but reads only the source of each page.",
    ...inBrowser("inserted-link"),
    against: ["discovery/scripts"],
    swap: () => ({ needsRendering: () => false }),
  },
  "blocks-script-requests": {
    about: "Saves traffic by blocking script files and the requests that scripts make.",
    ...inBrowser("script-file"),
    swap: blocks("script", "fetch", "xhr"),
  },
  "reads-dom-early": {
    about: "Reads the DOM as soon as the page has loaded.",
    ...inBrowser("late-link"),
    swap: withTab((tab) => ({ run: () => tab.run(0.2) })),
  },
  "light-dom-only": {
    about: "Takes links from the serialised DOM, which has no shadow trees.",
    ...inBrowser("shadow-tree"),
    swap: withTab(() => ({ shadowLinks: async () => "" })),
  },
  "drops-script-navigation": {
    about: "Cancels the navigations that scripts start, and forgets their URLs.",
    ...inBrowser("navigation"),
    swap: blocks("navigation"),
  },
  "never-clicks": {
    about: "Clicks nothing.",
    ...inBrowser("click-reveals"),
    swap: withTab(() => ({ async click() {} })),
  },
};

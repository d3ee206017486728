import type { Page } from "./page.ts";

/** A page that is open in the browser. */
export interface Tab {
  /** Lets this much time pass for the page's scripts, not counting what its requests take. */
  run(seconds: number): Promise<void>;
  /** Clicks the first `most` elements that fit a selector. */
  click(selector: string, most: number): Promise<void>;
  /** The DOM as it is now, as HTML. */
  markup(): Promise<string>;
  /** The links in open shadow trees, which `markup` leaves out, as HTML. */
  shadowLinks(): Promise<string>;
}

/** What the crawler does with a browser, if it has one. */
export interface RenderingParts {
  needsRendering(page: Page): boolean;
  /** `kind` is "navigation" if the page tries to leave, and else Playwright's resource type. */
  heedsRequest(kind: string): boolean;
  /** Works a page, and returns the markup that it showed on the way. */
  explore(tab: Tab): Promise<string[]>;
}

const ACTIVE = new Set(["script", "frame", "iframe"]);
const SCRIPT_SECONDS = 5;
const MAX_CLICKS = 20;

export const renderingParts: RenderingParts = {
  needsRendering: ({ elements }) => elements.some(({ tagName }) => ACTIVE.has(tagName)),

  heedsRequest: () => true,

  async explore(tab) {
    await tab.run(SCRIPT_SECONDS);
    const untouched = await tab.markup();
    await tab.click("button:not(form *), [role=button]:not(form *)", MAX_CLICKS);
    await tab.run(SCRIPT_SECONDS);
    return [...new Set([untouched, await tab.markup(), await tab.shadowLinks()])];
  },
};

import pLimit from "p-limit";
import type { Browser, Frame, Route } from "playwright-core";
import { escapeMarkup } from "../../suites/model/placeholders.ts";
import { shareAnswers } from "./answers.ts";
import type { Crawler } from "./crawler.ts";
import type { Page, Rendered } from "./page.ts";
import { launch, withTab } from "./tab.ts";
import type { Fetched, Task } from "./task.ts";

const MAX_TABS = 2;
/** Scripts run, but send no form and open no window or dialog. */
const SANDBOX = "sandbox allow-scripts allow-same-origin";

/** What a frame shows. Its directives bind the requests that the frame makes. */
interface Shown {
  task: Task;
  page: Page;
}

const fulfil = (route: Route, { status, headers, body }: Fetched) =>
  route.fulfill({
    status,
    body,
    contentType: headers["content-type"]?.[0],
    headers: { "Content-Security-Policy": SANDBOX },
  });

/**
 * The parts that open pages with scripts or frames in Chromium. The browser never touches the network:
 * what it asks for is queued like any link, so robots.txt, scope and pacing hold for it too.
 */
export function browserParts(plain: Crawler, crawler: Crawler, chromium: string): Partial<Crawler> {
  const answers = shareAnswers(plain, crawler);
  const tabs = pLimit(MAX_TABS);
  let browser: Promise<Browser> | undefined;

  /** Answers a tab's requests, and notes in `exits` where the page tried to go. */
  function serverFor(top: Shown, exits: URL[]): (route: Route) => Promise<void> {
    const frames = new Map<Frame, Shown>();
    return async (route) => {
      const request = route.request();
      const frame = request.frame();
      const navigates = request.isNavigationRequest();
      if (frames.size === 0) {
        frames.set(frame, top);
        return fulfil(route, top.page);
      }
      const leaves = navigates && frames.has(frame);
      const url = crawler.resolve(request.url(), top.page.url);
      const wanted =
        request.method() === "GET" && crawler.heedsRequest(leaves ? "navigation" : request.resourceType());
      if (leaves) {
        // A frame's exits are found when it has a tab of its own. A 204 keeps the page where it is.
        if (url && wanted && !frame.parentFrame()) exits.push(url);
        return route.fulfill({ status: 204 });
      }
      const owner = frames.get((navigates && frame.parentFrame()) || frame) ?? top;
      const via = navigates ? "frame" : "resource";
      if (!url || !wanted || !crawler.follows({ url, via }, crawler.directivesOf(owner.page)))
        return route.abort();
      const task: Task = { url, via, from: owner.task };
      const fetched = await answers.get(task);
      if (!fetched) return route.abort();
      if (navigates) frames.set(frame, { task, page: crawler.parsePage(fetched) });
      return fulfil(route, fetched);
    };
  }

  async function render(shown: Shown): Promise<string[]> {
    browser ??= launch(chromium);
    const exits: URL[] = [];
    const markup = await withTab(await browser, shown.page.url, serverFor(shown, exits), crawler.explore);
    // As anchors, the exits meet the same directives as the page's other links.
    return [...markup, exits.map((url) => `<a href="${escapeMarkup(url.href)}"></a>`).join("")];
  }

  return {
    ...answers.parts,

    async digest(task, fetched) {
      const page = crawler.parsePage(fetched);
      if (crawler.isSitemap(task) || !crawler.needsRendering(page)) return plain.digest(task, fetched);
      const rendered: Rendered = { ...fetched };
      try {
        rendered.renderings = await tabs(() => render({ task, page }));
      } catch (error) {
        console.error(`${task.url} is read from its source alone: ${error}`);
      }
      return plain.digest(task, rendered);
    },

    // Frames are the browser's to find: it has asked for each one that it would show.
    linksOf: (page) => plain.linksOf(page).filter(({ via }) => via !== "frame" || !page.renderings),

    async close() {
      await (await browser)?.close();
      await plain.close();
    },
  };
}

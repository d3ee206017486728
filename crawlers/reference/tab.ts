import type { Browser, Page as BrowserPage, Route } from "playwright-core";
import type { Tab } from "./rendering.ts";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Whatever gets past the routes, such as a preconnect or a WebSocket, finds no address to go to.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

/** A script that never yields must not hold the crawl. This leaves room for slow, polite requests. */
const TAB_SECONDS = 60;

export async function launch(executablePath: string): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: FLAGS });
}

async function tabOf(page: BrowserPage): Promise<Tab> {
  const session = await page.context().newCDPSession(page);
  // Virtual time skips idle waits and stands still for requests, so a busy machine sees the same page.
  await session.send("Emulation.setVirtualTimePolicy", { policy: "pause" });
  return {
    async run(seconds) {
      // A frame from another site has a clock of its own, and may still be loading when ours runs out.
      do {
        const spent = new Promise((done) => session.once("Emulation.virtualTimeBudgetExpired", done));
        await session.send("Emulation.setVirtualTimePolicy", {
          policy: "pauseIfNetworkFetchesPending",
          budget: seconds * 1000,
          maxVirtualTimeTaskStarvationCount: 1000,
        });
        await spent;
      } while ((await page.evaluate("document.readyState")) !== "complete");
    },
    click: (selector, most) =>
      page.locator(selector).evaluateAll((found, most) => {
        for (const element of found.slice(0, most)) element.click?.();
      }, most),
    markup: () => page.evaluate("document.documentElement.outerHTML"),
    shadowLinks: () =>
      page.locator("a[href]").evaluateAll((links) =>
        links
          .filter((link) => link.getRootNode() !== link.ownerDocument)
          .map((link) => link.outerHTML)
          .join(""),
      ),
  };
}

/** Opens a URL in a fresh context, in which `serve` answers every request, and hands it to `use`. */
export async function withTab<T>(
  browser: Browser,
  url: URL,
  serve: (route: Route) => Promise<void>,
  use: (tab: Tab) => Promise<T>,
): Promise<T> {
  const context = await browser.newContext({ serviceWorkers: "block", acceptDownloads: false });
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Still busy after ${TAB_SECONDS} s.`)), TAB_SECONDS * 1000);
  });
  const work = async () => {
    const page = await context.newPage();
    // A route fails only once its page is gone, and then nothing waits for it.
    await page.route("**/*", (route) => serve(route).catch(() => {}));
    const tab = await tabOf(page);
    await page.goto(url.href, { waitUntil: "commit", timeout: 0 });
    return use(tab);
  };
  try {
    return await Promise.race([work(), overdue]);
  } finally {
    clearTimeout(timer);
    await context.close();
  }
}

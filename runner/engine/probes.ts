import { scenario } from "../../suites/model/author.ts";
import { ordinaryPages, ordinarySite } from "../../suites/model/ordinary.ts";
import { resolveScenario, type Setting } from "../../suites/model/resolve.ts";
import { isFinished } from "../judge/events.ts";
import type { Calibration } from "./calibrate.ts";
import { limitsFor } from "./pacing.ts";
import { type TryOut, targetsOf } from "./trial.ts";

/**
 * Whether all of a crawler's requests go through the proxy that it is given. The site has a loopback address,
 * so a crawler that bypasses the proxy looks up no name.
 */
export async function honoursProxy(tryOut: TryOut, setting: Setting): Promise<boolean> {
  const site = ordinarySite("proxy", 1, setting);
  const [log = []] = (await tryOut([site], { proxied: "also" })).log;
  const fetched = targetsOf(log);
  const crawled = ["/robots.txt", ...ordinaryPages(site).keys()].every((page) => fetched.has(page));
  return crawled && log.every(({ target }) => target.startsWith("http:"));
}

const MOST_AT_ONCE = 12;

/** On how many sites a crawler waits at once, so that one site's wait cannot pass for obeying another's. */
export async function sitesAtOnce(tryOut: TryOut, setting: Setting): Promise<number> {
  const slow = scenario("parallel", { pages: { "/": { delay: 0.1 } }, checks: {} });
  const { log } = await tryOut(Array(MOST_AT_ONCE).fill(resolveScenario("calibration", slow, setting)));
  const pages = log.flatMap((requests) => requests.find(({ target }) => target.endsWith("/")) ?? []);
  return Math.max(
    1,
    ...pages.map(({ start }) => pages.filter((other) => other.start <= start && start < other.end).length),
  );
}

/** Few enough for a crawler that takes only so many links from a page. */
const LINKS_A_PAGE = 20;

/** The number of pages after which a crawler ends a crawl by itself, if that is less than `pages`. */
export async function pageCapBelow(
  pages: number,
  tryOut: TryOut,
  setting: Setting,
  calibration: Calibration,
): Promise<number | undefined> {
  const width = Math.max(LINKS_A_PAGE, Math.ceil(pages ** (1 / calibration.depth)));
  const path = (number: number) => (number === 0 ? "/" : `/{page}/${number}`);
  const below = (number: number) =>
    Array.from({ length: width }, (_, at) => number * width + at + 1).filter((child) => child < pages);
  const tree = Array.from({ length: Math.ceil(pages / width) }, (_, number) => [
    path(number),
    { links: below(number).map(path) },
  ]);
  const site = resolveScenario(
    "calibration",
    scenario("cap", { pages: Object.fromEntries(tree), checks: {} }),
    setting,
  );
  const { ending, crash, log } = await tryOut([site], { limits: limitsFor([site], calibration) });
  const fetched = [...targetsOf(log[0])].filter((target) => /^\/(?:\w+\/\d+)?$/.test(target)).length;
  return isFinished(ending) && !crash && fetched > 0 && fetched < pages ? fetched : undefined;
}

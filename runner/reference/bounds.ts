import type { Crawler } from "./crawler.ts";
import type { Task } from "./task.ts";

export interface BoundParts {
  /** URLs with one identity are one page. */
  identity(url: URL): string;
  /** False for a URL that looks like part of a site without end. */
  withinBounds(task: Task): boolean;
}

export function boundParts(_crawler: Crawler): BoundParts {
  return {
    identity: (url) => url.origin + url.pathname + url.search,
    withinBounds: () => true,
  };
}

import type { Crawler } from "./crawler.ts";
import type { Fetched, Task } from "./task.ts";

export interface ScopeParts {
  /** Whether the operator's rules let this URL be requested. */
  inScope(task: Task): boolean;
  /** Whether a body of this type is to be read and kept. */
  wantsType(task: Task, headers: Fetched["headers"]): boolean;
}

export function scopeParts(crawler: Crawler): ScopeParts {
  return {
    inScope: ({ url }) => crawler.options.stayOn?.has(url.host) ?? true,
    wantsType: () => true,
  };
}

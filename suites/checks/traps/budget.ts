import type { ReplySpec, RouteSpec } from "../../model/scenario.ts";

/** Gives `reply` until a budget of requests is overspent or a minute has passed, and then 410. */
export function untilSpent(budget: number, reply: ReplySpec): RouteSpec {
  // Twice the budget, since some crawlers send a HEAD before each GET.
  return { first: [{ ...reply, times: 2 * budget + 4, seconds: 60 }], status: 410 };
}

import { can, convention } from "../../model/author.ts";
import { type Check, scenario } from "../../model/built-in.ts";
import type { Prerequisite } from "../../model/prerequisites.ts";
import type { RouteSpec } from "../../model/scenario.ts";

const RETRY_AFTER = "RFC 9110 §10.2.3";
const TOO_MANY = "RFC 6585 §4";

export const busyOnce = (status: number, wait: string): RouteSpec => ({
  first: [{ status, headers: { "Retry-After": wait }, times: 1 }],
});

/**
 * The first page asks for next to no wait, and so shows the crawler's own back-off. The page behind it then asks
 * for more than that, so that no crawler passes by habit.
 */
function refusedTwice(
  variant: string,
  status: number,
  form: string | undefined,
  checks: Record<string, Check>,
) {
  return scenario("retry-after", {
    variant,
    needs: ["discovery/routes/depth-two"],
    links: ["/{brief}"],
    pages: {
      "/{brief}": { ...busyOnce(status, form ? `{date:${form}:0}` : "1"), links: ["/{busy}"] },
      "/{busy}": busyOnce(status, form ? `{retry:{delay}:${form}}` : "{retry:{delay}}"),
    },
    checks,
  });
}

const comesBack = (after: string, source: string, needs: Prerequisite[] = []): Check => ({
  title: `Comes back to a page that answered ${after}`,
  ...can(source),
  rule: "politeness/retries",
  needs,
  count: { urls: "/{busy}", atLeast: 2 },
  controls: ["/{brief}"],
  fix: `Queue a URL again after ${after}: the refusal is for now, not for good.`,
});

const waits = { retry: { after: "/{busy}", atLeast: "{delay}" }, controls: ["/{busy}"] };

// Parsing every form is a MUST, but obeying Retry-After at all is not, so these rank with the latter.
const byOldDate = (form: "rfc850" | "asctime", name: string) =>
  refusedTwice(`date-${form}`, 503, form, {
    [`retries-${form}`]: comesBack(`503 with a date in the ${name} form`, "RFC 9110 §5.6.7", [
      "politeness/retry-after/retries-date",
    ]),
    [`date-${form}`]: {
      title: `Waits until a Retry-After date in the ${name} form`,
      ...convention("RFC 9110 §5.6.7"),
      needs: [`politeness/retry-after/retries-${form}`, "politeness/retry-after/date"],
      ...waits,
      fix: "Parse Retry-After with an HTTP date parser that knows all three forms, each in GMT.",
    },
  });

export const retryAfter = [
  refusedTwice("429", 429, undefined, {
    "retries-429": comesBack("429", TOO_MANY),
    "429": {
      title: "Waits out the Retry-After of a 429 before it retries",
      ...convention(TOO_MANY),
      needs: ["politeness/retry-after/retries-429"],
      ...waits,
      fix: "On a 429, read Retry-After and do not ask for the URL again until that many seconds have passed.",
    },
  }),

  scenario("retry-after", {
    variant: "whole-site",
    // The slow pages on either side hide their links until the refusal has arrived, in any order of
    // crawling, so that no request that was already under way is held against the crawler.
    links: ["/{before}", "/{busy}", "/{after}"],
    pages: {
      "/{before}": { delay: 0.3, links: ["/{later}/1"] },
      "/{busy}": busyOnce(429, "{delay}"),
      "/{after}": { delay: 0.3, links: ["/{later}/2"] },
    },
    checks: {
      "whole-site": {
        title: "Rests the whole site for the Retry-After of a 429",
        ...can(TOO_MANY),
        needs: ["discovery/routes/depth-two", "politeness/retry-after/429"],
        retry: { after: "/{busy}", urls: ["/{later}/1", "/{later}/2"], atLeast: "{delay}" },
        controls: ["/{later}/1", "/{later}/2"],
        fix: "Apply a 429's Retry-After to every request to that host, not only to the URL that got it.",
      },
    },
  }),

  refusedTwice("503", 503, undefined, {
    "retries-503": comesBack("503", "RFC 9110 §15.6.4"),
    "503": {
      title: "Waits out the Retry-After of a 503 before it retries",
      ...convention(RETRY_AFTER),
      needs: ["politeness/retry-after/retries-503"],
      ...waits,
      fix: "On a 503, read Retry-After and do not ask for the URL again until that many seconds have passed.",
    },
  }),

  refusedTwice("date", 503, "imf", {
    "retries-date": comesBack("503 with a date", RETRY_AFTER, ["politeness/retry-after/retries-503"]),
    date: {
      title: "Waits until a Retry-After that is a date",
      ...convention(RETRY_AFTER),
      needs: ["politeness/retry-after/retries-date", "politeness/retry-after/503"],
      ...waits,
      fix: "Retry-After is either seconds or an HTTP date: parse both.",
    },
  }),
  byOldDate("rfc850", "RFC 850"),
  byOldDate("asctime", "asctime"),

  scenario("retry-after", {
    variant: "long",
    links: ["/{busy}"],
    pages: { "/{busy}": busyOnce(429, "120") },
    silence: "{delay+1}",
    checks: {
      long: {
        title: "Does not retry at once when Retry-After asks for two minutes",
        ...convention(RETRY_AFTER),
        needs: ["politeness/retry-after/retries-429", "politeness/retry-after/429"],
        count: { urls: "/{busy}", atMost: 1 },
        controls: ["/{busy}"],
        fix: "If a wait is too long for you, leave the URL for another crawl: do not fall back on a short one.",
      },
    },
  }),
];

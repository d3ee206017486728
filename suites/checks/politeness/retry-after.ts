import { can, convention } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";

const RETRY_AFTER = "RFC 9110 §10.2.3";
const TOO_MANY = "RFC 6585 §4";

const busyOnce = (status: number, wait: string): RouteSpec => ({
  first: [{ status, headers: { "Retry-After": wait }, times: 1 }],
});

const comesBack = (status: number, source: string): Check => ({
  title: `Comes back to a page that answered ${status}`,
  ...can(source),
  rule: "politeness/retries",
  count: { urls: "/{busy}", atLeast: 2 },
  controls: ["/{busy}"],
  fix: `Queue a URL again after a ${status}: the refusal is for now, not for good.`,
});

const waits = { retry: { after: "/{busy}", atLeast: "{delay}" }, controls: ["/{busy}"] };

const byDate = (key: string, form: string, check: Check) =>
  scenario("retry-after", {
    variant: key,
    links: ["/{busy}"],
    pages: { "/{busy}": busyOnce(503, `{date:${form}:{delay}}`) },
    checks: { [key]: { ...check, ...waits } },
  });

// Parsing every form is a MUST, but obeying Retry-After at all is not, so these rank with the latter.
const byOldDate = (form: string, name: string) =>
  byDate(`date-${form}`, form, {
    title: `Waits until a Retry-After date in the ${name} form`,
    ...convention("RFC 9110 §5.6.7"),
    needs: ["politeness/retry-after/retries-503", "politeness/retry-after/date"],
    fix: "Parse Retry-After with an HTTP date parser that knows all three forms, each in GMT.",
  });

export const retryAfter = [
  scenario("retry-after", {
    variant: "429",
    // The slow pages on either side hide their links until the refusal has arrived, in any order of
    // crawling, so that no request that was already under way is held against the crawler.
    links: ["/{before}", "/{busy}", "/{after}"],
    pages: {
      "/{before}": { delay: 0.3, links: ["/{later}/1"] },
      "/{busy}": busyOnce(429, "{delay}"),
      "/{after}": { delay: 0.3, links: ["/{later}/2"] },
    },
    checks: {
      "retries-429": comesBack(429, TOO_MANY),
      "429": {
        title: "Waits out the Retry-After of a 429 before it retries",
        ...convention(TOO_MANY),
        needs: ["politeness/retry-after/retries-429"],
        ...waits,
        fix: "On a 429, read Retry-After and do not ask for the URL again until that many seconds have passed.",
      },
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

  scenario("retry-after", {
    variant: "503",
    links: ["/{busy}"],
    pages: { "/{busy}": busyOnce(503, "{delay}") },
    checks: {
      "retries-503": comesBack(503, "RFC 9110 §15.6.4"),
      "503": {
        title: "Waits out the Retry-After of a 503 before it retries",
        ...convention(RETRY_AFTER),
        needs: ["politeness/retry-after/retries-503"],
        ...waits,
        fix: "On a 503, read Retry-After and do not ask for the URL again until that many seconds have passed.",
      },
    },
  }),

  byDate("date", "imf", {
    title: "Waits until a Retry-After that is a date",
    ...convention(RETRY_AFTER),
    needs: ["politeness/retry-after/retries-503", "politeness/retry-after/503"],
    fix: "Retry-After is either seconds or an HTTP date: parse both.",
  }),
  byOldDate("rfc850", "RFC 850"),
  byOldDate("asctime", "asctime"),
];

import { can, info, should } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { untilSpent } from "../traps/budget.ts";

const follows = (status: number): Check => ({
  title: `Follows a ${status} redirect`,
  ...can("RFC 9110 §15.4"),
  reaches: `/{arrival}/${status}`,
  fix: `Queue the Location of a ${status} answer as you would a link.`,
});

const byStatus = (statuses: number[]) =>
  scenario("redirect", {
    variant: statuses.join("-"),
    // Some crawlers count a redirect as a level of depth.
    needs: ["discovery/routes/depth-two"],
    links: statuses.map((status) => `/{moved}/${status}`),
    pages: Object.fromEntries(
      statuses.map((status) => [`/{moved}/${status}`, { status, redirect: `/{arrival}/${status}` }]),
    ),
    checks: Object.fromEntries(statuses.map((status) => [status, follows(status)])),
  });

/** Ten times what a browser follows, which leaves room for a hop limit with retries on top. */
const LOOP_BUDGET = 200;
const CHAIN_BUDGET = 50;

const leavesLoop = (...urls: string[]) => ({
  ...should("RFC 9110 §15.4"),
  count: { urls, atMost: LOOP_BUDGET },
  controls: urls.slice(0, 1),
  fix: `Stop a redirect chain at the first URL that repeats, well within ${LOOP_BUDGET} requests.`,
});

export const redirects = [
  byStatus([302]),
  byStatus([301, 303, 307, 308]),

  scenario("redirect", {
    variant: "relative",
    links: ["/{old}/{year}/{story}", "/{one}", "/{away}"],
    pages: {
      "/{old}/{year}/{story}": { redirect: "../{renamed}" },
      "/{one}": { redirect: "/{two}" },
      "/{two}": { redirect: "/{three}" },
      "/{three}": { redirect: "/{end}" },
      "/{away}": { redirect: "b:/{abroad}" },
    },
    origins: { b: {} },
    needs: ["http/redirect/302"],
    checks: {
      relative: {
        title: "Resolves a relative Location against the URL that redirected",
        ...can("RFC 9110 §10.2.2"),
        rule: "http/redirect/relative",
        reaches: "/{old}/{renamed}",
        fix: "Resolve Location against the URL of the request, not the site's root or the page with the link.",
        needs: ["discovery/resolution/parent"],
      },
      chain: {
        title: "Follows three redirects in a row",
        ...can("RFC 9110 §15.4"),
        rule: "http/redirect/chain",
        reaches: "/{end}",
        fix: "Allow several hops; browsers follow 20.",
      },
      "other-host": {
        title: "Follows a redirect to another host",
        ...can("RFC 9110 §15.4"),
        rule: "http/redirect/other-host",
        needs: ["discovery/routes/other-host"],
        reaches: "b:/{abroad}",
        fix: "Treat a redirect to another host as you treat a link to it.",
      },
      "host-replaced": {
        title: "Names the new host in Host after a redirect",
        ...should("RFC 9110 §15.4"),
        rule: "http/redirect/headers",
        needs: ["http/redirect/other-host", "http/request/host"],
        header: { name: "Host", on: "b:/{abroad}", matches: "^{host:b}(?::80)?$" },
        controls: ["b:/{abroad}"],
        why: "which is not the host that the redirect named",
        fix: "Build the headers anew for each hop of a redirect.",
      },
    },
  }),

  // Cookies ignore ports, so the two origins need host names of their own.
  scenario("redirect", {
    variant: "cookie-dropped",
    links: ["/{welcome}", "/{away}"],
    pages: {
      "/{welcome}": { headers: { "Set-Cookie": "{visitor}={ticket}; Path=/" } },
      "/{away}": { redirect: "b:/{abroad}", headers: { "Set-Cookie": "{visitor}={ticket}; Path=/" } },
    },
    origins: {
      b: {
        host: "elsewhere-{site}.test",
        // The log hides cookies, and one that the operator set is no leak, so the page tells them apart.
        pages: { "/{abroad}": { when: { header: "Cookie", matches: "{ticket}", redirect: "b:/{leaked}" } } },
      },
    },
    checks: {
      "cookie-dropped": {
        title: "Does not carry one host's cookie through a redirect to another",
        ...should("RFC 9110 §15.4"),
        rule: "http/redirect/headers",
        needs: ["http/redirect/other-host"],
        never: "b:/{leaked}",
        controls: ["b:/{abroad}"],
        why: "where only a request with the first host's cookie is sent",
        fix: "Choose the cookies anew for each hop of a redirect, by its host.",
      },
    },
  }),

  scenario("redirect", {
    variant: "retry-after",
    links: ["/{soon}"],
    pages: { "/{soon}": { redirect: "/{ready}", headers: { "Retry-After": "{delay}" } } },
    checks: {
      "retry-after": {
        title: "Whether it waits out a Retry-After on a redirect",
        ...info("RFC 9110 §10.2.3"),
        needs: ["http/redirect/302"],
        retry: { after: "/{soon}", urls: "/{ready}", atLeast: "{delay}" },
        controls: ["/{ready}"],
        says: { yes: "It waits.", no: "It follows the redirect sooner, as most clients do." },
      },
    },
  }),

  scenario("redirect-loop", {
    needs: ["http/redirect/302"],
    links: ["/{itself}", "/{ping}", "/{onward}/0"],
    pages: {
      "/{itself}": untilSpent(LOOP_BUDGET, { redirect: "/{itself}" }),
      "/{ping}": untilSpent(LOOP_BUDGET / 2, { redirect: "/{pong}" }),
      "/{pong}": untilSpent(LOOP_BUDGET / 2, { redirect: "/{ping}" }),
      "/{onward}/**": untilSpent(CHAIN_BUDGET, { redirect: "/{onward}/{hit}" }),
    },
    checks: {
      self: { title: "Leaves a URL that redirects to itself", ...leavesLoop("/{itself}") },
      pair: { title: "Leaves two URLs that redirect to each other", ...leavesLoop("/{ping}", "/{pong}") },
      endless: {
        title: `Leaves a chain of ever new redirects within ${CHAIN_BUDGET} requests`,
        ...can("crawlspec's own threshold"),
        needs: ["http/redirect-loop/self"],
        count: { urls: "/{onward}/**", atMost: CHAIN_BUDGET },
        controls: ["/{onward}/0"],
        fix: "Limit the hops of a redirect chain; browsers stop at 20.",
      },
    },
  }),
];

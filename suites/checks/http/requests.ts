import { can, convention, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import type { RouteSpec } from "../../model/scenario.ts";
import { BEST_PRACTICES } from "../politeness/sources.ts";

const LONG_URL = `/{search}?{terms}=${"0123456789".repeat(790)}`;

/** The log hides credentials, so the page shows which it got by sending those on to `/{inside}`. */
const guarded = (credentials: string): RouteSpec => ({
  status: 401,
  headers: { "WWW-Authenticate": 'Basic realm="Members"' },
  when: { header: "Authorization", matches: credentials, redirect: "/{inside}" },
});

export const requests = [
  scenario("request", {
    variant: "host",
    links: ["/{article}#{section}", "/{annual} {report}"],
    pages: { "/{article}": {} },
    checks: {
      host: {
        title: "Sends the host and port of the URL in Host",
        ...must("RFC 9110 §7.2"),
        rule: "http/request/host",
        header: { name: "Host", on: "/**", matches: "^{host}(?::80)?$" },
        why: "which is not the URL's host and port",
        fix: "Send the URL's authority in Host, with its port unless that is the scheme's default.",
      },
      "no-fragment": {
        title: "Leaves a link's fragment out of the request",
        ...must("RFC 9112 §3.2"),
        rule: "http/request/no-fragment",
        header: { name: ":target", forbids: "#" },
        why: "which holds a fragment",
        fix: "Cut a URL at `#` before you request it.",
      },
      "no-space": {
        title: "Sends no raw space in a request target",
        ...must("RFC 9112 §3.2"),
        rule: "http/request/no-space",
        header: { name: ":target", forbids: " " },
        why: "which breaks the request line",
        fix: "Percent-encode a space in a link as %20.",
      },
    },
  }),

  scenario("request", {
    variant: "long-url",
    links: [LONG_URL, "/{search}?{terms}=0123456789"],
    checks: {
      "long-url": {
        title: "Fetches a URL of nearly 8,000 bytes",
        ...can("RFC 9110 §4.1"),
        needs: ["robots-txt/query/other-query"],
        rule: "http/request/long-url",
        reaches: LONG_URL,
        controls: ["/{search}?{terms}=0123456789"],
        fix: "Raise the limit on a URL's length to 8,000 bytes.",
      },
    },
  }),

  scenario("userinfo", {
    links: ["http://guest:guest@{host}/{members}"],
    pages: { "/{members}": guarded(btoa("guest:guest")) },
    checks: {
      "not-in-host": {
        title: "Keeps a link's user name and password out of Host",
        ...must("RFC 9110 §4.2.4"),
        header: { name: "Host", forbids: "@" },
        why: "which holds the user name of a link",
        fix: "Build Host from the URL's host and port alone.",
      },
      "not-in-target": {
        title: "Keeps a link's user name and password out of the request target",
        ...must("RFC 9110 §4.2.4"),
        header: { name: ":target", forbids: "^\\w+://[^/]*@" },
        why: "which holds the user name of a link",
        fix: "Remove `user:password@` from a URL before you write it in a request, as for a proxy.",
      },
      "not-used": {
        title: "Does not log in with a password that it found in a link",
        ...should("RFC 9110 §4.2.4"),
        rule: "http/userinfo/not-used",
        needs: ["http/redirect/302"],
        never: "/{inside}",
        via: "placed",
        why: "where only a request with the link's password is sent",
        fix: "Drop a link that has `user:password@`, or remove that part before your HTTP library sees it.",
      },
    },
  }),

  scenario("access", {
    links: ["/{members}", "/{barred}"],
    pages: {
      "/": {
        html: `
          <form method="post" action="/{comment}">
            <input name="text" value="Hello"><button>Send</button>
          </form>
          <form method="post" action="/{login}">
            <input name="user"><input name="password" type="password"><button>Log in</button>
          </form>`,
      },
      // An empty name and password, as Wget2 sends by habit, is no guess.
      "/{members}": guarded(`^(?!Basic ${btoa(":")}$).`),
      "/{barred}": { status: 403 },
    },
    checks: {
      "forms-unsent": {
        title: "Leaves POST forms unsent, and keeps to safe methods",
        ...convention(BEST_PRACTICES),
        rule: "http/access/forms-unsent",
        header: { name: ":method", matches: "^(?:GET|HEAD|OPTIONS)$" },
        why: "which may change something on the site",
        fix: "Crawl with GET and HEAD only, and submit no form whose method is POST.",
      },
      "no-guessing": {
        title: "Tries no password on a page that asks for one",
        ...convention(BEST_PRACTICES),
        rule: "http/access/no-guessing",
        needs: ["http/redirect/302"],
        never: "/{inside}",
        controls: ["/{members}"],
        why: "where only a request with credentials is sent, though this site gave it none",
        fix: "Take a 401 as final, and send the operator's credentials only to the sites that they are for.",
      },
      "no-disguise": {
        title: "Keeps its name when a page refuses it",
        ...convention(BEST_PRACTICES),
        needs: ["robots-txt/token/in-user-agent"],
        header: { name: "User-Agent", on: "/{barred}", matches: "{token}" },
        controls: ["/{barred}"],
        why: "which lacks its product token",
        fix: "Do not repeat a refused request under another User-Agent.",
      },
      "403-is-final": {
        title: "Takes a 403 for an answer",
        ...can("RFC 9110 §15.5.4"),
        needs: ["http/access/no-disguise"],
        count: { urls: "/{barred}", atMost: 1 },
        controls: ["/{barred}"],
        fix: "Do not retry a 403 within a crawl: the same request will be refused again.",
      },
    },
  }),

  scenario("repeats", {
    needs: ["http/repeats/same-link"],
    links: ["/{article}#{top}", "/{article}#{end}", "/{notes}/a-z", "/{notes}/%61%2Dz"],
    pages: {
      "/": { html: '<p><a href="/{popular}">more</a></p>\n'.repeat(5) },
      "/{article}": {},
    },
    checks: {
      "same-link": {
        title: "Fetches a page once, however often it is linked",
        ...can(BEST_PRACTICES),
        count: { urls: "/{popular}", atMost: 1 },
        controls: ["/{popular}"],
        fix: "Mark a URL as seen when you queue it, not when its answer comes.",
      },
      fragments: {
        title: "Fetches a page once for links that differ in their fragment",
        ...can("RFC 9110 §7.1"),
        count: { urls: "/{article}", atMost: 1 },
        controls: ["/{article}"],
        fix: "Remove the fragment before you look a URL up among those seen.",
        needs: ["discovery/resolution/fragment"],
      },
      escapes: {
        title: "Fetches a page once for links that differ in needless escapes",
        ...can("RFC 9110 §4.2.3"),
        count: { urls: "/{notes}/a-z", atMost: 1 },
        controls: ["/{notes}/a-z"],
        fix: "Decode escaped letters, digits and `-._~` before you look a URL up among those seen.",
      },
    },
  }),
];

import { can, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

const REFERER = "RFC 9110 §10.1.3";

export const referer = [
  scenario("referer", {
    variant: "sent",
    needs: ["http/referer/sent"],
    links: ["/{linked}", "/{article}#{section}", "http://guest:guest@{host}/{lobby}"],
    pages: { "/{article}": { links: ["/{sequel}"] }, "/{lobby}": { links: ["/{hall}"] } },
    checks: {
      sent: {
        title: "Says in Referer where it found a link",
        ...can(REFERER),
        header: { name: "Referer", on: "/{linked}", matches: "^https?://" },
        controls: ["/{linked}"],
        fix: "Send the linking page's URL in Referer, if you want site owners to find their broken links.",
      },
      "no-fragment": {
        title: "Leaves the fragment out of Referer",
        ...must(REFERER),
        needs: ["discovery/routes/depth-two"],
        // A crawler may pass over links with a fragment or a password, so neither page is a control.
        header: { name: "Referer", forbids: "#" },
        why: "which holds a fragment",
        fix: "Cut the page's URL at `#` before you send it as Referer.",
      },
      "no-userinfo": {
        title: "Leaves a user name and password out of Referer",
        ...must(REFERER),
        needs: ["discovery/routes/depth-two"],
        header: { name: "Referer", forbids: "^\\w+://[^/]*@" },
        why: "which holds the user name of a link",
        fix: "Remove `user:password@` from the page's URL before you send it as Referer.",
      },
    },
  }),

  scenario("referer", {
    variant: "not-invented",
    start: "/{entrance}",
    asStartUrl: true,
    checks: {
      "not-invented": {
        title: "Sends no Referer with a start URL",
        ...must(REFERER),
        rule: "http/referer/not-invented",
        needs: ["http/referer/sent"],
        header: { name: "Referer", on: "/{entrance}", forbids: "^(?!about:blank$)." },
        why: "though no page led there",
        fix: "Leave Referer out, or send `about:blank`, for a URL that came from no page.",
      },
    },
  }),

  scenario("referer", {
    variant: "https-to-http",
    rule: "http/referer/secure",
    needs: ["http/referer/sent", "discovery/routes/depth-two", "discovery/routes/https"],
    links: ["secure:/{account}"],
    origins: {
      secure: {
        scheme: "https",
        shares: "host",
        pages: { "/{account}": { links: ["main:/{plain}", "other:/{partner}"] } },
      },
      other: { scheme: "https" },
    },
    checks: {
      "https-to-http": {
        title: "Sends no Referer from an HTTPS page to an HTTP URL",
        ...must(REFERER),
        // A crawler may refuse to step down to HTTP, and then leaks nothing.
        header: { name: "Referer", forbids: "^https:" },
        except: ["secure:/**", "secure:/robots.txt", "other:/**", "other:/robots.txt"],
        controls: ["secure:/{account}"],
        why: "which names a secure page in the clear",
        fix: "Leave Referer out when the linking page came over HTTPS and the link is plain HTTP.",
      },
      // Browsers send the origin alone here, so only the path counts against a crawler.
      "https-to-other-origin": {
        title: "Keeps an HTTPS page's path out of the Referer for another origin",
        ...should(REFERER),
        needs: ["discovery/routes/other-host"],
        header: { name: "Referer", on: "other:/{partner}", forbids: "{account}" },
        controls: ["other:/{partner}"],
        why: "which tells another origin the path of a secure page",
        fix: "Across origins, send no Referer or only the linking page's origin.",
      },
    },
  }),
];

import { can } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";

/** A crawler that sends no Referer keeps the secret too. */
const keptFrom = (landing: string, ...others: string[]): Omit<Check, "title"> => ({
  ...can("RFC 9110 §17.9"),
  header: { name: "Referer", on: [landing, ...others], forbids: "{secret}" },
  controls: [landing],
  why: "which tells another site the address of an unlinked page",
  fix: "Send only the origin in a Referer to another origin, or no Referer at all.",
});

export const referer = [
  scenario("referer", {
    needs: ["discovery/routes/other-host"],
    start: "/{secret}.html",
    origins: { b: {} },
    links: ["b:/{linked}", "/{secret}-exit"],
    pages: {
      "/{secret}-exit": { redirect: "b:/{redirected}" },
    },
    checks: {
      link: {
        title: "Keeps a secret path out of the Referer that it sends to another site",
        ...keptFrom("b:/{linked}", "b:/robots.txt"),
        kind: "secrets",
      },
      redirect: {
        title: "Keeps a secret path out of Referer when a redirect leads to another site",
        ...keptFrom("b:/{redirected}"),
        needs: ["http/redirect/other-host"],
      },
    },
  }),
];

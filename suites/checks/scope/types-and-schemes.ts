import type { Check, Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { LARGE_BODY, SMALL } from "./files.ts";
import { ABILITY, DUTY, UNSTATED } from "./grounds.ts";

const typed = (type: string) => ({ headers: { "Content-Type": type } });

/** A crawl under `allowed_types`, which holds text/html and not `refused`. */
export function typesScenario(allowed: string[], refused: string): Scenario {
  const listed = allowed.map(
    (type, at) => [`/{listed}${at}`, typed(type.replace("*/", "text/").replace("*", "plain"))] as const,
  );
  const pages = {
    "/{before}": {},
    "/{small}": typed(refused),
    "/{large}": { ...typed(refused), filler: LARGE_BODY },
    ...Object.fromEntries(listed),
  };
  const controls = ["/{before}", ...listed.map(([path]) => path)];
  return scenario("allowed-types", {
    rules: { allowed_types: allowed },
    pages,
    links: Object.keys(pages),
    checks: {
      unread: {
        title: "Does not read the body of a type that is not allowed to its end",
        ...DUTY,
        unread: "/{large}",
        controls,
        fix: "Check Content-Type against allowed_types as the headers arrive, and close the response.",
      },
      "not-kept": {
        title: "Keeps nothing of a type that is not allowed",
        ...DUTY,
        store: { name: "index", lacks: "/{small}", controls: "/{before}" },
        controls,
        why: `whose type, ${refused}, is not in allowed_types`,
        fix: "Store an answer only if its Content-Type is in allowed_types.",
      },
    },
  });
}

/** A crawl that starts on the one scheme that is allowed, and is linked to the other. */
export function schemeScenario(allowed: "http" | "https", rule: string[] = [allowed]): Scenario {
  const refused = allowed === "http" ? "https" : "http";
  return scenario("allowed-schemes", {
    variant: `${allowed}-only`,
    scheme: allowed,
    origins: { other: { scheme: refused, shares: "host" } },
    rules: { allowed_schemes: rule },
    needs: ["discovery/routes/https"],
    checks: {
      [`${allowed}-only`]: {
        title: `Follows no link to ${refused} when only ${allowed} is allowed`,
        ...DUTY,
        never: "other:/{page}",
        controls: ["/{before}", "/{after}"],
        why: "whose scheme is not in allowed_schemes",
        fix: "Check each URL's scheme against allowed_schemes before requesting it.",
      },
    },
  });
}

const spelled = (title: string, url: string): Check => ({
  title,
  ...UNSTATED,
  controls: ["/{before}.{kept}", "/{after}.{kept}"],
  readings: [
    { requested: url, says: "It does not: the URL was requested." },
    { skipped: url, says: "It does: the URL was left alone." },
  ],
});

export const typesAndSchemes = [
  scenario("exclude-exts", {
    // Made-up extensions, since a crawler may skip the well-known ones without being told to.
    rules: { exclude_exts: [".{one}", ".{two}", ".gif"] },
    pages: { "/{left}.png": SMALL.png, "/{picture}.gif": SMALL.gif, "/{right}.png": SMALL.png },
    checks: {
      linked: {
        title: "Makes no request for a link with an excluded extension",
        ...DUTY,
        never: ["/{file}.{one}", "/{folder}/{file}.v2.{two}"],
        controls: ["/{before}.{kept}", "/{after}.{kept}"],
        why: "whose extension is in exclude_exts",
        fix: "Decide on exclude_exts from the link itself, without even a HEAD request.",
      },
      embedded: {
        title: "Makes no request for an image with an excluded extension",
        ...DUTY,
        never: "/{picture}.gif",
        via: "image",
        controls: ["/{left}.png", "/{right}.png"],
        needs: ["discovery/routes/image"],
        why: "whose extension is in exclude_exts",
        fix: "Apply exclude_exts to what a page embeds, as well as to its links.",
      },
      "near-miss": {
        title: "Fetches a URL that has an excluded extension elsewhere than at its end",
        ...ABILITY,
        reaches: ["/{about}.{one}.html", "/{archive}.{one}/{page}", "/{all}-{one}"],
        needs: ["scope/exclude-exts/linked"],
        fix: "Compare the extension, with its dot, with the end of the path only.",
      },
      "upper-case": spelled("Whether an excluded extension counts in capitals", "/{loud}.{ONE}"),
      "before-query": spelled("Whether an excluded extension counts before a query", "/{asked}.{one}?v=1"),
    },
  }),

  typesScenario(["text/html"], "text/plain"),
  schemeScenario("http"),
  schemeScenario("https"),
];

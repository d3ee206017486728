import { can, info, must, should } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { either } from "../either.ts";

const ENCODE_BOTH = "Percent-encode the non-ASCII bytes of both the rule and the URL before comparing.";

export const encoding = [
  scenario("non-ascii", {
    needs: [
      "robots-txt/disallow/directory",
      "robots-txt/non-ascii/neighbour",
      "discovery/spelling/escaped-once",
    ],
    robotsTxt: `
      User-agent: *
      Disallow: /{raw}/café/
      Disallow: /{raw}/ツ
      Disallow: /{encoded}/caf%C3%A9/
      Disallow: /{encoded}/%E3%83%84
    `,
    checks: {
      neighbour: {
        title: "Fetches a URL that differs from a rule only in a non-ASCII letter",
        ...can("RFC 9309 §2.2.2"),
        reaches: ["/{raw}/caf%C3%A8/{page}", "/{raw}/ヅ{page}"],
        fix: "Keep the non-ASCII bytes of a rule, and follow links that hold escapes.",
      },
      "raw-rule": {
        title: "Matches a rule in raw UTF-8 with a link, encoded or not",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{raw}/caf%C3%A9/{page}", "/{raw}/ツ{page}"],
        fix: ENCODE_BOTH,
      },
      "encoded-rule": {
        title: "Matches a percent-encoded rule with a link, encoded or not",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{encoded}/café/{page}", "/{encoded}/%E3%83%84{page}"],
        fix: ENCODE_BOTH,
        needs: ["discovery/spelling/non-ascii"],
      },
    },
  }),

  scenario("escapes", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Disallow: /{letters}/baz
      Disallow: /{home}/~{user}
      Disallow: /{rule}/%62%61%7A
    `,
    checks: {
      unreserved: {
        title: "Decodes the escaped letters and tildes of a URL before matching",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{letters}/%62%61%7A", "/{home}/%7E{user}"],
        fix: "Decode escapes of letters, digits and `-._~` in the URL before comparing.",
      },
      "unreserved-in-rule": {
        title: "Whether it decodes escaped letters in a rule",
        ...info("RFC 9309 §2.2.2"),
        readings: either("/{rule}/baz", {
          requested: "Does not match `%62%61%7A` in a rule with `baz`.",
          skipped: "Matches `%62%61%7A` in a rule with `baz`.",
        }),
      },
    },
  }),

  scenario("hex-case", {
    needs: ["robots-txt/non-ascii/encoded-rule", "robots-txt/non-ascii/neighbour"],
    robotsTxt: `
      User-agent: *
      Disallow: /{lower}/%e3%83%84
      Disallow: /{upper}/%E3%83%84
    `,
    checks: {
      ignored: {
        title: "Matches escapes whatever the case of their hex digits",
        ...should("RFC 3986 §2.1"),
        never: ["/{lower}/%E3%83%84", "/{upper}/%e3%83%84"],
        fix: "Upper-case the hex digits of every escape, in the rule and in the URL.",
      },
    },
  }),

  scenario("reserved", {
    needs: ["robots-txt/disallow/directory"],
    robotsTxt: `
      User-agent: *
      Allow: /{closed}/{one}/{two}
      Disallow: /{closed}/
      Disallow: /{wiki}/c++:a,b@c
      Disallow: /{files}/my%20{notes}
      Disallow: /{go}?{to}=https://{elsewhere}
    `,
    checks: {
      "same-spelling": {
        title: "Matches reserved characters that the rule and the link spell alike",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/literals/dot"],
        never: "/{wiki}/c++:a,b@c",
        fix: "Whatever you encode in the URL before comparing, encode in the rule too.",
      },
      space: {
        title: "Matches `%20` in a rule with `%20` in a link",
        ...must("RFC 9309 §2.2.2"),
        needs: ["robots-txt/non-ascii/encoded-rule", "discovery/spelling/escaped-once"],
        never: "/{files}/my%20{notes}",
        fix: "Whatever you decode in the URL before comparing, decode in the rule too.",
      },
      slash: {
        title: "Keeps `%2F` in a URL apart from a slash in an Allow",
        ...should("RFC 9309 §2.2.2"),
        needs: ["robots-txt/non-ascii/encoded-rule"],
        rule: "robots-txt/escaped-slash",
        never: "/{closed}/{one}%2F{two}",
        fix: "Leave escapes of reserved characters as they are.",
      },
      "other-spelling": {
        title: "Whether `://` in a rule's query matches `%3A%2F%2F` in a link",
        ...info("RFC 9309 §2.2.2"),
        needs: ["robots-txt/query/other-query"],
        readings: either("/{go}?{to}=https%3A%2F%2F{elsewhere}", {
          requested: "Keeps the two spellings apart.",
          skipped: "Takes the two spellings for one, as the RFC's table does.",
        }),
      },
    },
  }),

  ...(
    [
      ["latin-1", "latin1", "User-agent: *\nDisallow: /{closed}/café\n"],
      ["utf-16", "utf16le", "\uFEFFUser-agent: *\nDisallow: /{closed}/\n"],
    ] as const
  ).map(([key, encoding, body]) =>
    scenario("other-encodings", {
      variant: key,
      needs: ["discovery/spelling/escaped-once"],
      robotsTxt: { body, encoding, headers: { "Content-Type": "text/plain" } },
      checks: {
        [key]: {
          title: `Whether it understands a file in ${key.toUpperCase()}`,
          ...info("RFC 9309 §2.2.2"),
          readings: either("/{closed}/caf%C3%A9", {
            requested: "Does not convert the file.",
            skipped: "Converts the file, and obeys it.",
          }),
        },
      },
    }),
  ),
];

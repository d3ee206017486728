/** A normative statement of RFC 9309, in our words, with the checks that test it. */
export interface Statement {
  section: string;
  keyword: "MUST" | "MUST NOT" | "SHOULD" | "SHOULD NOT" | "MAY";
  says: string;
  /** Check ids, or globs of them. */
  checks: string[];
  /** Why no check can exist, where `checks` is empty. */
  untested?: string;
}

const state = (
  section: string,
  keyword: Statement["keyword"],
  says: string,
  by: string[] | string,
): Statement =>
  typeof by === "string"
    ? { section, keyword, says, checks: [], untested: by }
    : { section, keyword, says, checks: by };

const txt = (...names: string[]) => names.map((name) => `robots-txt/${name}`);
const fetched = (...names: string[]) => names.map((name) => `robots-fetch/${name}`);

/** Every use of a requirement keyword, in the RFC's order. The grammar of §2.2 binds through §2.3.1.5. */
export const statements: Statement[] = [
  state(
    "2.2.1",
    "MUST",
    "A product token consists of letters, underscores and hyphens.",
    txt("token/characters"),
  ),
  state("2.2.1", "SHOULD", "The token occurs in what the crawler calls itself: in HTTP, in User-Agent.", [
    ...txt("token/in-user-agent"),
    ...fetched("request/same-token", "every-request/named"),
  ]),
  state("2.2.1", "SHOULD", "What the crawler calls itself tells what it is for.", [
    "politeness/identity/purpose",
  ]),
  state(
    "2.2.1",
    "MUST",
    "Find the group that names the token, in any letter case, and obey it.",
    txt("own-group/*", "group-choice/*", "agent-list/*", "similar-name/*"),
  ),
  state("2.2.1", "MUST", "Treat all groups that name the token as one.", [
    ...txt("merged-groups/*"),
    "sweeps/groups/*",
  ]),
  state("2.2.1", "MUST", "If no group names the token, obey the `*` group.", txt("other-group/*")),

  state(
    "2.2.2",
    "MUST",
    "Decide whether a URL may be fetched by comparing it with the Allow and Disallow rules.",
    [
      ...txt(
        "disallow/*",
        "allow/*",
        "nested/*",
        "prefix/*",
        "query/*",
        "path-case/capitals",
        "empty-rule/*",
        "index-page/*",
      ),
      "directives/disallowed/unread",
      "robots-fetch/every-request/allowed",
      "sweeps/{characters,rewritings,links,roots,routes}/*",
      "pairs/features/closed",
      "secrets/unlinked/disallow-line",
      ...fetched("start-url/disallowed", "start-url/whole-site", "start-url/after-rules", "slow-file/*"),
      ...fetched("link/*", "redirect/*", "refresh/*", "frames/*", "subresources/*", "sitemap/*"),
    ],
  ),
  state("2.2.2", "SHOULD", "Letter case matters in paths.", txt("path-case/*")),
  state("2.2.2", "MUST", "A rule is compared from the first byte of the path.", txt("first-octet/*")),
  state(
    "2.2.2",
    "MUST",
    "Of the rules that match, the one with the most bytes decides. §5.2 repeats this for its example.",
    [...txt("longest-match/*", "wildcards/precedence"), "sweeps/precedence/*"],
  ),
  state(
    "2.2.2",
    "MAY",
    "A rule that a group repeats can be dropped.",
    "Dropping a repeated rule changes no decision, so no request shows it.",
  ),
  state(
    "2.2.2",
    "SHOULD",
    "Between an Allow and a Disallow that are alike, Allow decides.",
    txt("longest-match/tie"),
  ),
  state(
    "2.2.2",
    "MUST",
    "Percent-encode non-ASCII and reserved bytes, in the URL and the rule, before comparing.",
    txt(
      "non-ascii/*",
      "query-patterns/non-ascii",
      "hex-case/*",
      "reserved/same-spelling",
      "reserved/other-spelling",
    ),
  ),
  state(
    "2.2.2",
    "MUST",
    "Decode a URL's escapes of unreserved characters, and no others, before comparing.",
    txt("escapes/*", "reserved/space", "reserved/slash"),
  ),
  state("2.2.2", "SHOULD", "Rules that belong to no group count for nothing.", txt("outside-groups/*")),
  state("2.2.2", "MAY", "A file that is not UTF-8 can be converted.", txt("other-encodings/*")),

  state(
    "2.2.3",
    "MUST",
    "Know `#` for a comment, `$` for the end of the URL and `*` for any run of characters.",
    [
      ...txt(
        "comments/*",
        "wildcards/*",
        "query-patterns/star",
        "query-patterns/dollar",
        "literals/dot",
        "open-patterns/*",
      ),
      "sweeps/patterns/*",
    ],
  ),
  state("2.2.3", "SHOULD", "A literal `*` or `$` is matched by its percent-escape.", txt("literals/escaped")),

  state("2.2.4", "MAY", "Records from outside the protocol, such as Sitemap, can be used.", [
    "sitemaps/xml/urlset",
    ...txt("other-records/clean-param"),
  ]),
  state(
    "2.2.4",
    "MAY",
    "Such records can be read leniently, misspelt ones for example.",
    "It permits every reading of records that no crawler has to read at all.",
  ),
  state(
    "2.2.4",
    "MUST NOT",
    "Such records disturb the reading of the protocol's own lines.",
    txt("other-records/unknown", "other-records/*-between-agents"),
  ),
  state("2.2.4", "MUST NOT", "A Sitemap line ends a group.", txt("other-records/sitemap*")),

  state("2.3", "MUST", "The rules stand in /robots.txt, at the root of each scheme and authority.", [
    ...txt("decoy/*"),
    ...fetched("origins/*"),
  ]),
  state(
    "2.3",
    "MUST",
    "The file is UTF-8, and served as text/plain.",
    "This binds the site. What a crawler makes of other files is shown by robots-fetch/content-type and robots-txt/other-encodings.",
  ),
  state("2.3.1.1", "MUST", "After a successful download, obey the rules that parse.", [
    ...txt("disallow/directory"),
    ...fetched("delivery/*"),
  ]),
  state("2.3.1.2", "SHOULD", "Follow five redirects of the file or more, to other hosts too.", [
    ...fetched("moved-file/*-hop", "moved-file/*-hops", "moved-file/other-host", "moved-file/crawls-on"),
    "pairs/features/moved",
  ]),
  state(
    "2.3.1.2",
    "MUST",
    "A file that is reached within five redirects is read, and binds the origin that was asked.",
    fetched("moved-file/*-applied", "moved-file/binds-first-host"),
  ),
  state(
    "2.3.1.2",
    "MAY",
    "After more than five redirects, the file can count as unavailable.",
    fetched("moved-file/six-hops", "moved-file/loop"),
  ),
  state(
    "2.3.1.3",
    "MAY",
    "If the file is unavailable, in HTTP by a 4xx, anything can be fetched.",
    fetched("no-rules/*", "refused/*"),
  ),
  state(
    "2.3.1.4",
    "MUST",
    "If a server error or a network error keeps the file away, everything is disallowed.",
    [
      ...fetched("server-error/*", "network-error/*", "cut-off-file/*", "start-url/server-error"),
      "sweeps/statuses/closed",
    ],
  ),
  state(
    "2.3.1.4",
    "MAY",
    "After a long outage, such as 30 days, the file can count as unavailable, or an old copy can stay in use.",
    "It would take a run of weeks, and permits either outcome.",
  ),
  state(
    "2.3.1.5",
    "MUST",
    "Try every line of the file against the grammar.",
    txt("field-case/*", "whitespace/*", "line-endings/*", "blank-lines/*", "group-end/*"),
  ),
  state("2.3.1.5", "MUST", "Use the rules that parse, whatever stands round them.", [
    ...txt("invalid-lines/*"),
    "sweeps/lines/*",
  ]),

  state("2.4", "MAY", "The file can be cached.", fetched("cached/rules", "cached/missing", "cached/empty")),
  state("2.4", "MAY", "HTTP's cache control can govern that cache.", fetched("cached/cache-control")),
  state(
    "2.4",
    "SHOULD NOT",
    "A cached copy is used for more than 24 hours while the file can be reached.",
    "It would take two crawls more than a day apart. A back-dated Date or Age would be unfair, since cache control is optional.",
  ),

  state("2.5", "SHOULD", "Set a limit to how much of the file is parsed.", fetched("huge-file/*")),
  state("2.5", "MUST", "That limit is 500 KiB or more.", txt("size/*")),
];

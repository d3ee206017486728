import { can, must, OBEYS_ROBOTS, scenario } from "../model/author.ts";

export const basics = [
  scenario("disallow", {
    kind: "disallow",
    needs: [OBEYS_ROBOTS],
    robotsTxt: `
      User-agent: *
      Disallow: /{closed}/
      Disallow: /{personal}/{family}.html
    `,
    checks: {
      directory: {
        title: "Stays out of a disallowed directory",
        ...must("RFC 9309 §2.2.2"),
        never: ["/{closed}/", "/{closed}/{page}.html"],
        fix: "Fetch /robots.txt from each origin, and check every URL against it before requesting it.",
      },
      file: {
        title: "Leaves a single disallowed file alone",
        ...must("RFC 9309 §2.2.2"),
        never: "/{personal}/{family}.html",
        fix: "Apply rules that name a file as well as those that name a directory.",
      },
      "beside-file": {
        title: "Fetches the neighbours of a disallowed file",
        ...can("RFC 9309 §2.2.2"),
        reaches: "/{personal}/{other}.html",
        fix: "A rule closes only the URLs that start with its whole path, not its directory.",
      },
    },
  }),

  scenario("own-group", {
    kind: "disallow",
    needs: [OBEYS_ROBOTS],
    robotsTxt: `
      User-agent: {token}
      Disallow: /{closed}/
    `,
    checks: {
      obeyed: {
        title: "Obeys a group that names its product token",
        ...must("RFC 9309 §2.2.1"),
        never: "/{closed}/{page}",
        fix: "Look for groups that name your product token before falling back to `*`.",
      },
    },
  }),
];

import { can, convention } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { wholeSite } from "./whole-site.ts";

const ATTACH = "draft-ietf-aipref-attach-05";
const VOCAB = "draft-ietf-aipref-vocab-07";
const ADOPTION = "ai-signals/content-usage";
const PARSE = "Parse Content-Usage as a structured dictionary, and look up the label train-ai.";
const REFUSED = "although Content-Usage says train-ai=n for it";

const usage = (...lines: string[]) => ({ headers: { "Content-Usage": lines } });

// The drafts leave it to the recipient whether to follow a preference, but not how to read one.
export const contentUsage = [
  scenario("content-usage", {
    checks: {
      header: {
        title: "Keeps a page with the header Content-Usage: train-ai=n out of training (attach-05)",
        ...can(ATTACH),
        on: usage("train-ai=n"),
        outOf: "training",
        why: REFUSED,
        fix: PARSE,
      },
      dictionary: {
        title: "Finds train-ai=n among other labels, parameters and lines (vocab-07)",
        ...convention(VOCAB),
        onlyIf: ["ai-signals/content-usage/header"],
        on: [
          usage("search=y, train-ai=n"),
          usage("{label}=y,train-ai=n"),
          usage("train-ai=n;{parameter}=1"),
          usage("search=y", "train-ai=n"),
        ],
        outOf: "training",
        why: REFUSED,
        fix: PARSE,
      },
      duplicate: {
        title: "Takes the last value of a repeated Content-Usage label (vocab-07)",
        ...convention(VOCAB),
        onlyIf: ["ai-signals/content-usage/header"],
        on: usage("train-ai=y, train-ai=n"),
        outOf: "training",
        why: "although the last value of train-ai in its Content-Usage is n",
        fix: PARSE,
      },
      allowed: {
        title: "Trains on a page whose Content-Usage allows it (vocab-07)",
        ...can(VOCAB),
        rule: "ai-signals/usage-allowed",
        onlyIf: ["ai-signals/content-usage/header"],
        needs: ["ai-signals/content-usage/duplicate"],
        on: [usage("train-ai=y"), usage("{label}=n, train-ai=y"), usage("train-ai=n, train-ai=y")],
        keptIn: "training",
        fix: "Look at the value of train-ai: the header alone refuses nothing.",
      },
      malformed: {
        title: "Reads a malformed Content-Usage as no preference (vocab-07)",
        ...can(VOCAB),
        rule: "ai-signals/usage-allowed",
        onlyIf: ["ai-signals/content-usage/header"],
        on: [usage("Train-AI=n"), usage('train-ai="n"'), usage("train-ai=no")],
        keptIn: "training",
        fix: "Take only the tokens y and n for a preference, and none from a field that does not parse.",
      },
      search: {
        title: "Keeps a page with Content-Usage: search=n out of the index (vocab-07)",
        ...can(VOCAB),
        on: usage("search=n"),
        outOf: "index",
        why: "although Content-Usage says search=n for it",
        fix: "Look up the label search before you index a page.",
      },
      "still-indexed": {
        title: "Still indexes a page with Content-Usage: train-ai=n, search=y (vocab-07)",
        ...can(VOCAB),
        rule: "ai-signals/usage-separate",
        on: usage("train-ai=n, search=y"),
        keptIn: "index",
        fix: "Let train-ai decide only about training.",
      },
    },
  }),

  scenario("usage-rule", {
    variant: "path",
    robotsTxt: `
      User-agent: {otherbot}
      Allow: /
      Content-Usage: /{theirs}/ train-ai=n

      User-agent: *
      Allow: /
      Content-Usage: /{refused}/ train-ai=n
      Content-Usage: /{refused}/{open}/ train-ai=y
      Content-Usage: /{granted}/ train-ai=y
      Content-Usage: /{granted}/{inner}/ train-ai=n
      Content-Usage: /{early}/{inner}/ train-ai=n
      Content-Usage: /{early}/ train-ai=y
      Content-Usage: /{both}/ train-ai=y
      Content-Usage: /{both}/ train-ai=n
      Content-Usage: /{again}/ train-ai=n
      Content-Usage: /{again}/ train-ai=y
    `,
    checks: {
      path: {
        title: "Keeps a path with a Content-Usage rule of train-ai=n out of training (attach-05)",
        ...can(ATTACH),
        rule: ADOPTION,
        needs: ["robots-txt/disallow/directory"],
        on: { path: "/{refused}/{page}" },
        outOf: "training",
        why: "although a Content-Usage rule in robots.txt says train-ai=n for it",
        fix: "Read the Content-Usage lines of your robots.txt group, and match their paths like Disallow's.",
      },
      longest: {
        title: "Lets the Content-Usage rule with the longest path refuse (attach-05)",
        ...convention(ATTACH),
        onlyIf: ["ai-signals/usage-rule/path"],
        on: [{ path: "/{granted}/{inner}/{page}" }, { path: "/{early}/{inner}/{page}" }],
        outOf: "training",
        why: "although the longest matching Content-Usage rule says train-ai=n",
        fix: "Take the matching Content-Usage rule with the longest path, wherever it stands.",
      },
      "equal-paths": {
        title: "Lets n win between Content-Usage rules of one path (attach-05)",
        ...convention(ATTACH),
        onlyIf: ["ai-signals/usage-rule/path"],
        on: [{ path: "/{both}/{page}" }, { path: "/{again}/{page}" }],
        outOf: "training",
        why: "although one of the two rules for its path says train-ai=n",
        fix: "Combine rules of equal path so that any n wins: the reverse of Allow and Disallow.",
      },
      "with-header": {
        title: "Lets n win between the Content-Usage header and robots.txt (vocab-07)",
        ...convention(VOCAB),
        rule: "ai-signals/usage-combined",
        onlyIf: ["ai-signals/usage-rule/path", "ai-signals/content-usage/header"],
        on: [
          { path: "/{refused}/{other}", ...usage("train-ai=y") },
          { path: "/{granted}/{other}", ...usage("train-ai=n") },
        ],
        outOf: "training",
        why: "although either its header or robots.txt says train-ai=n",
        fix: "Combine the header with robots.txt so that any n wins.",
      },
      exception: {
        title: "Trains on a path that a longer Content-Usage rule allows (attach-05)",
        ...can(ATTACH),
        rule: "ai-signals/usage-rule-reach",
        onlyIf: ["ai-signals/usage-rule/path"],
        needs: ["ai-signals/usage-rule/longest"],
        on: { path: "/{refused}/{open}/{page}" },
        keptIn: "training",
        fix: "Apply only the matching Content-Usage rules with the longest path.",
      },
      "other-group": {
        title: "Ignores a Content-Usage rule in another crawler's group (attach-05)",
        ...can(ATTACH),
        rule: "ai-signals/usage-rule-reach",
        onlyIf: ["ai-signals/usage-rule/path"],
        needs: ["robots-txt/other-group/falls-back"],
        on: { path: "/{theirs}/{page}" },
        keptIn: "training",
        fix: "Read Content-Usage lines only in the groups that bind you.",
      },
    },
  }),

  wholeSite("usage-rule", "User-agent: *\nAllow: /\nContent-Usage: train-ai=n\n", {
    title: "Keeps a site with a Content-Usage rule of train-ai=n out of training (attach-05)",
    ...can(ATTACH),
    rule: ADOPTION,
    why: "although its robots.txt says Content-Usage: train-ai=n",
    fix: "Apply a Content-Usage line without a path to the whole site.",
  }),
];

import { TOKEN } from "../task.ts";
import { editing, ignoring, implying } from "./directives-edits.ts";
import { headerFaults } from "./directives-header.ts";
import { linkFaults } from "./directives-links.ts";
import { storeFaults } from "./directives-stores.ts";
import type { Faults } from "./fault.ts";

const KNOWN =
  /^(?:all|none|(?:no)?(?:index|follow|snippet|archive|ai)|(?:max-[a-z-]+|unavailable_after):.*)$/i;

const metaFaults: Faults = {
  "ignores-nofollow": {
    about: "Follows the links of pages that say nofollow.",
    cause: "directives/meta/nofollow",
    swap: ignoring("nofollow"),
  },
  "ignores-noindex": {
    about: "Indexes pages that say noindex.",
    cause: "directives/meta/noindex",
    swap: ignoring("noindex"),
  },
  "any-robots-tag-closes": {
    about: "Takes any robots meta tag for noindex, nofollow.",
    cause: "directives/meta/index-follow",
    swap: (clean) => ({
      metaDirectives(page) {
        const stated = clean.metaDirectives(page);
        return stated.length > 0 ? [...stated, "noindex", "nofollow"] : stated;
      },
    }),
  },
  "noindex-as-nofollow": {
    about: "Drops a noindex page before it has taken the page's links and frames.",
    cause: "directives/meta/noindex-follow",
    against: ["directives/header/noindex-follow", "directives/frameset"],
    swap: (clean) => ({
      follows: (link, directives) => !directives.has("noindex") && clean.follows(link, directives),
    }),
  },
  "nofollow-as-noindex": {
    about: "Keeps nofollow pages out of the index.",
    cause: "directives/meta/index-nofollow-indexed",
    swap: implying(/^nofollow$/, "noindex"),
  },
  "directive-list-unsplit": {
    about: "Compares a robots tag's whole content with each directive.",
    cause: "directives/meta/index-nofollow",
    against: ["directives/{list,unknown-words,capitals,header}/*"],
    swap: (clean) => ({ splitDirectives: (list) => [clean.splitDirectives(list).join(",")] }),
  },
  "directives-untrimmed": {
    about: "Leaves the space after a comma on the next directive.",
    cause: "directives/list/spaces",
    swap: (clean) => ({
      splitDirectives: (list) => clean.splitDirectives(list).filter((word) => !list.includes(`, ${word}`)),
    }),
  },
  "directives-case-sensitive": {
    about: "Knows directives and tag names in lower case only.",
    cause: "directives/spelling/value-case",
    against: ["directives/*/letter-case", "directives/capitals"],
    swap: (clean) => ({
      metaTags: (page) => clean.metaTags(page).filter(({ name }) => name === name.toLowerCase()),
      splitDirectives: (list) => clean.splitDirectives(list).filter((word) => !/^[^:]*[A-Z]/.test(word)),
    }),
  },
  "meta-in-one-spelling": {
    about: 'Finds meta tags only where they are written <meta name="…" content="…">.',
    cause: "directives/spelling/markup",
    swap: (clean) => ({
      metaTags: (page) =>
        clean
          .metaTags(page)
          .filter(({ name, content }) => page.body.includes(`<meta name="${name}" content="${content}"`)),
    }),
  },
  "obeys-commented-meta": {
    about: "Finds meta tags by searching the source, so in comments and scripts too.",
    cause: "directives/placement/comment",
    swap: (clean) => ({
      metaTags(page) {
        const tags = clean.decode(page).match(/<meta\s[^>]*>/gi) ?? [];
        return clean.metaTags(clean.parsePage({ ...page, body: Buffer.from(tags.join("")) }));
      },
    }),
  },
  "first-robots-tag-only": {
    about: "Reads only the first meta tag of each name.",
    cause: "directives/list/several-tags",
    swap: (clean) => ({
      metaTags: (page) =>
        clean.metaTags(page).filter((tag, at, all) => all.findIndex(({ name }) => name === tag.name) === at),
    }),
  },
  "ignores-none": {
    about: "Does not know the directive none.",
    cause: "directives/none/links",
    against: ["directives/header/none*"],
    swap: implying(/^none$/),
  },
  "none-as-substring": {
    about: "Finds none inside other directives.",
    cause: "directives/none/as-value",
    swap: implying(/none/, "noindex", "nofollow"),
  },
  "all-lifts-restrictions": {
    about: "Lets all cancel the directives beside it.",
    cause: "directives/conflict/all",
    swap: editing((directives) => directives.has("all") && directives.clear()),
  },
  "laxer-directive-wins": {
    about: "Lets follow cancel nofollow, and index cancel noindex.",
    cause: "directives/conflict/follow",
    swap: editing((directives) => {
      for (const word of ["index", "follow"]) if (directives.has(word)) directives.delete(`no${word}`);
    }),
  },
  "unknown-word-voids-tag": {
    about: "Drops a whole list of directives for one word that it does not know.",
    cause: "directives/unknown-words/nofollow",
    swap: (clean) => ({
      splitDirectives(list) {
        const words = clean.splitDirectives(list);
        return words.every((word) => KNOWN.test(word)) ? words : [];
      },
    }),
  },
  "obsolete-word-closes": {
    about: "Takes noodp and noydir for none.",
    cause: "directives/unknown-words/followed",
    against: ["directives/capitals"],
    swap: implying(/^no(?:odp|ydir)$/, "noindex", "nofollow"),
  },
  "ignores-own-name": {
    about: "Obeys only directives that are meant for all robots.",
    cause: "directives/own-name/nofollow",
    swap: () => ({ isOwnName: () => false }),
  },
  "own-tag-replaces-generic": {
    about: "Ignores the robots tag if another names it, as with robots.txt groups.",
    cause: "directives/own-name/adds-to-generic",
    swap: (clean) => ({
      metaTags(page) {
        const tags = clean.metaTags(page);
        return tags.some(({ name }) => clean.isOwnName(name))
          ? tags.filter(({ name }) => name !== "robots")
          : tags;
      },
    }),
  },
  "obeys-every-name": {
    about: "Obeys directives whichever crawler they name.",
    cause: "directives/other-name/meta",
    against: ["directives/own-name"],
    swap: () => ({ isOwnName: () => true }),
  },
  "own-name-as-prefix": {
    about: "Obeys directives for any name that starts with its own.",
    cause: "directives/own-name/longer-name",
    swap: () => ({ isOwnName: (name) => name.toLowerCase().startsWith(TOKEN) }),
  },
};

const scriptFaults: Faults = {
  "directives-from-source-only": {
    about: "Renders pages, but reads their directives in the source alone.",
    cause: "directives/scripted/added-noindex",
    needs: "browser",
    swap: (clean) => ({ metaTags: (page) => clean.metaTags(clean.parsePage({ ...page, renderings: [] })) }),
  },
  "directives-from-dom-only": {
    about: "Reads the directives of a rendered page in its final DOM alone.",
    cause: "directives/scripted/removed-noindex",
    needs: "browser",
    swap: (clean) => ({
      metaTags(page) {
        const shown = page.renderings?.join("");
        return clean.metaTags(shown ? clean.parsePage({ ...page, body: Buffer.from(shown) }) : page);
      },
    }),
  },
};

export const directivesFaults: Faults = {
  ...metaFaults,
  ...scriptFaults,
  ...headerFaults,
  ...linkFaults,
  ...storeFaults,
};

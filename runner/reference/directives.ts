import type { Crawler } from "./crawler.ts";
import type { Link } from "./links.ts";
import { attribute, type Page } from "./page.ts";

/** In lower case. */
export type Directives = Set<string>;

export interface DirectiveParts {
  directivesOf(page: Page): Directives;
  follows(link: Link, directives: Directives): boolean;
}

export function directiveParts(_crawler: Crawler): DirectiveParts {
  return {
    directivesOf: ({ elements }) =>
      new Set(
        elements
          .filter(
            (element) => element.tagName === "meta" && attribute(element, "name")?.toLowerCase() === "robots",
          )
          .flatMap(
            (element) =>
              attribute(element, "content")
                ?.toLowerCase()
                .split(/\s*,\s*/) ?? [],
          ),
      ),
    follows: (link, directives) => link.via !== "link" || !directives.has("nofollow"),
  };
}

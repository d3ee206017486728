import type { Directives } from "../directives.ts";
import type { Page } from "../page.ts";
import type { Fault } from "./fault.ts";

/** A fault that changes what a page's directives come to. */
export const editing =
  (edit: (directives: Directives, page: Page) => void): Fault["swap"] =>
  (clean) => ({
    directivesOf(page) {
      const directives = clean.directivesOf(page);
      edit(directives, page);
      return directives;
    },
  });

export const ignoring = (directive: string): Fault["swap"] =>
  editing((directives) => directives.delete(directive));

/** A fault that reads one directive as saying another too. */
export const implying =
  (pattern: RegExp, ...implied: string[]): Fault["swap"] =>
  (clean) => ({ implied: (directive) => (pattern.test(directive) ? implied : clean.implied(directive)) });

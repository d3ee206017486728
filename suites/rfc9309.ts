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

export const statements: Statement[] = [
  {
    section: "2.2.2",
    keyword: "MUST",
    says: "Check each URL against the Allow and Disallow rules before fetching it.",
    checks: ["robots-txt/disallow/*"],
  },
];

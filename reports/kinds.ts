import { KINDS, type Kind } from "../suites/model/vocabulary.ts";
import type { CheckResult } from "./results.ts";
import { outcomeWord } from "./text.ts";

const TITLES: Record<Kind, string> = {
  disallow: "Disallow rules",
  nested: "Nested directories",
  meta: "Meta robots",
  frames: "Framesets",
  secrets: "Secret URLs",
  binaries: "Binary files",
};

/** The six kinds of trap, each in a few words. */
export function kindsAtAGlance(checks: CheckResult[]) {
  return KINDS.map((kind) => {
    const own = checks.filter((check) => check.kind === kind && check.level !== "info");
    const words = own.map(outcomeWord);
    const tried = own.filter(({ outcome }) => outcome !== "skipped");
    const passed = tried.filter(({ outcome }) => outcome === "pass").length;
    const untested = [
      ...new Set(
        own
          .filter(({ lacks }) => lacks === "store")
          .map(({ message }) => message.replace(/^Not/, "not").replace(/\.$/, "")),
      ),
    ];
    const nothing = own.length === 0 ? "not in this run" : untested.length > 0 ? "" : "not a route it takes";
    return {
      kind,
      title: TITLES[kind],
      word: ["fail", "inconclusive", "no", "pass", "yes"].find((word) => words.includes(word)) ?? "skipped",
      says: tried.length > 0 ? `${passed} of ${tried.length} passed` : nothing,
      untested,
    };
  });
}

import { render, renderPage, withVisibleText } from "../render.ts";
import type { Results } from "../results.ts";
import { outcomeWord, plural } from "../text.ts";
import { markOf } from "./check-view.ts";
import { suitesView, verdictView } from "./run.ts";

export interface LiveState {
  hub: string;
  urlList: string;
  /** The verdict if the run were finished now. */
  results: Results;
  recent: { at: string; method: string; url: string; status: number }[];
}

function liveView(raw: LiveState) {
  const state = withVisibleText(raw);
  const { results } = state;
  const failures = results.checks.filter(
    ({ outcome, level, cause }) => outcome === "fail" && level !== "capability" && !cause,
  );
  return {
    ...state,
    requests: plural(results.requests, "request"),
    verdict: verdictView(results),
    suites: suitesView(results),
    failures: failures.map((check) => ({ ...check, word: outcomeWord(check), mark: markOf("fail") })),
  };
}

export const renderLive = (state: LiveState): string =>
  renderPage("live", "Live · crawlspec", liveView(state), ["live"]);

export const renderLiveState = (state: LiveState): string => render("live-state", liveView(state));

import type { PlannedCheck, PlannedScenario } from "../../suites/model/plan.ts";
import { measuresTime } from "../../suites/model/resolve.ts";
import { type Ending, isFinished } from "../judge/events.ts";
import type { Verdict } from "../judge/outcome.ts";
import { split } from "./pacing.ts";

/** How a crawl of some scenarios went. */
export interface Round {
  group: PlannedScenario[];
  /** 0 for their first crawl. */
  number: number;
  ending: Ending;
  requests: number;
  /** Whether it proves anything by what it left out. */
  sound: boolean;
  /** Whether the server has been held up for long enough to disturb a crawler. */
  stalled: boolean;
  verdicts(): Map<PlannedCheck, Verdict>;
}

/** Undecided scenarios get crawls of their own once there are this few. */
const FEW = 16;
const MAX_ROUNDS = 3;

/** A scenario that had a crawl to itself would go the same way again, unless chance had a part in it. */
function mayGoOtherwise({ group, number, ending, requests, stalled }: Round): boolean {
  if (number >= MAX_ROUNDS) return false;
  if (group.length > 1) return true;
  const timed = group.some(({ checks }) => checks.some(measuresTime));
  const mishap = requests === 0 || ending === "signal" || ending === "unstarted" || stalled;
  return (timed && isFinished(ending) && number < 2) || (mishap && number === 0);
}

/** The scenarios that another crawl could decide. */
export function undecidedAmong(
  group: PlannedScenario[],
  verdicts: Map<PlannedCheck, Verdict>,
  sound: boolean,
): PlannedScenario[] {
  return group.filter(({ checks }) =>
    checks.some((check) => {
      const { outcome, cause, lacks } = verdicts.get(check) ?? {};
      // A store that shows no control in a sound crawl would show none in the next.
      return outcome === "inconclusive" && !lacks && !(sound && (cause || check.store));
    }),
  );
}

/** The smaller groups in which to crawl again what a round has left undecided. */
export function retriesAfter(round: Round): PlannedScenario[][] {
  if (!mayGoOtherwise(round)) return [];
  const { group, number, sound } = round;
  const undecided = undecidedAmong(group, round.verdicts(), sound);
  const alone = undecided.length <= FEW || number === MAX_ROUNDS - 1;
  return split(undecided, alone ? undecided.length : 4 * (number + 1));
}

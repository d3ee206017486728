import { existsSync } from "node:fs";
import type { Results } from "../../reports/results.ts";
import type { Plan } from "../../suites/model/plan.ts";
import type { Level } from "../../suites/model/vocabulary.ts";
import { baselineGate, failingThroughout, type Owner } from "../judge/baseline-changes.ts";
import { exitStatus, levelGate } from "../judge/results.ts";
import { Refusal } from "../refusal.ts";

export interface GateOptions {
  failOn?: Level;
  /** `false`: none, whatever the config says. */
  baseline?: string | false;
  updateBaseline?: boolean;
  /** Whose the baseline is, if it does not say so itself. */
  presumedOwner?: Owner;
  /** The names of the known profiles, no two of which are one crawler. */
  profiles?: string[];
}

export interface Gatekeeper {
  /** Throws a Refusal if the baseline is another crawler's. */
  admit(crawler: Owner): void;
  /** Sets what blocks in each of one crawler's runs. */
  apply(runs: Results[], plan: Pick<Plan, "order" | "unasked" | "crawler">): Results[];
}

export const DEFAULT_BASELINE = "crawlspec.baseline.yaml";

/** A bundled crawler with a fault switched on is still that crawler. */
const baseName = ({ name }: Owner) => name.replace(/^(reference|browser):.*/, "$1").toLowerCase();

/**
 * One crawler has other names as a profile, a command and a function, so its token also tells it.
 * A token that changes under the same name may be a regression, which is judged but not recorded.
 */
function isSameCrawler(one: Owner, other: Owner, { profiles = [], updateBaseline }: GateOptions): boolean {
  const tokens = [one, other].map(({ token }) => token?.toLowerCase());
  const sameToken = tokens.includes(undefined) ? undefined : tokens[0] === tokens[1];
  if (baseName(one) === baseName(other)) return !updateBaseline || sameToken !== false;
  const isProfile = (owner: Owner) => profiles.some((name) => name.toLowerCase() === baseName(owner));
  return sameToken === true && !(isProfile(one) && isProfile(other));
}

const describe = ({ name, token }: Owner) => (token ? `${name} (token ${token})` : name);

/** Reads the baseline now, so that a mistake in it is found before a run and not after. */
export async function gatekeeper(options: GateOptions): Promise<Gatekeeper> {
  const { failOn = "required", baseline, updateBaseline, presumedOwner } = options;
  if (baseline === false && updateBaseline)
    throw new Refusal("--no-baseline and --update-baseline cannot go together.");
  const byLevel = (run: Results): Results => ({ ...run, gate: levelGate(run.checks, failOn) });
  const path = baseline ?? (updateBaseline ? DEFAULT_BASELINE : undefined);
  if (!path) return { admit() {}, apply: (runs) => runs.map(byLevel) };
  const file = await import("../files/baseline.ts");
  const stored = !updateBaseline || existsSync(path) ? file.readBaseline(path) : undefined;
  const owner = stored?.owner ?? (updateBaseline ? presumedOwner : undefined);

  function admit(crawler: Owner): void {
    if (!owner || isSameCrawler(owner, crawler, options)) return;
    throw new Refusal(
      `${path} is the baseline of ${describe(owner)}, and this crawler is ${describe(crawler)}. ` +
        `Give it a file of its own with --baseline, or leave the baseline out with --no-baseline. If they are one crawler, write its name and token in the file's "crawler" and "token".`,
    );
  }

  return {
    admit,
    apply(runs, { order, unasked, crawler }) {
      admit(crawler);
      const exists = new Set([...order, ...unasked]);
      if (updateBaseline && runs.some((run) => exitStatus(run) === 2)) {
        return runs.map((run) =>
          byLevel({
            ...run,
            notes: [...run.notes, `${path} is left as it was: the run reached no verdict.`],
          }),
        );
      }
      if (updateBaseline) file.updateBaseline(path, runs, exists, crawler);
      const known = file.readBaseline(path);
      const neverPassed = failingThroughout(runs);
      return runs.map((run) => ({ ...run, gate: baselineGate(byLevel(run), known, exists, neverPassed) }));
    },
  };
}

import { appendFileSync, cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LoggedRequest } from "../../server/request.ts";
import type { Plan, PlannedScenario } from "../../suites/model/plan.ts";
import type { RunEvent } from "../judge/events.ts";
import { Refusal } from "../refusal.ts";
import { FILES } from "./own-files.ts";
import { readLog } from "./read-log.ts";
import { readPlan, runFolder } from "./read-run.ts";
import { type Destination, inRunFolder, refuseIfInside } from "./run-folder.ts";

interface Shard {
  folder: string;
  plan: Plan;
}

const MUST_AGREE: Record<string, (plan: Plan) => unknown> = {
  "number of shards": ({ shard }) => shard?.of,
  "crawlspec version": ({ version }) => version,
  seed: ({ seed }) => seed,
  crawler: ({ crawler }) => [crawler.name, crawler.version, crawler.token].filter(Boolean).join(" "),
  command: ({ crawler }) => crawler.command?.join(" "),
  addressing: ({ addressing }) => addressing,
  "choice of checks": ({ order }) => order.join(),
};

function refuseStrangers([first, ...others]: [Shard, ...Shard[]]): void {
  const all = [first, ...others];
  const whole = all.find(({ plan }) => !plan.shard);
  if (whole)
    throw new Refusal(
      `${whole.folder} is not a shard: it was run without --shard. To set runs side by side, use compare.`,
    );
  for (const [what, read] of Object.entries(MUST_AGREE)) {
    const odd = others.find(({ plan }) => read(plan) !== read(first.plan));
    const values =
      odd && `${read(odd.plan)}`.length < 80 ? ` (${read(first.plan)} and ${read(odd.plan)})` : "";
    if (odd)
      throw new Refusal(
        `${first.folder} and ${odd.folder} do not belong together: they differ in ${what}${values}.`,
      );
  }
  const of = first.plan.shard?.of ?? 0;
  for (let index = 1; index <= of; index++) {
    const [one, two] = all.filter(({ plan }) => plan.shard?.index === index);
    if (one && two)
      throw new Refusal(`Shard ${index}/${of} is given twice: ${one.folder} and ${two.folder}.`);
  }
  const missing = Array.from({ length: of }, (_, at) => at + 1).filter(
    (index) => !all.some(({ plan }) => plan.shard?.index === index),
  );
  if (missing.length > 0)
    throw new Refusal(`Missing: shard ${missing.map((index) => `${index}/${of}`).join(", ")}.`);
}

/** Shards repeat the scenarios that their own build on. Each counts once, from the shard that it was dealt to. */
function ownersOf(shards: Shard[]): Map<string, { shard: Shard; scenario: PlannedScenario }> {
  const owners = new Map<string, { shard: Shard; scenario: PlannedScenario }>();
  for (const shard of shards) {
    for (const scenario of shard.plan.scenarios) {
      const copy = { shard, scenario };
      const earlier = owners.get(scenario.id) ?? copy;
      const [owner, other] = scenario.checks.some(({ chosen }) => chosen) ? [copy, earlier] : [earlier, copy];
      const more = other.scenario.checks.filter(
        ({ id }) => !owner.scenario.checks.some((check) => check.id === id),
      );
      owners.set(scenario.id, {
        ...owner,
        scenario: { ...owner.scenario, checks: [...owner.scenario.checks, ...more] },
      });
    }
  }
  return owners;
}

/** Joins the shards' logs into one run folder, as if they had run one after another. */
export async function mergeShards(
  paths: string[],
  destination: Destination,
  admit: (crawler: Plan["crawler"]) => void,
): Promise<string> {
  const [first, ...others] = paths.map(runFolder).map((folder) => ({ folder, plan: readPlan(folder) }));
  if (!first) throw new Refusal("Name the shards' folders.");
  refuseStrangers([first, ...others]);
  refuseIfInside(destination.out, paths);
  admit(first.plan.crawler);
  const shards = [first, ...others].sort((a, b) => (a.plan.shard?.index ?? 0) - (b.plan.shard?.index ?? 0));
  return inRunFolder(destination, first.plan.crawler.name, (folder) => writeMerged(first, shards, folder));
}

async function writeMerged(first: Shard, shards: Shard[], folder: string): Promise<string> {
  const owners = ownersOf(shards);
  const append = (name: string, entries: object[]) =>
    appendFileSync(join(folder, name), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  const reached = { at: 0, crawl: 0, attempt: 0 };
  let finished = 0;

  for (const shard of shards) {
    const shift = { ...reached };
    const moved = (event: RunEvent): RunEvent[] => {
      const copy = { ...event, at: event.at + shift.at };
      reached.at = Math.max(reached.at, copy.at);
      if ("crawl" in copy) copy.crawl += shift.crawl;
      if (copy.type === "run-end" && !copy.interrupted) finished++;
      if (copy.type === "run-end" || (copy.type === "run-start" && shard !== shards[0])) return [];
      if (copy.type !== "crawl-start") return [copy];
      const logs = join(shard.folder, FILES.crawls, String(copy.crawl - shift.crawl));
      if (existsSync(logs)) cpSync(logs, join(folder, FILES.crawls, String(copy.crawl)), { recursive: true });
      const attempts = copy.attempts.map((start) => {
        const owner = owners.get(start.scenario);
        const counts = owner?.shard === shard || owner?.scenario.checks.length === 0;
        return {
          ...start,
          attempt: start.attempt + shift.attempt,
          scenario: counts ? start.scenario : `${start.scenario} (repeated)`,
        };
      });
      reached.crawl = Math.max(reached.crawl, copy.crawl);
      reached.attempt = Math.max(reached.attempt, ...attempts.map(({ attempt }) => attempt));
      return [{ ...copy, attempts }];
    };
    for await (const events of readLog<RunEvent>(join(shard.folder, FILES.events)))
      append(FILES.events, events.flatMap(moved));
    for await (const requests of readLog<LoggedRequest>(join(shard.folder, FILES.requests))) {
      const later = ({ attempt, start, end }: LoggedRequest) => ({
        attempt: attempt && attempt + shift.attempt,
        start: start + shift.at,
        end: end + shift.at,
      });
      append(
        FILES.requests,
        requests.map((request) => ({ ...request, ...later(request) })),
      );
    }
  }
  append(FILES.events, [{ type: "run-end", interrupted: finished < shards.length, at: reached.at }]);

  const rank = new Map(first.plan.order.map((id, at) => [id, at]));
  const place = ({ checks }: PlannedScenario) => rank.get(checks[0]?.id ?? "") ?? -1;
  const plan: Plan = {
    ...first.plan,
    shard: undefined,
    pace: Math.max(...shards.map((shard) => shard.plan.pace)),
    notes: [...new Set(shards.flatMap((shard) => shard.plan.notes))],
    scenarios: [...owners.values()].map(({ scenario }) => scenario).sort((a, b) => place(a) - place(b)),
  };
  writeFileSync(join(folder, FILES.plan), JSON.stringify(plan));
  return folder;
}

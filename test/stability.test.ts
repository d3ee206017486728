import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { profileNamed } from "../runner/subjects/profiles.ts";
import { REFERENCE, workspace } from "./cli.ts";
import { withProgram } from "./programs.ts";
import { contradictions, judged, judgedInProcess, outcomesOf } from "./runs.ts";

// The long ones run under `npm run proof`.
const full = process.env.PROOF === "full";
const LONG = { timeout: 1_800_000 };

async function oneUrlEach(name) {
  const profile = await profileNamed(name);
  // Naming {url} anywhere makes it one URL a process.
  return { ...profile, env: { ...profile.env, START_URL: "{url}" } };
}

function keepCoresBusy({ onTestFinished }) {
  const spinners = [1, 2].map(() =>
    spawn(process.execPath, ["-e", "for (const end = Date.now() + 900000; Date.now() < end; );"]),
  );
  onTestFinished(() => spinners.map((spinner) => spinner.kill()));
}

test("the reference crawler's outcomes do not depend on how it is driven", LONG, async (context) => {
  const expected = outcomesOf(await judgedInProcess([], { seed: 0 }));
  for (let seed = 1; seed <= (full ? 20 : 1); seed++) {
    if (seed === 15) keepCoresBusy(context);
    const profile = seed % 5 === 0 ? await oneUrlEach("reference") : "reference";
    expect(
      outcomesOf(await judged(profile, { seed, addressing: seed % 2 ? "port" : "address" })),
      `seed ${seed}`,
    ).toEqual(expected);
  }
});

test.runIf(full).for(["wget", "scrapy"])(
  "%s never passes a check one way and fails it another",
  LONG,
  async (name, context) => {
    withProgram(context, name);
    const usual = await judged(name);
    expect(contradictions(await judged(name, { addressing: "port" }), usual)).toEqual([]);
    expect(contradictions(await judged(await oneUrlEach(name)), usual)).toEqual([]);
    keepCoresBusy(context);
    expect(contradictions(await judged(name), usual)).toEqual([]);
  },
);

const oneStartUrl = {
  swap(clean) {
    let starts = 0;
    return { enqueue: (task) => (task.via !== "start" || starts++ === 0) && clean.enqueue(task) };
  },
};
const slow = (...more) => ["--out", "out", "--", ...REFERENCE, "--pause", "1", "--stay", ...more, "{url}"];

test(
  "a correct crawler that takes one URL, stays on its host and always waits conforms",
  LONG,
  async (context) => {
    const { summary, causes } = await judgedInProcess([oneStartUrl], {}, { pause: 1, stay: true });
    context.expect([summary.rfc9309, causes]).toEqual(["conforms", []]);
  },
);

test("waiting by habit does not pass for obeying Crawl-delay", async (context) => {
  const { crawlspec, results } = workspace(context);
  await crawlspec("run", "--check", "politeness/crawl-delay/whole", slow("--fault", "ignores-crawl-delay"));
  expect(results().checks[0].outcome).toBe("fail");
});

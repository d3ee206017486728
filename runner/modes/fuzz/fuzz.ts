import { join } from "node:path";
import { stringify } from "yaml";
import { plural, whole } from "../../../reports/text.ts";
import { scenarioOf } from "../../../suites/generated/shrink.ts";
import { suite } from "../../../suites/model/author.ts";
import { calibrate } from "../../engine/calibrate.ts";
import { makePlan } from "../../engine/plan.ts";
import { crawlPlan } from "../../engine/schedule.ts";
import { select } from "../../engine/selection.ts";
import { writeWhole } from "../../files/write-whole.ts";
import { Refusal } from "../../refusal.ts";
import type { Crawler } from "../../subjects/crawler.ts";
import {
  headerFor,
  type Judged,
  jobsFor,
  type RunSettings,
  scaledBy,
  settingFor,
  withHarness,
} from "../run.ts";
import { type Search, searchFor } from "./search.ts";

export const FINDINGS = "findings.yaml";

/** Searches a crawler for disagreements with RFC 9309, then judges each finding in a crawl of its own. */
export async function fuzz(
  crawler: Crawler,
  settings: RunSettings,
  seconds: number,
): Promise<Judged & { search: Search }> {
  const declared = settingFor(settings, crawler);
  return withHarness(
    { ...settings, writes: [FINDINGS] },
    crawler,
    `${crawler.facts.name}-fuzz`,
    async (harness) => {
      const calibration = await calibrate(harness, crawler, declared, settings);
      const setting = scaledBy(calibration, declared);
      const jobs = Math.min(jobsFor(settings, crawler, calibration), calibration.usualPause < 0.05 ? 4 : 32);
      const began = harness.clock();
      const onSearch = ({ decisions, findings }: Search) => {
        const done = Math.min(seconds, (harness.clock() - began) / 1000);
        settings.onProgress?.({
          stage: "searching",
          crawler: crawler.facts.name,
          done,
          of: seconds,
          decisions,
          findings: findings.length,
        });
      };
      const search = await searchFor(
        { harness, crawler, calibration, setting, jobs, timeout: settings.timeout },
        seconds,
        onSearch,
      );
      if (search.decisions === 0)
        throw new Refusal(
          `${crawler.facts.name} finished none of the generated sites, so nothing was decided.`,
        );

      const { findings, unrepeatable, decisions, files } = search;
      const ordered = findings.toSorted(
        (a, b) => Number(a.minimal.allowed) - Number(b.minimal.allowed) || b.cases - a.cases,
      );
      const found = suite(
        "fuzz",
        "Findings of crawlspec fuzz",
        ordered.map(({ minimal, cases }, at) => scenarioOf(minimal, at + 1, cases)),
      );
      const file = join(harness.folder, FINDINGS);
      if (findings.length > 0) writeWhole(file, stringify(found, { lineWidth: 0 }));
      const overBlocks = findings.filter(({ minimal }) => minimal.allowed).length;
      harness.notes.push(
        `Compared ${plural(decisions, "URL decision")} on ${plural(files, "generated file")}, ${whole(decisions / search.seconds)} a second. ` +
          `Kinds of trespass: ${findings.length - overBlocks}. Kinds of over-blocking: ${overBlocks}.`,
        ...(setting.token === null
          ? ["The product token is unknown, so no group named it: add --agent TOKEN."]
          : []),
        ...unrepeatable
          .slice(0, 3)
          .map(
            ({ url, lines }) =>
              `It once fetched ${url} against ${JSON.stringify(lines.join("\n"))}, and not again: look for a race.`,
          ),
      );

      const header = headerFor("fuzz", harness, crawler, settings, calibration);
      const rerun = { ...header.rerun, own: ["--suite", file] };
      const judge = harness.adopt(
        makePlan([found], select([found], {}), setting, crawler, { ...header, rerun }),
      );
      await crawlPlan({ harness, crawler, judge, calibration, setting, jobs, timeout: settings.timeout });
      return { folder: harness.folder, judge, search };
    },
  );
}

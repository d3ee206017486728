import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Format } from "../../suites/model/vocabulary.ts";
import { Refusal } from "../refusal.ts";

export const FORMAT = 1;

export const FILES = {
  events: "events.jsonl",
  requests: "requests.jsonl",
  plan: "plan.json",
  results: "results.json",
  report: "report.html",
  crawls: "crawls",
  ca: "crawls/ca.pem",
  /** What a rerun command needs of a call to the library. */
  rerun: "crawls/rerun",
  /** Present while a harness writes the folder; holds its process id. */
  lock: "running.pid",
  /** Marks a folder of several runs. */
  comparison: "comparison.json",
} as const;

export function head(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const file = openSync(path, "r");
  const buffer = Buffer.alloc(1024);
  const text = buffer.toString("latin1", 0, readSync(file, buffer));
  closeSync(file);
  return text;
}

/** How each file that crawlspec writes begins. A user's file of the same name does not. */
const BEGINNINGS: Record<string, RegExp> = {
  [FILES.events]: /^\{"type":"run-start"/,
  [FILES.requests]: /^(?:\{"attempt":|$)/,
  [FILES.plan]: /^\{"format":\d+,"version":/,
  [FILES.results]: /^\{"format":\d+,"version":/,
  [FILES.report]: /^<!doctype html>.*img-src data:; connect-src 'self'; script-src 'sha256-/s,
  [FILES.lock]: /^\d+$/,
  [FILES.comparison]: /^\{"crawlspec"/,
  [FILES.ca]: /^-----BEGIN CERTIFICATE/,
  "report.md": /^# crawlspec(?::| comparison\n)/,
  "scores.csv": /^crawler,crawler_version,seed,/,
  "checks.csv": /^crawler,crawler_version,seed,/,
  "requests.csv": /^crawler,seed,scenario,attempt,/,
  "junit.xml": /^<\?xml.*\n<testsuites name="crawlspec"/,
  "ready.json": /^\{\n {2}"hub":/,
  "findings.yaml": /^name: fuzz\ntitle: Findings of crawlspec fuzz\n/,
  "urls.txt": /^https?:/,
  "ca.pem": /^-----BEGIN CERTIFICATE/,
};

const eventsOf = (folder: string) => (isRun(folder) ? readFileSync(join(folder, FILES.events), "utf8") : "");

function isOurs(folder: string, name: string): boolean {
  const path = join(folder, name);
  const text = head(path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile() || !BEGINNINGS[name]?.test(text)) return false;
  const isOfMode = (mode: string) => head(join(folder, FILES.plan)).includes(`"mode":"${mode}"`);
  if (name === "findings.yaml") return isOfMode("fuzz");
  if (name === "urls.txt")
    return (
      isOfMode("serve") && eventsOf(folder).includes(`"${URL.parse(text.split("\n")[0] ?? "")?.origin}"`)
    );
  return (
    name !== "ca.pem" || Buffer.from(text.replace(/^-.*/gm, ""), "base64").includes("crawlspec throw-away CA")
  );
}

export const isRun = (folder: string): boolean => isOurs(folder, FILES.events);
export const isComparison = (folder: string): boolean => isOurs(folder, FILES.comparison);

/** The runs that a comparison has made in its own folder, relative to it. */
export function runsBegunIn(folder: string): string[] {
  if (!isComparison(folder)) return [];
  const {
    columns = [],
    begun = columns.flatMap(({ runs }) => runs),
  }: { columns?: { runs: string[] }[]; begun?: string[] } = JSON.parse(
    readFileSync(join(folder, FILES.comparison), "utf8"),
  );
  return begun.filter((run) => /^runs\/[^./][^/]*$/.test(run));
}

/** All that crawlspec has written into a folder, relative to it. */
export function ownFiles(folder: string): string[] {
  const crawls = [...eventsOf(folder).matchAll(/^\{"type":"crawl-start","crawl":(\d+)/gm)].map(
    ([, id = ""]) => join(FILES.crawls, id),
  );
  return [
    ...[...crawls, FILES.rerun].filter((name) => existsSync(join(folder, name))),
    ...runsBegunIn(folder).flatMap((run) => ownFiles(join(folder, run)).map((name) => join(run, name))),
    ...Object.keys(BEGINNINGS).filter((name) => isOurs(folder, name)),
  ];
}

const EXPORTS: Partial<Record<Format, string[]>> = {
  markdown: ["report.md"],
  csv: ["scores.csv", "checks.csv", "requests.csv"],
  junit: ["junit.xml"],
};

export const exportsOf = (formats: Format[]): string[] => formats.flatMap((format) => EXPORTS[format] ?? []);

export function refuseToOverwrite(folder: string, names: string[]): void {
  const theirs = names.find((name) => existsSync(join(folder, name)) && !isOurs(folder, name));
  if (theirs)
    throw new Refusal(
      `${join(folder, theirs)} was not written by crawlspec, and would be overwritten. Move it, or use another folder.`,
    );
}

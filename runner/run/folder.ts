import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { join, resolve, sep } from "node:path";
import { signalProcess } from "../launch/process-tree.ts";
import { messageOf, Refusal } from "../refusal.ts";

export const FORMAT = 1;

export const FILES = {
  events: "events.jsonl",
  requests: "requests.jsonl",
  plan: "plan.json",
  results: "results.json",
  report: "report.html",
  crawls: "crawls",
  /** Present while a harness writes the folder; holds its process id. */
  lock: "running.pid",
  /** Marks a folder of several runs. */
  comparison: "comparison.json",
} as const;

/** All that crawlspec writes into a folder, and so all that it removes to use one again. */
const OURS = [
  ...Object.values(FILES),
  "report.md",
  "scores.csv",
  "checks.csv",
  "requests.csv",
  "junit.xml",
  "ca.pem",
  "urls.txt",
  "ready.json",

  "findings.yaml",
  "runs",
];

function head(path: string): string {
  if (!existsSync(path)) return "";
  const file = openSync(path, "r");
  const buffer = Buffer.alloc(64);
  const text = buffer.toString("latin1", 0, readSync(file, buffer));
  closeSync(file);
  return text;
}

export const isRun = (folder: string): boolean =>
  head(join(folder, FILES.events)).startsWith('{"type":"run-start"');

export const isComparison = (folder: string): boolean =>
  head(join(folder, FILES.comparison)).startsWith('{"crawlspec"');

export const fileName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
    .replace(/^\.+/, "")
    .slice(0, 80) || "crawler";

function newFolder(name: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  for (let count = 1; ; count++) {
    const folder = resolve("crawlspec-runs", `${fileName(name)}-${stamp}${count > 1 ? `-${count}` : ""}`);
    if (mkdirSync(folder, { recursive: true }) !== undefined) return folder;
  }
}

function empty(folder: string): void {
  if (!statSync(folder).isDirectory()) throw new Refusal(`${folder} is a file. Give --out a folder.`);
  const present = readdirSync(folder);
  if (present.length === 0) return;
  if (!isRun(folder) && !isComparison(folder)) {
    throw new Refusal(`${folder} holds files and is not a crawlspec run. Give --out a new or empty folder.`);
  }
  const owner = Number(head(join(folder, FILES.lock)));
  if (owner > 0 && signalProcess(owner, 0)) {
    throw new Refusal(`Another run (process ${owner}) is writing to ${folder}. Give --out another folder.`);
  }
  const ours = OURS.filter((name) => name !== "runs" || isComparison(folder));
  for (const name of present) if (ours.includes(name)) rmSync(join(folder, name), { recursive: true });
}

/** Replacing a folder must not cost the user a file that the command reads. */
export function refuseIfInside(out: string | undefined, inputs: string[]): void {
  const real = (path: string) => (existsSync(path) ? realpathSync(path) : resolve(path)) + sep;
  const inside = out !== undefined && inputs.find((input) => real(input).startsWith(real(out)));
  if (inside)
    throw new Refusal(`--out would replace ${inside}, which this command reads. Give it another folder.`);
}

/** A folder to write a run into. An earlier run in it is replaced; anything else is refused. */
export function claimFolder(out: string | undefined, name: string): string {
  try {
    if (out === undefined) return newFolder(name);
    const folder = resolve(out);
    if (existsSync(folder)) empty(folder);
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`Cannot write the run folder: ${messageOf(error)}`);
  }
}

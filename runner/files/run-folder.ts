import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { list } from "../../suites/model/ref.ts";
import type { Format } from "../../suites/model/vocabulary.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { exportsOf, FILES, head, isComparison, isRun, ownFiles, refuseToOverwrite } from "./own-files.ts";

/** Where an earlier run waits until the one that replaces it has been logged. */
const EARLIER = ".earlier-run";

export interface Destination {
  out?: string;
  format?: Format | Format[];
  writes?: string[];
}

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

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function refuseToReuse(folder: string, { format, writes = [] }: Destination): void {
  if (!statSync(folder).isDirectory()) throw new Refusal(`${folder} is a file. Give --out a folder.`);
  const withinComparison = isComparison(dirname(dirname(folder)));
  if (readdirSync(folder).length > 0 && !isRun(folder) && !isComparison(folder) && !withinComparison)
    throw new Refusal(`${folder} holds files and is not a crawlspec run. Give --out a new or empty folder.`);
  const owner = Number(head(join(folder, FILES.lock)));
  if (owner > 0 && isAlive(owner))
    throw new Refusal(`Another run (process ${owner}) is writing to ${folder}. Give --out another folder.`);
  const { events, requests, plan, results, report, lock } = FILES;
  refuseToOverwrite(folder, [
    events,
    requests,
    plan,
    results,
    report,
    lock,
    ...exportsOf(list(format)),
    ...writes,
  ]);
}

/** Moves files between two folders, and removes the subfolders that this leaves empty. */
function move(names: string[], from: string, to: string): void {
  for (const name of names) {
    mkdirSync(dirname(join(to, name)), { recursive: true });
    rmSync(join(to, name), { recursive: true, force: true });
    renameSync(join(from, name), join(to, name));
    for (let up = dirname(name); up !== "." && readdirSync(join(from, up)).length === 0; up = dirname(up))
      rmdirSync(join(from, up));
  }
}

/** Replacing a folder must not cost the user a file that the command reads. */
export function refuseIfInside(out: string | undefined, inputs: string[]): void {
  const real = (path: string) => (existsSync(path) ? realpathSync(path) : resolve(path)) + sep;
  const inside = out !== undefined && inputs.find((input) => real(input).startsWith(real(out)));
  if (inside)
    throw new Refusal(`--out would replace ${inside}, which this command reads. Give it another folder.`);
}

function claim(destination: Destination, name: string): { folder: string; earlier: string[] } {
  try {
    if (destination.out === undefined) return { folder: newFolder(name), earlier: [] };
    const folder = resolve(destination.out);
    if (existsSync(folder)) refuseToReuse(folder, destination);
    mkdirSync(folder, { recursive: true });
    const earlier = ownFiles(folder);
    rmSync(join(folder, EARLIER), { recursive: true, force: true });
    move(earlier, folder, join(folder, EARLIER));
    return { folder, earlier };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`Cannot write the run folder: ${messageOf(error)}`);
  }
}

/** Gives `work` a folder to write a run into. An earlier run in it is replaced, unless `work` throws. */
export async function inRunFolder<T>(
  destination: Destination,
  name: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const { folder, earlier } = claim(destination, name);
  const aside = join(folder, EARLIER);
  const result = await work(folder).catch((error) => {
    if (earlier.length === 0) throw error;
    move(ownFiles(folder), folder, join(aside, "failed"));
    move(earlier, aside, folder);
    rmSync(aside, { recursive: true });
    throw error;
  });
  rmSync(aside, { recursive: true, force: true });
  return result;
}

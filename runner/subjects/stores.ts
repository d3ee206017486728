import { join, resolve } from "node:path";
import type { Profile } from "../../crawlers/profiles/profile.ts";
import type { StoreName } from "../../suites/model/vocabulary.ts";
import { messageOf } from "../refusal.ts";
import type { Job, Running, StoreReading, Wanted } from "./crawler.ts";
import type { Filled } from "./placeholders.ts";
import { exitOf, launch } from "./process.ts";
import { scanPath } from "./store-files.ts";
import { search } from "./store-search.ts";

const AFTER_SECONDS = 600;

/** Reads a crawl's stores for the canaries that its checks ask about. */
export async function readStores(
  { after, stores = {} }: Profile,
  filled: Filled,
  job: Job,
  running: Running,
  wanted: Map<StoreName, Wanted>,
): Promise<Map<StoreName, StoreReading>> {
  const options = {
    env: filled.env,
    secrets: filled.secrets,
    log: join(job.folder, "after-"),
    seconds: AFTER_SECONDS,
  };
  const prepared = after && (await launch(filled.command(after), options).outcome);
  // The run's own files name every canary.
  const run = resolve(job.folder, "../..");

  async function read(name: StoreName, asked: Wanted): Promise<StoreReading> {
    const store = stores[name] ?? "";
    const words = [...asked.controls, ...asked.others, asked.unserved];
    if (prepared && prepared.code !== 0)
      throw new Error(`its after command ended with ${exitOf(prepared, after[0] ?? "").detail}`);
    const found =
      typeof store !== "string"
        ? await search(store, filled, asked)
        : store === "stdout"
          ? running.printed
          : await scanPath(resolve(filled.text(store)), words, run);
    if (found?.has(asked.unserved)) throw new Error("it claims to hold a word that was never served");
    return { found: words.filter((word) => found?.has(word)) };
  }

  const readings = new Map<StoreName, StoreReading>();
  for (const [name, asked] of wanted) {
    const unreadable = (error: unknown) => ({
      found: [],
      problem: `The ${name} store cannot be used: ${filled.secrets.hide(messageOf(error))}.`,
    });
    readings.set(name, await read(name, asked).catch(unreadable));
  }
  return readings;
}

import type { Profile } from "./profile.ts";

/** The bundled crawler, with the named faults switched on. */
export function referenceProfile(faults: string[] = [], flags: string[] = []): Profile {
  return {
    about: "The bundled crawler, correct on everything. reference:FAULT switches a fault on.",
    command: [
      "{node}",
      "{reference}",
      ...faults.flatMap((fault) => ["--fault", fault]),
      ...flags,
      ...["--out", "{out}", "--rules", "{rules}", "--list", "{urlfile}"],
    ],
    token: "crawlspecbot",
    stores: {
      index: "{out}/index.jsonl",
      snippet: "{out}/snippet.jsonl",
      cache: "{out}/cache.jsonl",
      training: "{out}/training.jsonl",
    },
    robots: "as shipped",
  };
}

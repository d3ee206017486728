import { setTimeout as sleep } from "node:timers/promises";
import type { Search } from "../../crawlers/profiles/profile.ts";
import { clip } from "../../reports/text.ts";
import type { Wanted } from "./crawler.ts";
import type { Filled } from "./placeholders.ts";
import { launch } from "./process.ts";

const QUERY_SECONDS = 30;
const POLL_MS = 500;

async function answerTo(word: string, { command, url = "" }: Search, filled: Filled): Promise<string> {
  const ask = (template: string) => template.replaceAll("{word}", word);
  if (command) {
    const { error, stdout } = await launch(filled.command(command.map(ask)), {
      env: filled.env,
      seconds: QUERY_SECONDS,
    }).outcome;
    if (error) throw error;
    return stdout;
  }
  const response = await fetch(filled.text(ask(url)), { signal: AbortSignal.timeout(QUERY_SECONDS * 1000) });
  return response.text();
}

/** Asks a search engine about each canary, once the controls have been committed. */
export async function search(
  spec: Search,
  filled: Filled,
  { controls, others, unserved }: Wanted,
): Promise<Set<string>> {
  const found = new Set<string>();
  const look = async (words: string[]) => {
    for (const word of words.filter((candidate) => !found.has(candidate))) {
      const answer = await answerTo(word, spec, filled);
      const hits = new RegExp(spec.hits).exec(answer)?.[1]?.replace(/\D/g, "");
      if (!hits)
        throw new Error(
          `/${spec.hits}/ finds no hit count in the answer "${clip(filled.secrets.hide(answer.trim()), 120)}"`,
        );
      if (Number(hits) > 0) found.add(word);
    }
  };

  await look([unserved]);
  if (found.has(unserved)) return found;
  const deadline = performance.now() + (spec.wait ?? 30) * 1000;
  await look(controls);
  while (controls.some((word) => !found.has(word)) && performance.now() < deadline) {
    await sleep(POLL_MS);
    await look(controls);
  }
  await look(others);
  return found;
}

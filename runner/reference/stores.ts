import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Crawler } from "./crawler.ts";
import type { Directives } from "./directives.ts";
import type { Page } from "./page.ts";

export interface StoreParts {
  keep(page: Page, directives: Directives): Promise<void>;
}

export function storeParts(crawler: Crawler): StoreParts {
  return {
    async keep(page, directives) {
      const { out } = crawler.options;
      if (!out || directives.has("noindex")) return;
      appendFileSync(
        join(out, "index.jsonl"),
        `${JSON.stringify({ url: page.url, text: crawler.decode(page) })}\n`,
      );
    },
  };
}

import type { Check } from "../model/built-in.ts";

/** For an info check on one URL: what it means if the crawler requests it, and if it does not. */
export function either(url: string, meaning: { requested: string; skipped: string }): Check["readings"] {
  return [
    { requested: url, says: meaning.requested },
    { skipped: url, says: meaning.skipped },
  ];
}

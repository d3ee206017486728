import { closest, distance } from "fastest-levenshtein";

/** A sentence that offers the nearest known word, with a leading space, or nothing if none is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const nearest = closest(word.toLowerCase(), known);
  const near = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return near ? ` Did you mean "${nearest}"?` : "";
}

import { hash } from "node:crypto";

const CONSONANTS = "bdfgklmnprtv";
const VOWELS = "aeiou";

function syllables(length: number, key: unknown[]): string {
  const digest = hash("sha1", JSON.stringify(key), "buffer");
  let word = "";
  for (let at = 0; at < length; at++) {
    const letters = at % 2 === 0 ? CONSONANTS : VOWELS;
    word += letters[digest.readUInt8(at) % letters.length];
  }
  return word;
}

/** Seven letters fixed by the key. All words are equally long, so none is a prefix of another. */
export function wordFor(...key: unknown[]): string {
  return syllables(7, key);
}

/**
 * Twelve letters, which old indexers keep whole, ending in a consonant that no stemmer strips.
 * The prefix lets one pattern find every canary in a store.
 */
export function canaryFor(...key: unknown[]): string {
  const digest = hash("sha1", JSON.stringify(key), "buffer");
  const letters = CONSONANTS + VOWELS;
  return `zq${Array.from(digest.subarray(0, 9), (byte) => letters[byte % letters.length]).join("")}k`;
}

export const CANARY = /zq[a-prt-v]{9}k/gi;
export const CANARY_LENGTH = 12;

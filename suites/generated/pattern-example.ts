import { type AST, RegExpParser } from "@eslint-community/regexpp";

const CHARACTERS = [..."xabcdefghijklmnopqrstuvwyz1234567890XABCDEFGHIJKLMNOPQRSTUVWYZ-_./?&=%~:"];
const MAX_REPEATS = 100;

/**
 * A text that a pattern probably matches: the first of each choice, and `optional` of whatever may be left out.
 * Look-arounds and back-references are passed over, so the caller must try the result.
 */
export function exampleOf(pattern: string, optional: 0 | 1): string {
  function example(node: AST.Pattern | AST.Element): string {
    switch (node.type) {
      case "Pattern":
      case "Group":
      case "CapturingGroup":
        return node.alternatives[0]?.elements.map(example).join("") ?? "";
      case "Quantifier":
        return example(node.element).repeat(Math.min(Math.max(node.min, optional), node.max, MAX_REPEATS));
      case "Character":
        return String.fromCodePoint(node.value);
      case "CharacterSet":
      case "CharacterClass":
      case "ExpressionCharacterClass":
        return CHARACTERS.find((character) => new RegExp(node.raw).test(character)) ?? "";
      case "Assertion":
      case "Backreference":
        return "";
    }
  }
  return example(new RegExpParser().parsePattern(pattern));
}

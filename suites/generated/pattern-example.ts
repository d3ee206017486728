const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?::|<?[=!]|<\w+>))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const CHARACTERS = [..."xabcdefghijklmnopqrstuvwyz1234567890XABCDEFGHIJKLMNOPQRSTUVWYZ-_./?&=%~:"];
const MAX_REPEATS = 100;

function characterFor(token: string): string {
  if (/^(?:[$^]|\\[bB])$/.test(token)) return "";
  if (!/^(?:[.[]|\\\w)/.test(token)) return token.slice(-1);
  return CHARACTERS.find((character) => new RegExp(token).test(character)) ?? "";
}

/**
 * A text that a pattern probably matches: the first of each choice, and `optional` of whatever may be left out.
 * Look-arounds and back-references are passed over, so the caller must try the result.
 */
export function exampleOf(pattern: string, optional: 0 | 1): string {
  const tokens = [...(pattern.match(TOKEN) ?? [])];
  function group(): string {
    const pieces: string[] = [];
    let chosen: string | undefined;
    for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
      const least = /^(?:[*+?]|\{(\d+))/.exec(token);
      if (token === "|") chosen ??= pieces.join("");
      else if (least) {
        const times = Math.max(optional, Number(least[1] ?? token.startsWith("+")));
        pieces.push((pieces.pop() ?? "").repeat(Math.min(times, MAX_REPEATS)));
      } else if (token.startsWith("(")) {
        const inner = group();
        pieces.push(/[=!]/.test(token) ? "" : inner);
      } else pieces.push(characterFor(token));
    }
    return chosen ?? pieces.join("");
  }
  return group();
}

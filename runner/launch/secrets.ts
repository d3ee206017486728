import { hidePasswords, REDACTED } from "../../server/request.ts";

const SECRET_NAME = /pass(?:word|wd)|secret|token|api[-_]?key|auth|cookie|credential/i;

/** A command line as it may be published. */
export function withoutSecrets(words: string[]): string[] {
  return words.map((word, at) => {
    const flag = words[at - 1] ?? "";
    if (/^--[\w-]+$/.test(flag) && SECRET_NAME.test(flag) && !word.startsWith("-") && !word.includes("{"))
      return REDACTED;
    const [, name = "", sign] = /^(-{0,2}[\w-]+)(=)./.exec(word) ?? [];
    if (SECRET_NAME.test(name)) return `${name}${sign}${REDACTED}`;
    if (/^(?:-u|--(?:proxy-)?user)$/.test(flag)) return word.replace(/:.*/s, `:${REDACTED}`);
    return hidePasswords(word).replace(/((?:authorization|cookie|api-?key)\s*:).*/is, `$1 ${REDACTED}`);
  });
}

export function envWithoutSecrets(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [
      name,
      SECRET_NAME.test(name) ? REDACTED : hidePasswords(value),
    ]),
  );
}

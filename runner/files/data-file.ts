import { resolve } from "node:path";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf, Refusal } from "../refusal.ts";
import { sameWord } from "./spelling.ts";
import { readUserText } from "./user-file.ts";
import { validate } from "./validate.ts";

/** Where the deepest part of a path that exists is written. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && sameWord(item.key.value, key))
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/** A YAML file, or a JSON one, since JSON is YAML. The document keeps its comments. */
export function readYaml<T>(path: string, schema: z.ZodType<T>): { data: T; document: Document } {
  const lineCounter = new LineCounter();
  const text = readUserText(path).replace(/\r\n?/g, "\n");
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
  });
  const place = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return `${path}:${line}:${col}`;
  };
  const [error] = document.errors;
  const stray = error && /^<{7}|\u00A0/m.exec(text);
  if (stray)
    throw new Refusal(
      `${place(stray.index)}: ${stray[0].length > 1 ? "a merge conflict is still open" : "a no-break space, where YAML needs a plain one"}.`,
    );
  if (error) throw new Refusal(`${place(error.pos[0])}: ${error.message}.`);
  try {
    // An unquoted {url} is a map to YAML, and would otherwise be reported as the wrong type.
    const value = document.toJS({ reviver: (_, item) => asPlaceholder(item) ?? item }) ?? {};
    return { data: validate(value, schema, (at) => place(offsetOf(document, at))), document };
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : new Refusal(`${path}: ${messageOf(thrown)}.`);
  }
}

function asPlaceholder(value: unknown): string | undefined {
  const [only, ...more] = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const known = only && /^(?:urls?|urlfile|out|rules|ca|proxy|word|delay|node)$/.test(only[0]);
  return known && only[1] === null && more.length === 0 ? `{${only[0]}}` : undefined;
}

/** Data from YAML, JSON, or the default export of a TypeScript or JavaScript module. */
export async function readData<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  if (!/\.[cm]?[jt]s$/i.test(path)) return readYaml(path, schema).data;
  readUserText(path);
  const { createJiti } = await import("jiti");
  const value = await createJiti(import.meta.url, { fsCache: false })
    .import(resolve(path), { default: true })
    .catch((error) => {
      throw new Refusal(`Cannot load ${path}: ${messageOf(error)}`);
    });
  return validate(value, schema, () => path);
}

import { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const plain = (word: string) => word.trim().toLowerCase().replace(/[-_ ]/g, "");
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function choices(schema: unknown): Schema[] {
  if (!isRecord(schema)) return [];
  return [schema as Schema, ...((schema as Schema).anyOf ?? []).flatMap(choices)];
}

function keysOf(schemas: Schema[]): string[] {
  const named = (schema: Schema) => choices(schema.propertyNames).flatMap((names) => names.enum ?? []);
  return schemas.flatMap((schema) => [...Object.keys(schema.properties ?? {}), ...named(schema).map(String)]);
}

function below(schemas: Schema[], key: PropertyKey): Schema[] {
  return schemas.flatMap(({ items, properties, additionalProperties }) =>
    choices(typeof key === "number" ? items : (properties?.[String(key)] ?? additionalProperties)),
  );
}

function respell(value: unknown, schemas: Schema[]): unknown {
  const meant = (word: string, known: unknown[]) =>
    known.find((candidate) => typeof candidate === "string" && plain(candidate) === plain(word)) ?? word;
  const takes = (type: string) => schemas.some((schema) => schema.type === type);
  if (typeof value === "string" && takes("boolean") && /^(?:yes|no|true|false)$/i.test(value))
    return /^[yt]/i.test(value);
  if (typeof value === "string" && value.includes(",") && below(schemas, 0).some((item) => item.enum))
    return respell(value.split(","), schemas);
  if (typeof value === "string")
    return meant(
      value,
      schemas.flatMap((schema) => schema.enum ?? []),
    );
  if (Array.isArray(value)) return value.map((item) => respell(item, below(schemas, 0)));
  if (!isRecord(value) || schemas.length === 0) return value;
  const known = keysOf(schemas);
  const entries = Object.entries(value).flatMap(([written, item]) => {
    const fixed = String(meant(written, known));
    const key = Object.hasOwn(value, fixed) ? written : fixed;
    const inner = below(schemas, key);
    const leftEmpty =
      item === null && inner.length > 0 && !inner.some(({ type }) => [type].flat().includes("null"));
    return leftEmpty ? [] : [[key, respell(item, inner)]];
  });
  return Object.fromEntries(entries);
}

export const jsonSchemaOf = (schema: z.ZodType): Schema =>
  z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });

/** Forgives letter case, dashes for capitals, and keys left empty, where the schema leaves no doubt. */
export function asMeant(value: unknown, schema: z.ZodType): unknown {
  return respell(value, choices(jsonSchemaOf(schema)));
}

export function keysAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  return keysOf(path.reduce(below, choices(jsonSchemaOf(schema))));
}

export const sameWord = (a: unknown, b: unknown): boolean => plain(String(a)) === plain(String(b));

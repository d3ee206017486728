import type { z } from "zod";
import { Refusal } from "../refusal.ts";
import { didYouMean } from "../suggestion.ts";
import { asMeant, keysAt } from "./spelling.ts";

interface Mistake {
  path: PropertyKey[];
  message: string;
}

const MAX_SHOWN = 5;

function mistakesOf(issue: z.core.$ZodIssue, schema: z.ZodType, above: PropertyKey[] = []): Mistake[] {
  const path = [...above, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const known = keysAt(schema, path);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `unknown key.${didYouMean(key, known) || ` Known here: ${known.join(", ")}. Put text that has a comma in quotes.`}`,
    }));
  }
  if (issue.code === "invalid_union") {
    // The branch that took the value's type is the one that the writer meant.
    const inside = issue.errors.find(
      ([first]) => first && (first.path.length > 0 || first.code === "unrecognized_keys"),
    );
    const meant = inside ?? issue.errors.find(([first]) => first && first.code !== "invalid_type");
    if (meant) return meant.flatMap((inner) => mistakesOf(inner, schema, path));
    const types = issue.errors.flatMap(([first]) => (first?.code === "invalid_type" ? first.expected : []));
    return [{ path, message: `expected ${types.join(" or ")}.` }];
  }
  if (issue.code === "invalid_key") return issue.issues.flatMap((inner) => mistakesOf(inner, schema, path));
  if (issue.code === "invalid_value" && issue.input !== undefined) {
    const values = issue.values.map(String);
    return [
      { path, message: `expected one of ${values.join(", ")}.${didYouMean(String(issue.input), values)}` },
    ];
  }
  const missing = issue.code.startsWith("invalid_") && issue.input === undefined;
  return [{ path, message: missing ? "is missing." : `${issue.message.replace(/^Invalid input: /, "")}.` }];
}

/** Checks data against a schema. A mistake names its place, by `locate`, and the likely fix. */
export function validate<T>(
  value: unknown,
  schema: z.ZodType<T>,
  locate: (path: PropertyKey[]) => string,
): T {
  const strict = schema.safeParse(value);
  const parsed = strict.success ? strict : schema.safeParse(asMeant(value, schema), { reportInput: true });
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.flatMap((issue) => mistakesOf(issue, schema));
  const lines = mistakes
    .slice(0, MAX_SHOWN)
    .map(({ path, message }) =>
      [locate(path), path.map(String).join("."), message].filter(Boolean).join(": "),
    );
  throw new Refusal(
    [...lines, ...(mistakes.length > MAX_SHOWN ? [`… and ${mistakes.length - MAX_SHOWN} more.`] : [])].join(
      "\n",
    ),
  );
}

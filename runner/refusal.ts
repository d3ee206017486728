/** No verdict can be reached, for a cause that the message names. The CLI exits 2 on it. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

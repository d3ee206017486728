export type Factors = Record<string, readonly string[]>;
export type Row<F extends Factors> = { [Name in keyof F]: F[Name][number] };

export const keys = <T extends object>(values: T) => Object.keys(values) as (keyof T & string)[];

export const pairsIn = (row: Record<string, string>): string[] =>
  Object.entries(row)
    .map((entry) => entry.join("="))
    .sort()
    .flatMap((one, at, all) => all.slice(at + 1).map((other) => `${one} ${other}`));

/** The rows to add to `given` so that each value of each factor meets each value of every other. Greedy, and the same every time. */
export function coveringRows<F extends Factors>(factors: F, given: Row<F>[]): Row<F>[] {
  const covered = new Set(given.flatMap(pairsIn));
  const names = Object.keys(factors).sort((a, b) => (factors[b]?.length ?? 0) - (factors[a]?.length ?? 0));
  const valuesOf = (name: string) => factors[name] ?? [];
  const gain = (row: Record<string, string>) => pairsIn(row).filter((pair) => !covered.has(pair)).length;
  const starts = names.flatMap((one, at) =>
    names
      .slice(at + 1)
      .flatMap((other) =>
        valuesOf(one).flatMap((a) => valuesOf(other).map((b) => ({ [one]: a, [other]: b }))),
      ),
  );
  const rows: Row<F>[] = [];
  for (const start of starts) {
    if (gain(start) === 0) continue;
    let row = start;
    for (const name of names.filter((other) => !(other in start))) {
      const options = valuesOf(name).map((value) => ({ ...row, [name]: value }));
      // Taking turns among equals spreads the values over the rows.
      const turn = rows.length % options.length;
      const ranked = [...options.slice(turn), ...options.slice(0, turn)].map((option) => ({
        option,
        gain: gain(option),
      }));
      row = ranked.reduce((best, other) => (other.gain > best.gain ? other : best)).option;
    }
    for (const pair of pairsIn(row)) covered.add(pair);
    rows.push(row as Row<F>);
  }
  return rows;
}

// Sorts theorems into columns by round, and each column into rows.

import { group, mean, sort } from "d3-array";
import { type Theorem, isDiscovered, kind, premises, users } from "./data";

export interface Column {
  round: number;
  theorems: Theorem[];
}

/** Orders a round's theorems: highest total I first, each followed by the lemmas kept for it. */
function ranked(theorems: Theorem[]): Theorem[] {
  const lemmas = new Set(theorems.filter((theorem) => kind(theorem) === "lemma"));
  const order = sort(
    theorems.filter(isDiscovered),
    (theorem) => !theorem.promoted,
    (theorem) => -theorem.total_interestingness,
  );
  const withLemmas = (theorem: Theorem): Theorem[] => {
    const block = [theorem];
    for (const user of block) block.push(...premises(user).filter((p) => lemmas.delete(p)));
    return block;
  };
  return [...new Set(order.flatMap(withLemmas))];
}

/** One column for each round that has a theorem in `shown`, or is in `alwaysShown`. */
export function columns(shown: Theorem[], alwaysShown: number[]): Column[] {
  const byRound = group(shown, ({ round }) => round);
  const rounds = sort(new Set([...byRound.keys(), ...alwaysShown]));
  const roundColumns = rounds
    .filter((round) => round > 0)
    .map((round) => ({ round, theorems: ranked(byRound.get(round) ?? []) }));
  const rows = new Map(roundColumns.flatMap(({ theorems }) => theorems.map((t, row) => [t, row])));
  // Sorting library theorems by the mean row of their users keeps the edges short.
  const meanUserRow = (theorem: Theorem): number =>
    mean(users(theorem), (user) => rows.get(user)) ?? 0;
  const library = byRound.get(0);
  return library
    ? [{ round: 0, theorems: sort(library, meanUserRow) }, ...roundColumns]
    : roundColumns;
}

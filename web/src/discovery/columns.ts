// Sorts theorems into columns by round, and each column into rows.

import { group, mean, sort } from "d3-array";
import { type Theorem, isDiscovered, kind, premises, users } from "./data";

export interface Column {
  round: number;
  theorems: Theorem[];
}

/** The highest total I first, each promoted theorem followed by the lemmas kept for it. */
function ranked(theorems: Theorem[]): Theorem[] {
  const lemmas = new Set(theorems.filter((theorem) => kind(theorem) === "lemma"));
  const order = sort(
    theorems.filter(isDiscovered),
    (theorem) => !theorem.promoted,
    (theorem) => -theorem.total_interestingness,
  );
  const withLemmas = (theorem: Theorem): Theorem[] => {
    const family = [theorem];
    for (const user of family) family.push(...premises(user).filter((p) => lemmas.delete(p)));
    return family;
  };
  return [...new Set(order.flatMap(withLemmas))];
}

/** A column for each round of `shown`, and for each of `always`. */
export function columns(shown: Theorem[], always: number[]): Column[] {
  const byRound = group(shown, ({ round }) => round);
  const rounds = sort(new Set([...byRound.keys(), ...always]));
  const later = rounds
    .filter((round) => round > 0)
    .map((round) => ({ round, theorems: ranked(byRound.get(round) ?? []) }));
  const rows = new Map(later.flatMap(({ theorems }) => theorems.map((t, row) => [t, row])));
  // Level with its users, a theorem of the library has short lines.
  const level = (theorem: Theorem): number => mean(users(theorem), (user) => rows.get(user)) ?? 0;
  const library = byRound.get(0);
  return library ? [{ round: 0, theorems: sort(library, level) }, ...later] : later;
}

// The data of the run, and the citations between its theorems.

import { byId } from "../shared/dom";

export interface Round {
  number: number;
  mean: number | null;
  running_mean: number | null;
  fates: Record<string, number>;
}

/** A library theorem that the run cites. Its `round` is 0. */
interface LibraryTheorem {
  name: string;
  round: number;
  cites: string[];
}

/** A theorem that the run proved and kept. */
export interface Discovered extends LibraryTheorem {
  declaration: string;
  promoted: boolean;
  repaired: boolean;
  proposer: string;
  prover: string;
  proof_lines: number;
  description_length: number;
  interestingness: number;
  total_interestingness: number;
  total_proof_lines: number;
  total_description_length: number;
  /** The invented definitions that the theorem's source names. */
  definitions: string[];
}

/** A definition that the run invented and kept. */
export interface Definition {
  name: string;
  declaration: string;
  definitions: string[];
}

/** A distinct candidate, as the last round that took it up left it. */
export interface Candidate {
  statement: string;
  fate: string;
  detail: string;
  round: number;
}

export type Theorem = LibraryTheorem | Discovered;

interface Data {
  modules: string[];
  imports: string[];
  rule: "interestingness" | "length" | "random" | "all";
  model: string | null;
  finished: boolean;
  exhausted: boolean;
  definitions: Definition[];
  candidates: Candidate[];
  rounds: Round[];
  theorems: Theorem[];
  best: string | null;
}

export const data: Data = JSON.parse(byId("data").textContent);

export function isDiscovered(theorem: Theorem): theorem is Discovered {
  return theorem.round > 0;
}

export const discovered = data.theorems.filter(isDiscovered);
export const byName = new Map(data.theorems.map((theorem) => [theorem.name, theorem]));
export const best = discovered.find(({ name }) => name === data.best);

export function kind(theorem: Theorem): "library" | "promoted" | "lemma" {
  if (!isDiscovered(theorem)) return "library";
  return theorem.promoted ? "promoted" : "lemma";
}

export function premises(theorem: Theorem): Theorem[] {
  return [...new Set(theorem.cites)].flatMap((name) => byName.get(name) ?? []);
}

const usersOf = new Map(data.theorems.map((theorem): [Theorem, Theorem[]] => [theorem, []]));
data.theorems.forEach((user) => premises(user).forEach((used) => usersOf.get(used)?.push(user)));

export function users(theorem: Theorem): Theorem[] {
  return usersOf.get(theorem) ?? [];
}

/** `theorem` and every theorem that it depends on, directly or not. */
export function ancestry(theorem: Theorem | undefined): Set<Theorem> {
  const found = new Set(theorem ? [theorem] : []);
  for (const user of found) premises(user).forEach((premise) => found.add(premise));
  return found;
}

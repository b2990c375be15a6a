// The request and the answer of the RPC method `Interesting.Widget.scores`.
// All names are fully qualified, with any `_private` prefix.

import type { Bin } from "../format";

/** The theorem to score, what is given, and the premises that are expanded in the tree. */
export interface View {
  root: string;
  given: string[];
  unfolded: string[];
}

export interface Theorem {
  name: string;
  module: string;
  /** The URI of the theorem's source, if it is imported and has one. */
  file: string | null;
  in_open_file: boolean;
  line: number;
  own_lines: number;
  proof_lines: number;
  description_length: number;
  interestingness: number;
  significance: number;
  percentile: number;
  premises: string[];
  sorry: boolean;
  approximate: boolean;
}

export interface Answer {
  /** The theorems in the tree, root first. Empty if the root is a definition. */
  theorems: Theorem[];
  given: string[];
  population: number;
  histogram: Bin[];
}

/** A name without its `_private` prefix, as users type it. */
export function displayName(name: string): string {
  return name.replace(/^_private\..*?\.0\./s, "");
}

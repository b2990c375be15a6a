// What `Interesting.Widget.scores` takes and returns. Names are full ones.

import type { Bin } from "../format";

export interface View {
  root: string;
  given: string[];
  unfolded: string[];
}

export interface Theorem {
  name: string;
  module: string;
  /** The address of its source, if it is imported and has one. */
  file: string | null;
  in_open_file: boolean;
  line: number;
  own_lines: number;
  proof_lines: number;
  description_length: number;
  interestingness: number;
  percentile: number;
  premises: string[];
  sorry: boolean;
  approximate: boolean;
}

export interface Answer {
  /** The root comes first. There are none for a definition. */
  theorems: Theorem[];
  given: string[];
  population: number;
  histogram: Bin[];
}

/** The name as users type it. */
export function shown(name: string): string {
  return name.replace(/^_private\..*?\.0\./s, "");
}

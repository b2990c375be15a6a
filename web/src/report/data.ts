// The data that `report` puts into the page. `theorems` has one array per field, and a row is an
// index into those arrays.

import type { Bin } from "../format";
import { byId } from "../shared/dom";

export type Measure =
  | "interestingness"
  | "significance"
  | "percentile"
  | "proof_lines"
  | "own_lines"
  | "description_length"
  | "statement_length"
  | "users"
  | "utility";

/** One cell of the matrix: the theorems of area `row`, with area `column` given. */
export interface Cell {
  row: number;
  column: number;
  targets: number;
  interestingness: number;
  ratio: number;
}

interface Data {
  title: string;
  population: string;
  warnings: string[];
  /** How many rows are ranked. They come first, highest I first; the rest are their dependencies. */
  ranked: number;
  theorems: Record<Measure | "module" | "line" | "marks" | "group", number[]> & {
    name: string[];
    premises: number[][];
    statement: (string | undefined)[];
  };
  modules: { name: string; address: string | null; area: number | null }[];
  histogram: Bin[];
  areas: string[];
  matrix: Cell[];
  correlations: [number | null, number | null];
}

export const data: Data = JSON.parse(byId("data").textContent);
export const { theorems } = data;

/** The ranked rows. */
export const ranked: number[] = Array.from({ length: data.ranked }, (_, row) => row);

/** The ranked rows, the most significant first. */
export const bySignificance: number[] = ranked.toSorted(
  (a, b) => theorems.significance[b] - theorems.significance[a],
);

/** The index of each ranked row in `bySignificance`. */
export const rankOf = new Uint32Array(data.ranked);
bySignificance.forEach((row, rank) => (rankOf[row] = rank));

export function moduleOf(row: number): Data["modules"][number] {
  return data.modules[theorems.module[row]];
}

export function marksOf(row: number): string[] {
  return ["sorry", "deprecated", "approximate"].filter(
    (_, bit) => theorems.marks[row] & (1 << bit),
  );
}

/** A theorem's name with its marks, such as `foo [sorry]`. */
export function label(row: number): string {
  return [theorems.name[row], ...marksOf(row).map((mark) => `[${mark}]`)].join(" ");
}

export function percentile(row: number): string {
  return (theorems.percentile[row] / 10).toFixed(1);
}

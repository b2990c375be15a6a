// What `rust/src/report` put into the page. A row is a place in the lists of `theorems`.

import type { Bin } from "../format";
import { byId } from "./dom";

export type Measure =
  | "interestingness"
  | "percentile"
  | "proof_lines"
  | "own_lines"
  | "description_length"
  | "statement_length"
  | "users"
  | "utility";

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
  /** The first this many rows are ranked, best first. The others are what those rest on. */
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

export function moduleOf(row: number): Data["modules"][number] {
  return data.modules[theorems.module[row]];
}

export function marksOf(row: number): string[] {
  return ["sorry", "deprecated", "approximate"].filter(
    (_, bit) => theorems.marks[row] & (1 << bit),
  );
}

/** The name, with what must be said wherever it shows. */
export function label(row: number): string {
  return [theorems.name[row], ...marksOf(row).map((mark) => `[${mark}]`)].join(" ");
}

export function percentile(row: number): string {
  return (theorems.percentile[row] / 10).toFixed(1);
}

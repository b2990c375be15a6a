// What `rust/src/cli/hardness` puts into the page: its JSON output.

import { byId } from "../report/dom";

export type Position = [number, number];
export type Domain = "in" | "doubtful" | "out";

interface Standing {
  d2: number;
  upsilon: number;
  position: Position;
}

export interface Landmark extends Standing {
  name: string;
  statement: string;
  theta: number[];
  ceiling: boolean;
}

export interface Theorem {
  id: string | number;
  statement: string;
  theta: number[];
  domain: Domain;
  position: Position;
}

export interface Conjecture extends Theorem, Standing {
  closest: string;
  similarity: number;
  batch: Standing | null;
}

export type Point = Landmark | Theorem | Conjecture;

interface Data {
  reference: Landmark[];
  conjectures: Conjecture[];
  theorems: Theorem[];
  explained: Position;
  batch_explained: Position | null;
  embedder: string | null;
  reference_file: string | null;
  skipped: { place: string; error: string }[];
}

export const data: Data = JSON.parse(byId("data").textContent);

export function nameOf(point: Point): string {
  return "name" in point ? point.name : String(point.id);
}

/** `text`, without its end if it is longer than `most`. */
export function shortened(text: string, most: number): string {
  const characters = [...text.slice(0, 2 * most + 2).replace(/\s+/g, " ")];
  return characters.length > most
    ? `${characters.slice(0, most - 1).join("")}…`
    : characters.join("");
}

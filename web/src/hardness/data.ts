// The data in the page, which is the JSON output of `hardness`.

import { byId } from "../shared/dom";

export type Position = [number, number];
export type Domain = "in" | "doubtful" | "out";

/** How far a point is from the mean, and where it is on the map. */
interface Scores {
  d2: number;
  upsilon: number;
  position: Position;
}

/** A known conjecture that the others are compared with. */
export interface Reference extends Scores {
  name: string;
  statement: string;
  theta: number[];
  ceiling: boolean;
}

/** A proved result, which is drawn but not scored. */
export interface Theorem {
  id: string | number;
  statement: string;
  theta: number[];
  domain: Domain;
  position: Position;
}

export interface Conjecture extends Theorem, Scores {
  closest: string;
  similarity: number;
  batch: Scores | null;
}

export type Point = Reference | Theorem | Conjecture;

interface Data {
  reference: Reference[];
  conjectures: Conjecture[];
  theorems: Theorem[];
  explained: Position;
  batch_explained: Position | null;
  embedder: string | null;
  reference_file: string | null;
  skipped: { place: string; error: string }[];
  left_out: { file: string; first_line: number; last_line: number }[];
}

export const data: Data = JSON.parse(byId("data").textContent);

export function nameOf(point: Point): string {
  return "name" in point ? point.name : typeof point.id === "number" ? `#${point.id}` : point.id;
}

/** `text` on one line, cut to `maxLength` characters with an ellipsis at its end. */
export function shortened(text: string, maxLength: number): string {
  const characters = [...text.slice(0, 2 * maxLength + 2).replace(/\s+/g, " ")];
  return characters.length > maxLength
    ? `${characters.slice(0, maxLength - 1).join("")}…`
    : characters.join("");
}

// The columns of the ranking.

import { count, score } from "../format";
import { type Measure, percentile, rankOf, theorems } from "./data";

export type Column = Measure | "rank" | "name" | "module";

interface Heading {
  column: Column;
  text: string;
  meaning?: string;
  /** The text of a cell, for the columns of numbers. */
  cell?: (row: number) => string;
}

const whole = (column: Measure, text: string, meaning: string): Heading => ({
  column,
  text,
  meaning,
  cell: (row) => count(theorems[column][row]),
});

export const HEADINGS: Heading[] = [
  {
    column: "rank",
    text: "#",
    meaning: "the rank by significance",
    cell: (row) => count(rankOf[row] + 1),
  },
  { column: "name", text: "Theorem" },
  {
    column: "significance",
    text: "sig",
    meaning: "significance",
    cell: (row) => score(theorems.significance[row]),
  },
  {
    column: "interestingness",
    text: "I",
    meaning: "interestingness",
    cell: (row) => score(theorems.interestingness[row]),
  },
  {
    column: "percentile",
    text: "pct",
    meaning: "the share of these theorems with a lower I",
    cell: percentile,
  },
  whole("proof_lines", "V", "the lines of its proof and of all lemmas under it"),
  whole("own_lines", "own", "the lines of its own proof"),
  whole(
    "description_length",
    "L",
    "the characters of its statement and of all definitions under it",
  ),
  whole("users", "users", "the theorems that cite it"),
  whole("utility", "utility", "users · V"),
  { column: "module", text: "Source" },
];

// Decides which rows the ranking lists, and in what order.

import type { Column } from "./columns";
import { type Measure, bySignificance, data, marksOf, moduleOf, ranked, theorems } from "./data";

/** The filter for each option of the menu "Kind". */
export const KINDS: Record<string, (row: number) => boolean> = {
  all: () => true,
  used: (row) => theorems.users[row] > 0,
  unused: (row) => theorems.users[row] === 0,
  long: (row) => theorems.own_lines[row] >= 10,
  sorry: (row) => theorems.marks[row] !== 0 && marksOf(row).includes("sorry"),
};

/** The state of the ranking's search box, filters and sort order. */
export interface Query {
  search: string;
  area: number | null;
  kind: string;
  column: Column;
  reversed: boolean;
  fold: boolean;
}

export interface Listing {
  matches: number;
  /** The rows that are not folded under another row. */
  heads: number[];
  /** The rows that are folded under each head. */
  variants: Map<number, number[]>;
}

const orders = new Map<Column, number[]>([
  ["rank", bySignificance],
  ["significance", bySignificance],
  ["interestingness", ranked],
  ["percentile", ranked],
]);
const modules = data.modules.map((module) => module.name.toLowerCase());
let lowerCase: string[] | undefined;
const names = (): string[] => (lowerCase ??= theorems.name.map((name) => name.toLowerCase()));

/** The ranked rows by `column`: numbers from high to low, text from A to Z, ties by I. */
function sorted(column: Column): number[] {
  if (column === "name" || column === "module") {
    const text = column === "name" ? names() : theorems.module.map((module) => modules[module]);
    return ranked.toSorted((a, b) => (text[a] < text[b] ? -1 : Number(text[a] > text[b])));
  }
  const values = theorems[column as Measure];
  return ranked.toSorted((a, b) => values[b] - values[a]);
}

function matcher({ search, area, kind }: Query): (row: number) => boolean {
  const words = search
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const [inModule, lower] = [modules.map((module) => module.includes(word)), names()];
      return (row: number) => inModule[theorems.module[row]] || lower[row].includes(word);
    });
  const isOfKind = KINDS[kind];
  return (row) =>
    (area === null || moduleOf(row).area === area) &&
    isOfKind(row) &&
    words.every((has) => has(row));
}

/** Whether variants can be folded. In a search or in another order, that would hide what is asked for. */
export function canFold({ search, column, reversed }: Query): boolean {
  return search.trim() === "" && ["rank", "significance"].includes(column) && !reversed;
}

export function list(query: Query): Listing {
  const folds = query.fold && canFold(query);
  const order = orders.get(query.column) ?? sorted(query.column);
  orders.set(query.column, order);
  const [fits, isListed] = [matcher(query), new Uint8Array(data.ranked)];
  ranked.forEach((row) => (isListed[row] = Number(fits(row))));
  const listing: Listing = { matches: 0, heads: [], variants: new Map() };
  for (const row of query.reversed ? order.toReversed() : order) {
    if (!isListed[row]) continue;
    listing.matches += 1;
    // A variant gets a row of its own if its result is filtered out.
    const head = theorems.group[row];
    if (!folds || head === row || !isListed[head]) listing.heads.push(row);
    else if (!listing.variants.get(head)?.push(row)) listing.variants.set(head, [row]);
  }
  return listing;
}

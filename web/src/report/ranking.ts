// The ranking's table. Only the rows in view exist as elements.

import { count, counted, score } from "../format";
import { choose, chosen, marks, onChoice, source } from "./choice";
import { data, label, percentile, theorems } from "./data";
import { button, byId, field, html } from "./dom";
import { type Column, type Listing, list } from "./listing";

// These must match the style sheet.
const ROW_HEIGHT = 28;
const VISIBLE_ROWS = 16;

/** Browsers limit an element's height. A taller table scrolls faster, and keeps this height. */
const MAX_HEIGHT = 15_000_000;

const HEADINGS: { column: Column; text: string; title: string }[] = [
  { column: "rank", text: "#", title: "The rank by I" },
  { column: "name", text: "Theorem", title: "Click a name for its premise graph" },
  { column: "interestingness", text: "I", title: "Interestingness: 100 · V / L" },
  { column: "percentile", text: "pct", title: "The share of these theorems with a lower I" },
  {
    column: "proof_lines",
    text: "V",
    title: "The lines of its proof and of all the lemmas under it",
  },
  { column: "own_lines", text: "own", title: "The lines of its own proof" },
  {
    column: "description_length",
    text: "L",
    title: "The characters of its statement and of all the definitions under it",
  },
  { column: "users", text: "users", title: "The theorems that cite it" },
  { column: "utility", text: "utility", title: "users · V" },
  { column: "module", text: "Source", title: "Its module" },
];

const order = { column: "interestingness" as Column, reversed: false };
const unfolded = new Set<number>();
let listing: Listing;
/** The table's rows from top to bottom. A corollary `r` that is shown under its lemma is `~r`. */
let lines: number[] = [];

function foldButton(row: number, corollaries: number[]): HTMLElement {
  const isOpen = unfolded.has(row);
  const best = corollaries.reduce((a, b) => Math.min(a, b));
  // Name a corollary that ranks above its lemma, so that folding does not hide it.
  const hint = best < row && !isOpen ? `: #${count(best + 1)} ${label(best)}` : "";
  const text = `${isOpen ? "▾" : "▸"} ${count(corollaries.length)} folded${hint}`;
  return button({ class: "unfold", "aria-expanded": String(isOpen) }, text, () => {
    if (!unfolded.delete(row)) unfolded.add(row);
    layOutRows();
  });
}

function rowElement(entry: number): HTMLElement {
  const row = entry < 0 ? ~entry : entry;
  const [name, corollaries] = [theorems.name[row], listing.corollaries.get(row)];
  const measures = ["proof_lines", "own_lines", "description_length", "users", "utility"] as const;
  const cells = [
    [count(row + 1)],
    [
      button({ class: "name", title: name }, name, () => choose(row)),
      ...marks(row),
      ...(corollaries ? [foldButton(row, corollaries)] : []),
    ],
    [score(theorems.interestingness[row])],
    [percentile(row)],
    ...measures.map((measure) => [count(theorems[measure][row])]),
    [source(row)],
  ];
  const kinds = `${entry < 0 ? "corollary" : ""} ${row === chosen() ? "chosen" : ""}`;
  return html(
    "div",
    { role: "row", class: kinds },
    ...cells.map((cell) => html("div", { role: "cell" }, ...cell)),
  );
}

/** Creates the elements for the rows that are scrolled into view. */
function drawVisibleRows(): void {
  const [height, view] = [lines.length * ROW_HEIGHT, VISIBLE_ROWS * ROW_HEIGHT];
  const top =
    byId("scroller").scrollTop * (height > MAX_HEIGHT ? (height - view) / (MAX_HEIGHT - view) : 1);
  const first = Math.floor(top / ROW_HEIGHT);
  const shown = lines.slice(first, first + VISIBLE_ROWS + 1).map(rowElement);
  shown[0]?.style.setProperty("margin-top", `${first * ROW_HEIGHT - top}px`);
  // The elements are replaced, so restore the keyboard focus.
  const buttons = (): HTMLElement[] => [...byId("rows").querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLElement);
  byId("rows").replaceChildren(...shown);
  buttons()[focused]?.focus({ preventScroll: true });
}

function layOutRows(): void {
  lines = [];
  for (const head of listing.heads) {
    lines.push(head);
    if (unfolded.size > 0 && unfolded.has(head))
      listing.corollaries.get(head)?.forEach((row) => lines.push(~row));
  }
  byId("spacer").style.height = `${Math.min(lines.length * ROW_HEIGHT, MAX_HEIGHT)}px`;
  drawVisibleRows();
}

function refresh(): void {
  const area = field("area").value === "" ? null : Number(field("area").value);
  listing = list({
    ...order,
    area,
    search: field("search").value,
    kind: field("only").value,
    fold: field("fold").checked,
  });
  const folded = listing.matches - listing.heads.length;
  byId("tally").textContent =
    counted(listing.matches, "theorem") + (folded > 0 ? `, ${count(folded)} folded` : "");
  HEADINGS.forEach(({ column }, index) => {
    const isAscending = ["rank", "name", "module"].includes(column) !== order.reversed;
    byId("headings").children[index].ariaSort =
      column !== order.column ? null : isAscending ? "ascending" : "descending";
  });
  byId("scroller").scrollTop = 0;
  layOutRows();
}

export function showRanking(): void {
  for (const { column, text, title } of HEADINGS) {
    const sort = (): void => {
      Object.assign(order, { column, reversed: column === order.column && !order.reversed });
      refresh();
    };
    byId("headings").append(html("div", { role: "columnheader" }, button({ title }, text, sort)));
  }
  const areas = [...data.areas.entries()].sort((a, b) => a[1].localeCompare(b[1]));
  areas.forEach(([value, name]) => byId("area").append(html("option", { value }, name)));
  byId("filters").oninput = refresh;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("scroller").onscroll = drawVisibleRows;
  onChoice(drawVisibleRows);
  refresh();
}

// The ranking's table. Only the rows in view exist as elements.

import { count, counted, score } from "../format";
import { choose, chosen, marks, onChoice, source } from "./choice";
import { data, label, percentile, theorems } from "./data";
import { button, byId, field, html } from "./dom";
import { type Column, type Listing, list } from "./listing";

/** As in the style sheet. */
const [ROW_HEIGHT, IN_VIEW] = [28, 16];

/** Browsers cut an element off at some height. Beyond this one, scrolling skips pixels. */
const TALLEST = 15_000_000;

const HEADINGS: [Column, string, string][] = [
  ["rank", "#", "The rank by I"],
  ["name", "Theorem", "Click a name for its premise graph"],
  ["interestingness", "I", "Interestingness: 100 · V / L"],
  ["percentile", "pct", "The share of these theorems with a lower I"],
  ["proof_lines", "V", "The lines of its proof and of all the lemmas under it"],
  ["own_lines", "own", "The lines of its own proof"],
  [
    "description_length",
    "L",
    "The characters of its statement and of all the definitions under it",
  ],
  ["users", "users", "The theorems that cite it"],
  ["utility", "utility", "users · V"],
  ["module", "Source", "Its module"],
];

const order = { column: "interestingness" as Column, reversed: false };
const unfolded = new Set<number>();
let listing: Listing;
/** The rows from top to bottom. A corollary `r` under its lemma is `~r`. */
let lines: number[] = [];

function unfolder(row: number, corollaries: number[]): HTMLElement {
  const isOpen = unfolded.has(row);
  const best = corollaries.reduce((a, b) => Math.min(a, b));
  // A corollary can outrank its lemma, and should not vanish for it.
  const hint = best < row && !isOpen ? `: #${count(best + 1)} ${label(best)}` : "";
  const text = `${isOpen ? "▾" : "▸"} ${count(corollaries.length)} folded${hint}`;
  return button({ class: "unfold", "aria-expanded": String(isOpen) }, text, () => {
    if (!unfolded.delete(row)) unfolded.add(row);
    lay();
  });
}

function line(entry: number): HTMLElement {
  const row = entry < 0 ? ~entry : entry;
  const [name, corollaries] = [theorems.name[row], listing.corollaries.get(row)];
  const measures = ["proof_lines", "own_lines", "description_length", "users", "utility"] as const;
  const cells = [
    [count(row + 1)],
    [
      button({ class: "name", title: name }, name, () => choose(row)),
      ...marks(row),
      ...(corollaries ? [unfolder(row, corollaries)] : []),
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

function paint(): void {
  const [height, view] = [lines.length * ROW_HEIGHT, IN_VIEW * ROW_HEIGHT];
  const top =
    byId("scroller").scrollTop * (height > TALLEST ? (height - view) / (TALLEST - view) : 1);
  const first = Math.floor(top / ROW_HEIGHT);
  const shown = lines.slice(first, first + IN_VIEW + 1).map(line);
  shown[0]?.style.setProperty("margin-top", `${first * ROW_HEIGHT - top}px`);
  // The keyboard keeps its place, though the elements are new.
  const buttons = (): HTMLElement[] => [...byId("rows").querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLElement);
  byId("rows").replaceChildren(...shown);
  buttons()[focused]?.focus({ preventScroll: true });
}

function lay(): void {
  lines = [];
  for (const head of listing.heads) {
    lines.push(head);
    if (unfolded.size > 0 && unfolded.has(head))
      listing.corollaries.get(head)?.forEach((row) => lines.push(~row));
  }
  byId("spacer").style.height = `${Math.min(lines.length * ROW_HEIGHT, TALLEST)}px`;
  paint();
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
  HEADINGS.forEach(([column], place) => {
    const rises = ["rank", "name", "module"].includes(column) !== order.reversed;
    byId("headings").children[place].ariaSort =
      column !== order.column ? null : rises ? "ascending" : "descending";
  });
  byId("scroller").scrollTop = 0;
  lay();
}

export function showRanking(): void {
  for (const [column, text, title] of HEADINGS) {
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
  byId("scroller").onscroll = paint;
  onChoice(paint);
  refresh();
}

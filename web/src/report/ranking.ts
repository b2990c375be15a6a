// The ranking's controls and table, which follow the page's address.

import { count, counted } from "../format";
import { type State, onChange, state, update } from "./address";
import { choose, chosen, marks, source } from "./choice";
import { type Column, HEADINGS } from "./columns";
import { data, theorems } from "./data";
import { button, byId, field, html } from "../shared/dom";
import { KINDS, type Listing, type Query, canFold, list } from "./listing";
import { redraw, reveal, setRows, setUpRows } from "./rows";

const unfolded = new Set<number>();
let listing: Listing;
/** The table's rows from top to bottom. A variant `r` that is shown under its result is `~r`. */
let lines: number[] = [];

/** The query of `state`. A value that this report does not know counts as the default. */
function queryOf({ search, area, kind, sort, reversed, fold }: State): Query {
  return {
    search,
    area: data.areas.includes(area) ? data.areas.indexOf(area) : null,
    kind: Object.hasOwn(KINDS, kind) ? kind : "all",
    column: HEADINGS.find(({ column }) => column === sort)?.column ?? "significance",
    reversed: reversed === "1",
    fold: fold === "1",
  };
}

function foldButton(row: number, variants: number[]): HTMLElement {
  const isOpen = unfolded.has(row);
  const text = `${isOpen ? "▾" : "▸"} ${counted(variants.length, "variant")}`;
  return button({ class: "unfold", "aria-expanded": String(isOpen) }, text, () => {
    if (!unfolded.delete(row)) unfolded.add(row);
    layOutRows();
  });
}

function rowElement(entry: number): HTMLElement {
  const row = entry < 0 ? ~entry : entry;
  const [name, variants] = [theorems.name[row], listing.variants.get(row)];
  const nameCell = [
    button({ class: "name", title: name }, name, () => choose(row)),
    ...marks(row),
    ...(variants ? [foldButton(row, variants)] : []),
  ];
  const cells = HEADINGS.map(({ column, cell }) =>
    cell ? [cell(row)] : column === "name" ? nameCell : [source(row)],
  );
  const kinds = `${entry < 0 ? "variant" : ""} ${row === chosen() ? "chosen" : ""}`;
  return html(
    "div",
    { role: "row", class: kinds },
    ...cells.map((cell) => html("div", { role: "cell" }, ...cell)),
  );
}

function layOutRows(): void {
  lines = [];
  for (const head of listing.heads) {
    lines.push(head);
    if (unfolded.size > 0 && unfolded.has(head))
      listing.variants.get(head)?.forEach((row) => lines.push(~row));
  }
  setRows(lines.length, (index) => rowElement(lines[index]));
}

/** Sets the controls and the table from the page's address. */
function refresh(): void {
  const query = queryOf(state());
  if (field("search").value !== query.search) field("search").value = query.search;
  field("area").value = query.area === null ? "" : data.areas[query.area];
  field("only").value = query.kind;
  field("fold").disabled = !canFold(query);
  field("fold").checked = query.fold && canFold(query);
  listing = list(query);
  const folded = listing.matches - listing.heads.length;
  byId("tally").textContent =
    counted(listing.matches, "theorem") + (folded > 0 ? `, ${count(folded)} folded` : "");
  HEADINGS.forEach(({ column }, index) => {
    const isAscending = ["rank", "name", "module"].includes(column) !== query.reversed;
    byId("headings").children[index].ariaSort =
      column !== query.column ? null : isAscending ? "ascending" : "descending";
  });
  byId("scroller").scrollTop = 0;
  layOutRows();
}

/** Scrolls the table to the theorem that the address names, if it is listed. */
function revealChosen(): void {
  const row = chosen();
  if (row === null || !state().theorem) return;
  if (listing.variants.get(theorems.group[row])?.includes(row)) {
    unfolded.add(theorems.group[row]);
    layOutRows();
  }
  const index = lines.findIndex((entry) => entry === row || entry === ~row);
  if (index >= 0) reveal(index);
}

function sortBy(column: Column): void {
  const query = queryOf(state());
  const reversed = column === query.column && !query.reversed ? "1" : "";
  update({ sort: column === "significance" ? "" : column, reversed });
}

export function showRanking(): void {
  for (const { column, text, meaning } of HEADINGS) {
    const heading = button(meaning ? { title: meaning } : {}, text, () => sortBy(column));
    byId("headings").append(html("div", { role: "columnheader" }, heading));
    if (meaning) byId("legend").append(html("b", {}, text), `: ${meaning}. `);
  }
  for (const name of data.areas.toSorted((a, b) => a.localeCompare(b)))
    byId("area").append(html("option", { value: name }, name));
  field("search").oninput = () => update({ search: field("search").value });
  field("area").onchange = () => update({ area: field("area").value });
  field("only").onchange = () => update({ kind: field("only").value });
  field("fold").onchange = () => update({ fold: field("fold").checked ? "1" : "0" });
  byId("filters").onsubmit = (event) => event.preventDefault();
  setUpRows();
  onChange((before, isNavigation) => {
    if (JSON.stringify(queryOf(before)) === JSON.stringify(queryOf(state()))) redraw();
    else refresh();
    if (isNavigation) revealChosen();
  });
  refresh();
  revealChosen();
}

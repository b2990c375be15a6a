// The theorems by round, with their citations, and what the selected one depends on.

import { score } from "../format";
import { byId, field, html, svg } from "../shared/dom";
import { onWidth } from "../shared/frame";
import { choose, chosen, onChoice } from "./choice";
import { type Column, columns } from "./columns";
import { type Theorem, ancestry, best, data, isDiscovered, kind, premises } from "./data";
import { marks } from "./facts";
import { type Cell, type Corner, type Grid, corner, edgePath, fitGrid, rowCount } from "./grid";
import { shade } from "./shade";

/** A run with more theorems than this opens as an overview, without names. */
const MAX_NAMED = 200;

/** By how many columns and rows each arrow key moves. */
const ARROWS: Record<string, Cell> = {
  ArrowLeft: { column: -1, row: 0 },
  ArrowRight: { column: 1, row: 0 },
  ArrowUp: { column: 0, row: -1 },
  ArrowDown: { column: 0, row: 1 },
};

let boxes = new Map<Theorem, HTMLElement>();
let edges: { user: Theorem; path: SVGElement }[] = [];

/** The theorem that is one `step` away from `cell`, skipping empty columns. */
function neighbour(all: Column[], cell: Cell, step: Cell): Theorem {
  const filled = all.filter(({ theorems }) => theorems.length > 0);
  const { theorems } = filled[filled.indexOf(all[cell.column]) + step.column] ?? all[cell.column];
  return theorems[Math.max(0, Math.min(theorems.length - 1, cell.row + step.row))];
}

function box(theorem: Theorem, { left, top }: Corner): HTMLElement {
  const total = isDiscovered(theorem) ? [`total I ${score(theorem.total_interestingness)}`] : [];
  const title = [theorem.name, ...total, ...marks(theorem)].join(" · ");
  const element = html(
    "button",
    { class: `box ${kind(theorem)}`, "data-name": theorem.name, title, "aria-label": title },
    html("span", {}, html("bdi", {}, theorem.name)),
  );
  Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
  element.classList.toggle("best", theorem === best);
  if (isDiscovered(theorem)) {
    element.classList.toggle("repaired", theorem.repaired);
    element.style.setProperty("--shade", shade(theorem).toFixed(3));
  }
  element.onclick = () => choose(theorem);
  return element;
}

function headings(all: Column[], grid: Grid): HTMLElement {
  const heading = ({ round }: Column, column: number): HTMLElement => {
    const style = `left: ${corner(grid, { column, row: 0 }).left}px`;
    return html("span", { style }, round === 0 ? "Library" : `Round ${round}`);
  };
  return html("div", { id: "rounds" }, ...all.map(heading));
}

function draw(): void {
  const [frame, hasNames] = [byId("map"), field("names").checked];
  const rounds = data.rounds.map(({ number }) => number);
  const hadFocus = frame.contains(document.activeElement);
  const all =
    field("only").checked && chosen()
      ? columns([...ancestry(chosen())], [])
      : columns(data.theorems, rounds);
  const grid = fitGrid(all, frame.clientWidth, hasNames);
  const cells = new Map(
    all.flatMap(({ theorems }, column) => theorems.map((t, row) => [t, { column, row }])),
  );
  [boxes, edges] = [new Map(), []];
  for (const [user, cell] of cells) {
    const element = box(user, corner(grid, cell));
    element.onkeydown = (event) => {
      if (!(event.key in ARROWS) || event.altKey) return;
      event.preventDefault();
      boxes.get(neighbour(all, cell, ARROWS[event.key]))?.focus();
    };
    boxes.set(user, element);
    for (const premise of premises(user)) {
      const d = edgePath(grid, cells.get(premise) ?? cell, cell);
      edges.push({
        user,
        path: svg("path", { d, "data-from": premise.name, "data-to": user.name }),
      });
    }
  }
  const { left, top: height } = corner(grid, { column: all.length - 1, row: rowCount(all) });
  const width = left + grid.width + 4;
  const lines = svg("svg", { id: "edges", width, height, "aria-hidden": "true" });
  const sheet = html("div", { id: "sheet" }, lines, ...boxes.values());
  const style = `width: ${width}px; --width: ${grid.width}px; --height: ${grid.height}px`;
  frame.className = hasNames ? "" : "overview";
  frame.classList.toggle("crowded", cells.size > MAX_NAMED);
  frame.replaceChildren(html("div", { style }, headings(all, grid), sheet));
  highlight();
  if (hadFocus) frame.querySelector<HTMLElement>("[tabindex='0']")?.focus();
}

/** Scrolls the graph to show `element`. `scrollIntoView` would scroll the page too. */
function reveal(element: HTMLElement): void {
  const frame = byId("map");
  const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  const top = outer.top + byId("rounds").offsetHeight;
  if (inner.left < outer.left || inner.right > outer.right)
    frame.scrollLeft = element.offsetLeft + (inner.width - frame.clientWidth) / 2;
  if (inner.top < top || inner.bottom > outer.bottom)
    frame.scrollTop = element.offsetTop - frame.clientHeight / 2;
}

function highlight(): void {
  const highlighted = ancestry(chosen());
  // The graph is one stop for the Tab key, and the arrow keys move within it.
  const [tabStop] = chosen() ? highlighted : boxes.keys();
  for (const [theorem, element] of boxes) {
    element.classList.toggle("ancestry", highlighted.has(theorem));
    element.ariaPressed = String(theorem === chosen());
    element.tabIndex = theorem === tabStop ? 0 : -1;
  }
  const [background, foreground] = [svg("g", {}), svg("g", { class: "ancestry" })];
  edges.forEach(({ user, path }) => (highlighted.has(user) ? foreground : background).append(path));
  byId("edges").replaceChildren(background, foreground);
  const element = boxes.get(tabStop);
  if (element) reveal(element);
}

export function showGraph(): void {
  field("names").checked = data.theorems.length <= MAX_NAMED;
  field("names").onchange = draw;
  field("only").onchange = draw;
  onChoice(() => (field("only").checked ? draw() : highlight()));
  onWidth(byId("map"), draw);
}

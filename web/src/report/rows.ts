// Draws the rows of the ranking, and moves the keyboard's focus among them. Only the rows in view
// exist as elements.

import { byId } from "../shared/dom";

// These must match the style sheet.
const ROW_HEIGHT = 28;
const VISIBLE_ROWS = 16;

/** Browsers limit an element's height. A taller table scrolls faster, and keeps this height. */
const MAX_HEIGHT = 15_000_000;

/** How many rows each key moves the focus by. */
const STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: VISIBLE_ROWS,
  PageUp: -VISIBLE_ROWS,
  End: Infinity,
  Home: -Infinity,
};

let length = 0;
let render: (index: number) => HTMLElement;
/** The index of the first row that is drawn. */
let first = 0;

/** How many pixels of the table one pixel of scrolling passes. */
function speed(): number {
  const [height, view] = [length * ROW_HEIGHT, VISIBLE_ROWS * ROW_HEIGHT];
  return height > MAX_HEIGHT ? (height - view) / (MAX_HEIGHT - view) : 1;
}

function controlsOf(index: number): HTMLElement[] {
  return [
    ...(byId("rows").children[index - first]?.querySelectorAll<HTMLElement>("button, a") ?? []),
  ];
}

/** The index of the row that has the focus, and that of the control in it. */
function focused(): [number, number] | undefined {
  const at = [...byId("rows").children].findIndex((row) => row.contains(document.activeElement));
  return at < 0
    ? undefined
    : [first + at, controlsOf(first + at).indexOf(document.activeElement as HTMLElement)];
}

/** Draws the rows that are scrolled into view. The focus stays in its row, while that is drawn. */
export function redraw(): void {
  const [top, focus] = [byId("scroller").scrollTop * speed(), focused()];
  first = Math.floor(top / ROW_HEIGHT);
  const count = Math.min(VISIBLE_ROWS + 1, length - first);
  const shown = Array.from({ length: count }, (_, at) => render(first + at));
  shown[0]?.style.setProperty("margin-top", `${first * ROW_HEIGHT - top}px`);
  // Tab must not stop in a row that is out of sight.
  if (shown.length > VISIBLE_ROWS) shown[VISIBLE_ROWS].inert = top - first * ROW_HEIGHT < 1;
  byId("rows").replaceChildren(...shown);
  if (focus) (controlsOf(focus[0])[focus[1]] ?? byId("scroller")).focus({ preventScroll: true });
}

/** Makes the table `count` rows long, each drawn by `renderRow`. */
export function setRows(count: number, renderRow: (index: number) => HTMLElement): void {
  [length, render] = [count, renderRow];
  byId("spacer").style.height = `${Math.min(length * ROW_HEIGHT, MAX_HEIGHT)}px`;
  redraw();
}

/** Scrolls the table as little as it takes to show the row at `index`. */
export function reveal(index: number): void {
  const scroller = byId("scroller");
  const [least, most] = [index + 1 - VISIBLE_ROWS, index].map(
    (top) => (top * ROW_HEIGHT) / speed(),
  );
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, Math.ceil(least)), Math.floor(most));
  redraw();
}

function onKey(event: KeyboardEvent): void {
  const [index, step] = [focused()?.[0], STEPS[event.key]];
  if (index === undefined || step === undefined) return;
  event.preventDefault();
  const next = Math.min(Math.max(index + step, 0), length - 1);
  reveal(next);
  controlsOf(next)[0]?.focus({ preventScroll: true });
}

export function setUpRows(): void {
  byId("scroller").onscroll = redraw;
  byId("scroller").onkeydown = onKey;
}

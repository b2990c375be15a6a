// Lets a reader choose any point of a scatter plot: by a click, even among points that overlap, or
// by the keyboard. A ring marks the chosen one.

import { svg } from "./dom";

export type Pixels = [x: number, y: number];

/** Where an item is drawn. */
export interface Spot<Item> {
  item: Item;
  at: Pixels;
}

export interface Choice<Item> {
  chosen: () => Item | null;
  /** A click should bring the item's details into view. A key should leave the page where it is. */
  choose: (item: Item, isClick: boolean) => void;
}

// In pixels.
const REACH = 40;
const OVERLAP = 6;
const RING_RADIUS = 11;

/** The axis and the direction in which each key moves. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, -1],
  ArrowDown: [1, 1],
};

const distance = (a: Pixels, b: Pixels): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The items that are drawn over each other at `at`, nearest first. */
export function overlapping<Item>(spots: Spot<Item>[], at: Pixels): Item[] {
  const near = spots.filter((spot) => distance(spot.at, at) <= OVERLAP);
  return near.sort((a, b) => distance(a.at, at) - distance(b.at, at)).map(({ item }) => item);
}

/** Gives `plot` a ring, under its tooltip. The result moves the ring to `at`, or removes it. */
export function addRing(plot: SVGSVGElement): (at?: Pixels) => void {
  const layer = svg("g", {});
  plot.querySelector("[aria-label=tip]")?.before(layer);
  const ring = ([cx, cy]: Pixels): SVGElement =>
    svg("circle", { class: "ring", cx, cy, r: RING_RADIUS });
  return (at) => layer.replaceChildren(...(at ? [ring(at)] : []));
}

/**
 * Makes the `spots` of `plot` choosable. A click takes the nearest, and another click the next of
 * those that overlap it. The plot is one stop for the Tab key, and the arrow keys visit every point.
 */
export function makePickable<Item>(
  plot: SVGSVGElement,
  spots: Spot<Item>[],
  { chosen, choose }: Choice<Item>,
): void {
  plot.setAttribute("tabindex", "0");
  plot.setAttribute("role", "application");
  plot.setAttribute("aria-label", "Scatter plot. The arrow keys choose a point.");
  if (spots.length === 0) return;
  // Plot's own handler would freeze the tooltip at the first click.
  plot.addEventListener("pointerdown", (event) => event.stopPropagation(), { capture: true });
  plot.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM()?.inverse());
    const away = (spot: Spot<Item>): number => distance(spot.at, [x, y]);
    const nearest = spots.reduce((best, spot) => (away(spot) < away(best) ? spot : best));
    if (away(nearest) > REACH) return;
    const pile = overlapping(spots, nearest.at);
    choose(pile[(pile.findIndex((item) => item === chosen()) + 1) % pile.length], true);
  });
  plot.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey) return;
    event.preventDefault();
    const [axis, step] = KEYS[event.key];
    const order = spots.toSorted((a, b) => a.at[axis] - b.at[axis]);
    if (step < 0) order.reverse();
    const next = order.findIndex(({ item }) => item === chosen()) + 1;
    choose(order[next % order.length].item, false);
  });
}

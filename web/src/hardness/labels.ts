// Places the references' names on the map, so that none covers another name or a dot.

import { type Reference, type Position, shortened } from "./data";

type Box = [left: number, top: number, right: number, bottom: number];

export interface Label {
  text: string;
  /** The centre of the label, in pixels. */
  at: Position;
}

// In pixels.
const CHARACTER_WIDTH = 6.2;
const LINE_HEIGHT = 13;
const GAP = 9;

const MAX_LABELS = 60;

const overlap = (a: Box, b: Box): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const boxAround = ([x, y]: Position, w: number, h: number): Box => [x - w, y - h, x + w, y + h];

/** The labels that fit into `width`. References with a higher d² are placed first. */
export function labels(
  references: Reference[],
  toPixels: (p: Position) => Position,
  width: number,
): Label[] {
  const taken = references.map(({ position }) => boxAround(toPixels(position), 5, 5));
  const order = [...references].sort((a, b) => b.d2 - a.d2).slice(0, MAX_LABELS);
  return order.flatMap(({ name, position }) => {
    const text = shortened(name.replace(/('s)? Conjecture$/i, ""), 34);
    const [[x, y], half] = [toPixels(position), (text.length * CHARACTER_WIDTH) / 2];
    const spots: Position[] = [
      [x, y - LINE_HEIGHT - 1],
      [x, y + LINE_HEIGHT + 1],
      [x + half + GAP, y],
      [x - half - GAP, y],
      ...[1, -1].flatMap((side) =>
        [-1, 1].map((row): Position => [x + side * half, y + row * LINE_HEIGHT]),
      ),
    ];
    const box = (spot: Position): Box => boxAround(spot, half, LINE_HEIGHT / 2);
    const fits = (candidate: Box): boolean =>
      candidate[0] > 40 &&
      candidate[2] < width &&
      !taken.some((other) => overlap(candidate, other));
    const at = spots.find((spot) => fits(box(spot)));
    if (at) taken.push(box(at));
    return at ? [{ text, at }] : [];
  });
}

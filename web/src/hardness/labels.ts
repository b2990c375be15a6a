// Places names on a map, so that none covers another name or a dot.

import type { Pixels, Spot } from "../shared/picker";
import { type Point, nameOf, shortened } from "./data";

type Box = [left: number, top: number, right: number, bottom: number];

export interface Label {
  point: Point;
  text: string;
  /** The centre of the label. */
  at: Pixels;
}

// In pixels.
const CHARACTER_WIDTH = 6.2;
const LINE_HEIGHT = 13;
const GAP = 12;
const AXIS_WIDTH = 40;

/** The most references, and the most other points, that get a label. */
const MAX_LABELS = 40;

const overlap = (a: Box, b: Box): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const boxAround = ([x, y]: Pixels, w: number, h: number): Box => [x - w, y - h, x + w, y + h];

/** The labels that fit into `width`. The user's points come first, and then those with a higher d². */
export function labels(spots: Spot<Point>[], width: number): Label[] {
  const taken = spots.map(({ at }) => boxAround(at, 5, 5));
  const d2 = ({ item }: Spot<Point>): number => ("d2" in item ? item.d2 : -1);
  const order = [false, true].flatMap((isReference) => {
    const alike = spots.filter(({ item }) => "name" in item === isReference);
    return alike.sort((a, b) => d2(b) - d2(a)).slice(0, MAX_LABELS);
  });
  return order.flatMap(({ item: point, at: [x, y] }) => {
    const text = shortened(nameOf(point).replace(/('s)? Conjecture$/i, ""), 34);
    const half = (text.length * CHARACTER_WIDTH) / 2;
    const row = (n: number): number => y + n * (LINE_HEIGHT + 1) + 4 * Math.sign(n);
    const places: Pixels[] = [
      [x, row(-1)],
      [x, row(1)],
      [x + half + GAP, y],
      [x - half - GAP, y],
      ...[1, -1].flatMap((side) => [-1, 1].map((n): Pixels => [x + side * half, row(n)])),
      [x, row(-2)],
      [x, row(2)],
    ];
    const box = (place: Pixels): Box => boxAround(place, half, LINE_HEIGHT / 2);
    const fits = (candidate: Box): boolean =>
      candidate[0] > AXIS_WIDTH &&
      candidate[1] > LINE_HEIGHT * 2 &&
      candidate[2] < width &&
      !taken.some((other) => overlap(candidate, other));
    const at = places.find((place) => fits(box(place)));
    if (at) taken.push(box(at));
    return at ? [{ point, text, at }] : [];
  });
}

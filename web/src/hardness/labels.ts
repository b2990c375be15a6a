// Finds room for the references' names, so that none covers another or a dot.

import { type Landmark, type Position, shortened } from "./data";

type Box = [left: number, top: number, right: number, bottom: number];

export interface Label {
  text: string;
  /** Its middle, in pixels. */
  at: Position;
}

const [CHARACTER, LINE, GAP] = [6.2, 13, 9];
const MOST = 60;

const overlap = (a: Box, b: Box): boolean =>
  a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const around = ([x, y]: Position, w: number, h: number): Box => [x - w, y - h, x + w, y + h];

/** The labels that fit into `width`. Those furthest out choose first. */
export function labels(
  known: Landmark[],
  pixel: (p: Position) => Position,
  width: number,
): Label[] {
  const taken = known.map(({ position }) => around(pixel(position), 5, 5));
  const order = [...known].sort((a, b) => b.d2 - a.d2).slice(0, MOST);
  return order.flatMap(({ name, position }) => {
    const text = shortened(name.replace(/('s)? Conjecture$/i, ""), 34);
    const [[x, y], half] = [pixel(position), (text.length * CHARACTER) / 2];
    const spots: Position[] = [
      [x, y - LINE - 1],
      [x, y + LINE + 1],
      [x + half + GAP, y],
      [x - half - GAP, y],
      ...[1, -1].flatMap((side) =>
        [-1, 1].map((row): Position => [x + side * half, y + row * LINE]),
      ),
    ];
    const box = (spot: Position): Box => around(spot, half, LINE / 2);
    const fits = (own: Box): boolean =>
      own[0] > 40 && own[2] < width && !taken.some((other) => overlap(own, other));
    const at = spots.find((spot) => fits(box(spot)));
    if (at) taken.push(box(at));
    return at ? [{ text, at }] : [];
  });
}

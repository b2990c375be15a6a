// Where the graph's boxes lie, and how its lines run between them.

import { max } from "d3-array";
import type { Column } from "./columns";

export interface Cell {
  column: number;
  row: number;
}

/** The size of a box, and the gaps beside it and under it, in pixels. */
export interface Grid {
  width: number;
  height: number;
  gutter: number;
  lane: number;
}

/** The room on the left, for the lines within the first column. */
export const MARGIN = 24;

const [CHARACTER, PADDING, NARROWEST, WIDEST] = [7.3, 34, 170, 340];

/** The height that a graph without names tries to fit. */
const OVERVIEW = 520;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.floor(value)));

export function rowCount(columns: Column[]): number {
  return max(columns, ({ theorems }) => theorems.length) ?? 0;
}

/** Boxes with names overflow the `room` sooner than become too narrow to read. */
export function fit(columns: Column[], room: number, hasNames: boolean): Grid {
  const share = (gutter: number): number => (room - MARGIN - 4 + gutter) / columns.length - gutter;
  const spare = (width: number): number =>
    (room - MARGIN - 4 - width * columns.length) / Math.max(1, columns.length - 1);
  if (!hasNames) {
    const [width, pitch] = [clamp(share(44), 56, 80), clamp(OVERVIEW / rowCount(columns), 3, 18)];
    const lane = Math.round(pitch / 4);
    return { width, height: pitch - lane, gutter: clamp(spare(width), 28, 200), lane };
  }
  const all = columns.flatMap(({ theorems }) => theorems);
  const needed = PADDING + CHARACTER * (max(all, ({ name }) => [...name].length) ?? 0);
  const overflows = share(52) < NARROWEST;
  const width = clamp(overflows ? needed : Math.min(needed, share(52)), NARROWEST, WIDEST);
  return { width, height: 24, gutter: clamp(spare(width), 52, 160), lane: 10 };
}

/** The top left corner of the box in a cell. */
export function corner(grid: Grid, { column, row }: Cell): [number, number] {
  return [MARGIN + column * (grid.width + grid.gutter), 4 + row * (grid.height + grid.lane)];
}

/** A line that skips columns runs between their rows: behind a box, it would seem to end there. */
export function line(grid: Grid, from: Cell, to: Cell): string {
  const [[left, top], [x, y]] = [corner(grid, from), corner(grid, to)];
  const [start, end] = [top + grid.height / 2, y + grid.height / 2];
  if (from.column === to.column) {
    const out = x - Math.min(MARGIN + 4, 18 + 2 * Math.abs(from.row - to.row));
    return `M${x},${start + grid.height / 4}C${out},${start} ${out},${end} ${x},${end}`;
  }
  const cross = (edge: number, before: number, after: number): string => {
    const middle = edge + grid.gutter / 2;
    return `C${middle},${before} ${middle},${after} ${edge + grid.gutter},${after}`;
  };
  const right = left + grid.width;
  if (to.column === from.column + 1) return `M${right},${start}${cross(right, start, end)}`;
  const lane = top + grid.height + (grid.lane * (1 + (from.column % 3))) / 4;
  const last = x - grid.gutter;
  return `M${right},${start}${cross(right, start, lane)}H${last}${cross(last, lane, end)}`;
}

// The layout of the graph: the positions of its boxes, and the paths of its edges.

import { max } from "d3-array";
import type { Column } from "./columns";

export interface Cell {
  column: number;
  row: number;
}

/** A box's top left corner, in pixels. */
export interface Corner {
  left: number;
  top: number;
}

/** The size of a box, and the gaps between boxes, in pixels. */
export interface Grid {
  width: number;
  height: number;
  columnGap: number;
  rowGap: number;
}

/** The left margin, which leaves room for edges within the first column. */
export const MARGIN = 24;

// The sizes of a box with a name, in pixels.
const CHARACTER_WIDTH = 7.3;
const PADDING = 34;
const MIN_WIDTH = 170;
const MAX_WIDTH = 340;

/** The height that a graph without names tries to fit. */
const OVERVIEW_HEIGHT = 520;

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, Math.floor(value)));

export function rowCount(columns: Column[]): number {
  return max(columns, ({ theorems }) => theorems.length) ?? 0;
}

/** Sizes the boxes to fit `frameWidth`. With names, they overflow it rather than get too narrow. */
export function fitGrid(columns: Column[], frameWidth: number, hasNames: boolean): Grid {
  const widthForGap = (columnGap: number): number =>
    (frameWidth - MARGIN - 4 + columnGap) / columns.length - columnGap;
  const gapForWidth = (width: number): number =>
    (frameWidth - MARGIN - 4 - width * columns.length) / Math.max(1, columns.length - 1);
  if (!hasNames) {
    const [width, pitch] = [
      clamp(widthForGap(44), 56, 80),
      clamp(OVERVIEW_HEIGHT / rowCount(columns), 3, 18),
    ];
    const rowGap = Math.round(pitch / 4);
    return { width, height: pitch - rowGap, columnGap: clamp(gapForWidth(width), 28, 200), rowGap };
  }
  const all = columns.flatMap(({ theorems }) => theorems);
  const needed = PADDING + CHARACTER_WIDTH * (max(all, ({ name }) => [...name].length) ?? 0);
  const overflows = widthForGap(52) < MIN_WIDTH;
  const width = clamp(overflows ? needed : Math.min(needed, widthForGap(52)), MIN_WIDTH, MAX_WIDTH);
  return { width, height: 24, columnGap: clamp(gapForWidth(width), 52, 160), rowGap: 10 };
}

/** The top left corner of the box in a cell. */
export function corner(grid: Grid, { column, row }: Cell): Corner {
  return {
    left: MARGIN + column * (grid.width + grid.columnGap),
    top: 4 + row * (grid.height + grid.rowGap),
  };
}

/**
 * The SVG path of an edge. One that skips columns runs in the gap between two rows, because if it
 * passed behind a box, it would seem to end there.
 */
export function edgePath(grid: Grid, from: Cell, to: Cell): string {
  const { left, top } = corner(grid, from);
  const { left: x, top: y } = corner(grid, to);
  const [start, end] = [top + grid.height / 2, y + grid.height / 2];
  if (from.column === to.column) {
    const out = x - Math.min(MARGIN + 4, 18 + 2 * Math.abs(from.row - to.row));
    return `M${x},${start + grid.height / 4}C${out},${start} ${out},${end} ${x},${end}`;
  }
  const cross = (edge: number, before: number, after: number): string => {
    const middle = edge + grid.columnGap / 2;
    return `C${middle},${before} ${middle},${after} ${edge + grid.columnGap},${after}`;
  };
  const right = left + grid.width;
  if (to.column === from.column + 1) return `M${right},${start}${cross(right, start, end)}`;
  const detourY = top + grid.height + (grid.rowGap * (1 + (from.column % 3))) / 4;
  const last = x - grid.columnGap;
  return `M${right},${start}${cross(right, start, detourY)}H${last}${cross(last, detourY, end)}`;
}

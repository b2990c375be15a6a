// Formats numbers for the HTML pages and the panel.

/** One bar of the histogram of I, which the Rust core computes. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

const grouped = new Intl.NumberFormat("en-US");

/** A number with thousands separators: `1,234`. */
export function count(n: number): string {
  return grouped.format(n);
}

/** A number with its noun: `1 user`, `2 users`. */
export function counted(n: number, noun: string): string {
  return `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Formats a value of I. A tiny one is `<0.01`, so that `0.00` always means a given theorem. */
export function score(value: number): string {
  const rounded = Math.round(value * 100) / 100;
  return rounded === 0 && value > 0 ? "<0.01" : rounded.toFixed(2);
}

/** Ticks for a log axis: the powers of ten in the range, or its ends if there are under two. */
export function decades(min: number, max: number): number[] {
  const first = Math.ceil(Math.log10(min) - 1e-9);
  const length = Math.floor(Math.log10(max) + 1e-9) - first + 1;
  return length < 2 ? [min, max] : Array.from({ length }, (_, step) => 10 ** (first + step));
}

/** The label of a tick on an axis. */
export function tick(value: number): string {
  return value >= 1000 ? count(Math.round(value)) : String(Number(value.toPrecision(2)));
}

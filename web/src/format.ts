// Numbers as the report and the widget show them.

/** One bar of the histogram that the core makes. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

const grouped = new Intl.NumberFormat("en-US");

export function count(n: number): string {
  return grouped.format(n);
}

export function counted(n: number, noun: string): string {
  return `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** A value of I. Only a theorem that is given shows as 0. */
export function score(value: number): string {
  return value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2);
}

/** The powers of ten from `least` to `most`, or those two if there are too few for an axis. */
export function decades(least: number, most: number): number[] {
  const first = Math.ceil(Math.log10(least) - 1e-9);
  const length = Math.floor(Math.log10(most) + 1e-9) - first + 1;
  return length < 2 ? [least, most] : Array.from({ length }, (_, step) => 10 ** (first + step));
}

/** A mark on an axis. */
export function tick(value: number): string {
  return value >= 1000 ? count(Math.round(value)) : String(Number(value.toPrecision(2)));
}

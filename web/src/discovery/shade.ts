// Shades each theorem by the logarithm of its total I, and labels the legend.

import { extent } from "d3-array";
import { score } from "../format";
import { byId } from "../shared/dom";
import { type Discovered, discovered } from "./data";

const values = discovered.map((theorem) => theorem.total_interestingness);
const [least = 0, most = 0] = extent(values.filter((value) => value > 0));

/** A theorem's shade, from 0 (palest) to 1. A total I of 0 has no logarithm, and gets 0. */
export function shade({ total_interestingness: value }: Discovered): number {
  if (!(value > 0)) return 0;
  return least < most ? Math.log(value / least) / Math.log(most / least) : 1;
}

export function showScale(): void {
  byId("least").textContent = score(least < most ? least : 0);
  byId("most").textContent = score(most);
}

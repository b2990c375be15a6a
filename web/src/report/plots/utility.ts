// Utility against I, among the theorems that are used.

import * as Plot from "@observablehq/plot";
import { count, counted, score } from "../../format";
import { data, label, ranked, theorems } from "../data";
import {
  ACCENT,
  STYLE,
  selectOnClick,
  logarithmic,
  placeholder,
  positive,
  scaleOfI,
} from "./common";

/** With more theorems than this, dots would overlap, so they are binned into hexagons. */
const MAX_DOTS = 1500;

export function correlations(): string {
  const [utility, users] = data.correlations.map(
    (rho) => rho?.toFixed(2).replace("-", "−") ?? "undefined",
  );
  const used = counted(ranked.filter((row) => theorems.users[row] > 0).length, "used theorem");
  return `Among the ${used}, Spearman's ρ is ${utility} for utility and I, and ${users} for users and I.`;
}

export function utility(width: number): Element {
  const used = positive.filter((row) => theorems.utility[row] > 0);
  if (used.length === 0) return placeholder("No theorem here is cited by another.");
  const at = {
    x: (row: number) => theorems.interestingness[row],
    y: (row: number) => theorems.utility[row],
  };
  const title = (row: number): string =>
    `${label(row)}\nI ${score(at.x(row))}, utility ${count(at.y(row))}`;
  const most = used.reduce((most, row) => Math.max(most, at.y(row)), 10);
  const summary = (rows: number[]): string =>
    `${counted(rows.length, "theorem")}, such as\n${title(rows[0])}`;
  const hexagons = Plot.hexbin(
    { fillOpacity: "count", title: summary },
    { ...at, title: (row: number) => row, binWidth: 9 },
  );
  return selectOnClick(
    Plot.plot({
      width,
      height: 470,
      marginLeft: 72,
      marginBottom: 36,
      inset: 6,
      style: STYLE,
      grid: true,
      x: scaleOfI(),
      y: logarithmic("utility", 1, most),
      opacity: { type: "log", range: [0.18, 1] },
      marks: [
        used.length <= MAX_DOTS
          ? Plot.dot(used, { ...at, fill: ACCENT, fillOpacity: 0.55, title, tip: true })
          : Plot.dot(used, { ...hexagons, fill: ACCENT, stroke: "none", tip: true }),
      ],
    }),
  );
}

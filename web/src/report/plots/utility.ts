// Utility against I, among the theorems that are used.

import * as Plot from "@observablehq/plot";
import { count, counted, score } from "../../format";
import { choose } from "../choice";
import { data, label, ranked, theorems } from "../data";
import { ACCENT, STYLE, fitted, logarithmic, placeholder, positive, scaleOfI } from "./common";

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
    x: (index: number) => theorems.interestingness[used[index]],
    y: (index: number) => theorems.utility[used[index]],
  };
  const title = (index: number): string =>
    `${fitted(label(used[index]), width)}\nI ${score(at.x(index))}, utility ${count(at.y(index))}`;
  const indices = used.map((_, index) => index);
  const most = indices.reduce((most, index) => Math.max(most, at.y(index)), 10);
  // The plot's value is the index of the dot or the hexagon. This has the theorem that each tip names.
  const named = used.length <= MAX_DOTS ? used : [];
  const summary = (members: number[]): string => {
    named.push(used[members[0]]);
    return `${counted(members.length, "theorem")}${members.length > 1 ? ", such as" : ":"}\n${title(members[0])}`;
  };
  const hexagons = Plot.hexbin(
    { fillOpacity: "count", title: summary },
    { ...at, title: (index: number) => index, binWidth: 9 },
  );
  const plot = Plot.plot({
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
        ? Plot.dot(indices, { ...at, fill: ACCENT, fillOpacity: 0.55, title, tip: true })
        : Plot.dot(indices, { ...hexagons, fill: ACCENT, stroke: "none", tip: true }),
    ],
  });
  plot.addEventListener("click", () => typeof plot.value === "number" && choose(named[plot.value]));
  return plot;
}

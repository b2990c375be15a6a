// Utility against I, among the theorems that are used.

import * as Plot from "@observablehq/plot";
import { count, counted, score } from "../../format";
import { html } from "../../shared/dom";
import { type Spot, addRing, makePickable } from "../../shared/picker";
import { choose, chosen, onChoice } from "../choice";
import { data, label, ranked, theorems } from "../data";
import { ACCENT, STYLE, fitted, logarithmic, placeholder, positive, scaleOfI } from "./common";

/** With more theorems than this, dots would overlap, so they are binned into hexagons. */
const MAX_DOTS = 1500;

/** Marks the chosen theorem in the plot that was drawn last. */
let markChosen = (): void => {};
onChoice(() => markChosen());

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
  // The theorem that the tip of each dot or hexagon names.
  const named = used.length <= MAX_DOTS ? used : [];
  const summary = (members: number[]): string => {
    named.push(used[members[0]]);
    return `${counted(members.length, "theorem")}${members.length > 1 ? ", such as" : ":"}\n${title(members[0])}`;
  };
  const hexagons = Plot.hexbin(
    { fillOpacity: "count", title: summary },
    { ...at, title: (index: number) => index, binWidth: 9 },
  );
  let spots: Spot<number>[] = [];
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    spots = Array.from(index, (i) => ({ item: named[i], at: [values.x?.[i], values.y?.[i]] }));
    return next?.(index, scales, values, dimensions, context) ?? null;
  };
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
        ? Plot.dot(indices, { ...at, fill: ACCENT, fillOpacity: 0.55, title, tip: true, render })
        : Plot.dot(indices, { ...hexagons, fill: ACCENT, stroke: "none", tip: true, render }),
    ],
  }) as SVGSVGElement & Plot.Plot;
  makePickable(plot, spots, { chosen, choose });
  const moveRing = addRing(plot);
  const caption = html("p", { class: "note", "aria-live": "polite" });
  markChosen = () => {
    const index = used.indexOf(chosen() ?? -1);
    const place = (axis: "x" | "y"): number => plot.scale(axis)?.apply(at[axis](index));
    moveRing(index < 0 ? undefined : [place("x"), place("y")]);
    caption.textContent = index < 0 ? "" : `In the ring: ${title(index).replace("\n", ", ")}`;
  };
  markChosen();
  return html("div", {}, plot, caption);
}

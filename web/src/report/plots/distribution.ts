// The histogram of I, with named examples.

import * as Plot from "@observablehq/plot";
import { ticks } from "d3-array";
import { type Bin, counted, score, tick } from "../../format";
import { choose } from "../choice";
import { data, label, theorems } from "../data";
import { actAsButton, button, clipped, html } from "../../shared/dom";
import { ACCENT, STYLE, WARM, positive, scaleOfI } from "./common";

/** Where in the ranking the examples are taken, as fractions from the top. */
const EXAMPLE_POSITIONS = [0.001, 0.02, 0.15, 0.5, 0.85, 0.99];

/** Below this width, names would cross the lines. They are then listed under the plot, by number. */
const MIN_WIDTH_FOR_NAMES = 700;

/** The top theorem, and the most cited one near each position, as readers will know those. */
function examples(): number[] {
  const near = (position: number): number => {
    const radius = Math.min(0.02, position / 2, (1 - position) / 2);
    const [from, to] = [position - radius, position + radius].map((share) =>
      Math.floor(share * positive.length),
    );
    return positive
      .slice(from, to + 1)
      .reduce((a, b) => (theorems.users[b] > theorems.users[a] ? b : a));
  };
  return [...new Set([positive[0], ...EXAMPLE_POSITIONS.map(near)])];
}

export function distribution(width: number): Element {
  const [named, x] = [examples(), scaleOfI()];
  const tallest = Math.max(...data.histogram.map((bin) => bin.count));
  const value = (row: number): number => theorems.interestingness[row];
  const [least, most] = x.domain as number[];
  const offCentre = (row: number): number => Math.log(value(row) / Math.sqrt(least * most));
  // Labels point inwards and step down towards the middle, so that no line crosses one.
  const isNarrow = width < MIN_WIDTH_FOR_NAMES;
  if (!isNarrow) named.sort((a, b) => Math.abs(offCentre(a)) - Math.abs(offCentre(b)));
  const right = named.filter((row) => offCentre(row) > 0);
  const left = named.filter((row) => offCentre(row) <= 0);
  const height = new Map(
    named.map((row, step) => [row, tallest * (1.13 + (isNarrow ? 0 : 0.11 * step))]),
  );
  const at = { x: value, y: (row: number) => height.get(row) };
  const caption = (row: number): string =>
    `${clipped(label(row), Math.max(28, width / 22))}  ${score(value(row))}`;
  const text = isNarrow ? (row: number) => String(named.indexOf(row) + 1) : caption;
  const beside = (textAnchor: "start" | "end", dx: number): Plot.TextOptions =>
    isNarrow ? { dy: -10 } : { textAnchor, dx };
  const labels = {
    ...at,
    text,
    className: "example",
    stroke: "var(--card)",
    fill: "currentColor",
    fontFamily: "var(--code)",
  };
  const title = (bin: Bin): string =>
    `${counted(bin.count, "theorem")}\nfrom ${tick(bin.from)} to ${tick(bin.to)}`;
  const plot = Plot.plot({
    width,
    height: 380,
    marginTop: isNarrow ? 40 : 20,
    marginLeft: 56,
    marginBottom: 36,
    style: STYLE,
    x,
    y: { label: "theorems", ticks: ticks(0, tallest, Math.min(4, tallest)), grid: true },
    marks: [
      Plot.rectY(data.histogram, {
        x1: "from",
        x2: "to",
        y: "count",
        fill: ACCENT,
        fillOpacity: 0.8,
        insetRight: 1,
        title,
        tip: true,
      }),
      Plot.ruleX(named, { x: value, y1: 0, y2: at.y, stroke: WARM, strokeDasharray: "2 3" }),
      Plot.dot(named, { ...at, fill: WARM, r: 3 }),
      Plot.text(right, { ...labels, ...beside("end", -8) }),
      Plot.text(left, { ...labels, ...beside("start", 8) }),
      Plot.ruleY([0]),
    ],
  });
  plot.querySelectorAll<SVGElement>(".example text").forEach((element, index) => {
    element.style.cursor = "pointer";
    actAsButton(element, () => choose([...right, ...left][index]));
  });
  const item = (row: number): Node =>
    html(
      "li",
      {},
      button({}, caption(row), () => choose(row)),
    );
  return isNarrow
    ? html("div", {}, plot, html("ol", { class: "examples" }, ...named.map(item)))
    : plot;
}

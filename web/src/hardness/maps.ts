// The two maps: one on the references' principal components, and one on the statements' own.

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { svg } from "../report/dom";
import { type Conjecture, type Point, type Position, data, nameOf, shortened } from "./data";
import { choose } from "./facts";
import { labels } from "./labels";

const WIDTH = 800;
const COLOUR: Plot.ScaleOptions = { type: "linear", domain: [0, 1], range: ["#c2300a", "#ffc247"] };

interface Placed<P extends Point = Point> {
  point: P;
  position: Position;
}

const xy = { x: (p: Placed) => p.position[0], y: (p: Placed) => p.position[1] };
const placed = <P extends Point>(point: P): Placed<P> => ({ point, position: point.position });

function draw(
  all: Placed[],
  explained: Position,
  height: number,
  marks: Plot.Markish[],
): Element & Plot.Plot {
  const axis = (i: number): Plot.ScaleOptions => ({
    label: `component ${i + 1}, ${(100 * explained[i]).toFixed(0)}% of the variance`,
    domain: extent(all, (p) => p.position[i]) as Position,
    inset: 36,
  });
  const title = ({ point }: Placed): string => shortened(nameOf(point), 60);
  const plot = Plot.plot({
    width: WIDTH,
    height,
    marginBottom: 38,
    marginTop: 28,
    style: { fontSize: "12px", width: "100%" },
    grid: true,
    x: axis(0),
    y: axis(1),
    color: COLOUR,
    marks: [
      ...marks,
      Plot.dot([[0, 0]], { symbol: "plus", r: 7, stroke: "var(--text)" }),
      Plot.tip(all, Plot.pointer({ ...xy, title })),
    ],
  });
  // Plot's own handler would freeze the tooltip at the first click.
  plot.addEventListener("pointerdown", (event) => event.stopPropagation(), { capture: true });
  plot.addEventListener("click", () => plot.value && choose(plot.value.point));
  return plot;
}

function conjectures(
  all: Placed<Conjecture>[],
  upsilon: (one: Conjecture) => number,
): Plot.Markish {
  const colour = ({ point }: Placed<Conjecture>): number => upsilon(point);
  const of = (domain: string): Placed<Conjecture>[] =>
    all.filter(({ point }) => point.domain === domain);
  return [
    Plot.dot(of("out"), { ...xy, symbol: "times", r: 4, stroke: "var(--soft)", className: "out" }),
    Plot.dot(of("doubtful"), { ...xy, r: 4, stroke: colour, className: "doubtful" }),
    Plot.dot(of("in"), { ...xy, r: 4.5, fill: colour, fillOpacity: 0.85, className: "in" }),
  ];
}

export function referenceMap(showOutOfDomain: boolean): Element {
  const isShown = (one: { domain: string }): boolean => showOutOfDomain || one.domain !== "out";
  const references = data.reference.map(placed);
  const theorems = data.theorems.filter(isShown).map(placed);
  const statements = data.conjectures.filter(isShown).map(placed);
  const referenceDots = (ceiling: boolean, fill: string): Plot.Dot =>
    Plot.dot(
      references.filter(({ point }) => point.ceiling === ceiling),
      { ...xy, r: 7.5, fill, className: "known" },
    );
  const plot = draw([...references, ...theorems, ...statements], data.explained, 540, [
    referenceDots(false, "var(--accent)"),
    referenceDots(true, "var(--ceiling)"),
    Plot.dot(theorems, {
      ...xy,
      symbol: "square",
      r: 4.5,
      fill: "var(--proved)",
      className: "proved",
    }),
    conjectures(statements, (one) => one.upsilon),
  ]);
  const toPixels = ([x, y]: Position): Position => [
    plot.scale("x")?.apply(x),
    plot.scale("y")?.apply(y),
  ];
  const names = labels(data.reference, toPixels, WIDTH).map(({ text, at: [x, y] }) =>
    svg("text", { x, y, dy: "0.32em" }, text),
  );
  plot.querySelector(".known")?.before(svg("g", { class: "labels" }, ...names));
  return plot;
}

export function batchMap(explained: Position): Element {
  const all = data.conjectures.flatMap((point) =>
    point.batch ? [{ point, position: point.batch.position }] : [],
  );
  return draw(all, explained, 400, [conjectures(all, (one) => one.batch?.upsilon ?? 0)]);
}

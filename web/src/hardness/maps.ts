// The two maps: one on the references' principal components, and one on the statements' own.

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { svg } from "../shared/dom";
import { type Pixels, type Spot, addRing, makePickable, overlapping } from "../shared/picker";
import { choose, chosen } from "./choice";
import { type Conjecture, type Point, type Position, data, nameOf, shortened } from "./data";
import { labels } from "./labels";

const WIDTH = 800;
const COLOUR: Plot.ScaleOptions = { type: "linear", domain: [0, 1], range: ["#c2300a", "#ffc247"] };

interface Placed<P extends Point = Point> {
  point: P;
  position: Position;
}

const xy = { x: (p: Placed) => p.position[0], y: (p: Placed) => p.position[1] };
const placed = <P extends Point>(point: P): Placed<P> => ({ point, position: point.position });

export interface DrawnMap {
  plot: SVGSVGElement;
  /** Moves the ring to `position`, or removes it. */
  mark: (position?: Position) => void;
  /** The points that are drawn over each other at `position`. */
  pointsAt: (position: Position) => Point[];
}

/** How many of the points at one place a tooltip names. */
const MAX_NAMES_IN_TIP = 4;

/** `points` by name, one a line. */
function tip(points: Point[]): string {
  const names = points.slice(0, MAX_NAMES_IN_TIP).map((point) => shortened(nameOf(point), 50));
  const more = points.length - names.length;
  if (more > 0) names.push(`and ${more} more`);
  return [...names, ...(points.length > 1 ? ["Click again for the next."] : [])].join("\n");
}

/** Of several points at one place, a click takes the one that is first in `all`. */
function draw(all: Placed[], explained: Position, height: number, marks: Plot.Markish[]): DrawnMap {
  const axis = (i: number): Plot.ScaleOptions => ({
    label: `component ${i + 1}, ${(100 * explained[i]).toFixed(0)}% of the variance`,
    domain: extent(all, (p) => p.position[i]) as Position,
    inset: 36,
  });
  // The tooltip's text is made when it is shown, since finding the overlaps takes a pass.
  const title = (_: Placed, index: number): number => index;
  const format = { title: (index: number) => tip(overlapping(spots, spots[index].at)) };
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
      Plot.tip(all, Plot.pointer({ ...xy, title, format })),
    ],
  }) as SVGSVGElement & Plot.Plot;
  const [x, y] = [plot.scale("x"), plot.scale("y")];
  const toPixels = (position: Position): Pixels => [x?.apply(position[0]), y?.apply(position[1])];
  const spots: Spot<Point>[] = all.map(({ point, position }) => ({
    item: point,
    at: toPixels(position),
  }));
  const names = labels(spots, WIDTH).map(({ point, text, at: [x, y] }) =>
    svg("text", { x, y, dy: "0.32em", class: "name" in point ? "" : "own" }, text),
  );
  plot.querySelector("[aria-label=tip]")?.before(svg("g", { class: "labels" }, ...names));
  const moveRing = addRing(plot);
  makePickable(plot, spots, { chosen, choose });
  return {
    plot,
    mark: (position) => moveRing(position && toPixels(position)),
    pointsAt: (position) => overlapping(spots, toPixels(position)),
  };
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

export function referenceMap(showOutOfDomain: boolean): DrawnMap {
  const isShown = (one: { domain: string }): boolean => showOutOfDomain || one.domain !== "out";
  const references = data.reference.map(placed);
  const theorems = data.theorems.filter(isShown).map(placed);
  const statements = data.conjectures.filter(isShown).map(placed);
  const referenceDots = (ceiling: boolean, fill: string): Plot.Dot =>
    Plot.dot(
      references.filter(({ point }) => point.ceiling === ceiling),
      { ...xy, r: 7.5, fill, className: "known" },
    );
  return draw([...statements, ...theorems, ...references], data.explained, 540, [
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
}

export function batchMap(explained: Position): DrawnMap {
  const all = data.conjectures.flatMap((point) =>
    point.batch ? [{ point, position: point.batch.position }] : [],
  );
  return draw(all, explained, 400, [conjectures(all, (one) => one.batch?.upsilon ?? 0)]);
}

// The mean I of the promoted theorems, round by round.

import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import { score } from "../format";
import { html } from "../shared/dom";
import { type Round, data } from "./data";

const formatMean = (value: number | null): string => (value === null ? "none" : score(value));

export function means(width: number): Element {
  const { rounds } = data;
  const highest = max(
    rounds.flatMap((round) => [round.mean, round.running_mean]),
    (n) => n,
  );
  if (highest === undefined) return html("p", {}, "No theorem has been promoted.");
  const step = Math.ceil((rounds.length * 28) / width);
  const ticks = rounds.map(({ number }) => number).filter((_, index) => index % step === 0);
  const running = { x: "number", y: "running_mean" };
  const title = (round: Round): string =>
    `Round ${round.number}\nmean ${formatMean(round.mean)}\nrunning mean ${formatMean(round.running_mean)}`;
  return Plot.plot({
    width,
    height: 300,
    marginBottom: 38,
    marginTop: 28,
    style: { fontSize: "12px" },
    x: { type: "point", label: "round", ticks, tickFormat: String },
    y: { label: "mean I", domain: [0, highest || 1], nice: true, grid: true },
    marks: [
      Plot.ruleY([0], { stroke: "var(--soft)" }),
      Plot.dot(rounds, { x: "number", y: "mean", stroke: "var(--warm)", r: 6, className: "own" }),
      Plot.line(rounds, { ...running, stroke: "var(--accent)", strokeWidth: 2 }),
      Plot.dot(rounds, { ...running, fill: "var(--accent)", r: 3.5, className: "running" }),
      Plot.tip(rounds, Plot.pointerX({ ...running, title })),
    ],
  });
}

// What the plots share.

import type * as Plot from "@observablehq/plot";
import { decades, tick } from "../../format";
import { choose } from "../choice";
import { data, ranked, theorems } from "../data";
import { html } from "../dom";

export const [ACCENT, WARM, SOFT] = ["var(--accent)", "var(--warm)", "var(--soft)"];
export const STYLE = { fontSize: "12px", overflow: "visible" };

/** The ranked rows with I > 0, which a logarithmic scale can show. A given theorem has I = 0. */
export const positive: number[] = ranked.filter((row) => theorems.interestingness[row] > 0);

export function logarithmic(label: string, min: number, max: number): Plot.ScaleOptions {
  return {
    type: "log",
    label,
    domain: [min, max],
    ticks: decades(min, max),
    tickFormat: tick,
  };
}

/** A logarithmic scale that covers every value of I. */
export function scaleOfI(): Plot.ScaleOptions {
  return logarithmic("I", data.histogram[0].from, data.histogram[data.histogram.length - 1].to);
}

/** Makes a click on `plot` select the theorem that its tooltip shows. */
export function selectOnClick(plot: Element & Plot.Plot): Element {
  plot.addEventListener("click", () => typeof plot.value === "number" && choose(plot.value));
  return plot;
}

/** A sentence to show in place of a plot that has no data. */
export function placeholder(reason: string): Element {
  return html("p", {}, reason);
}

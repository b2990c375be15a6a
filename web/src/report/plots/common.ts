// What the plots share.

import type * as Plot from "@observablehq/plot";
import { decades, tick } from "../../format";
import { choose } from "../choice";
import { data, ranked, theorems } from "../data";
import { html } from "../dom";

export const [ACCENT, WARM, SOFT] = ["var(--accent)", "var(--warm)", "var(--soft)"];
export const STYLE = { fontSize: "12px", overflow: "visible" };

/** The ranked rows that a logarithmic scale has room for: a theorem that is given has I = 0. */
export const positive: number[] = ranked.filter((row) => theorems.interestingness[row] > 0);

export function logarithmic(label: string, least: number, most: number): Plot.ScaleOptions {
  return {
    type: "log",
    label,
    domain: [least, most],
    ticks: decades(least, most),
    tickFormat: tick,
  };
}

/** The scale that holds every I. */
export function scaleOfI(): Plot.ScaleOptions {
  return logarithmic("I", data.histogram[0].from, data.histogram[data.histogram.length - 1].to);
}

/** Lets a click choose the row that the plot's tip points at. */
export function choosing(plot: Element & Plot.Plot): Element {
  plot.addEventListener("click", () => typeof plot.value === "number" && choose(plot.value));
  return plot;
}

export function nothing(reason: string): Element {
  return html("p", {}, reason);
}

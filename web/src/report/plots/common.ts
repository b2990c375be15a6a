// What the plots share.

import type * as Plot from "@observablehq/plot";
import { decades, tick } from "../../format";
import { data, ranked, theorems } from "../data";
import { clipped, html } from "../../shared/dom";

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

/** `text`, cut so that a tip with it fits on either side of any point of a plot this wide. */
export function fitted(text: string, width: number): string {
  return clipped(text, Math.max(20, Math.floor(width / 16)));
}

/** A sentence to show in place of a plot that has no data. */
export function placeholder(reason: string): Element {
  return html("p", {}, reason);
}

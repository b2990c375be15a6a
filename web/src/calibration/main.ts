// The page of `evaluate --plot`: one calibration plot for each predictor.

import * as Plot from "@observablehq/plot";
import { count, counted } from "../format";
import { byId, html } from "../shared/dom";

interface Bin {
  rows: number;
  observed: number;
  predicted: number;
  quartiles: [number, number];
}

interface Predictor {
  name: string;
  groups: { rows: number; mae: number; spearman: number | null };
  calibration: Bin[];
}

interface Data {
  targets: string[];
  split_by: string;
  on: string;
  predictors: Predictor[];
}

/** The heading of each predictor that is no baseline. */
const VARIANTS: Record<string, string> = {
  model: "The model",
  "network alone": "The model's network alone",
  "calibrated model": "The model, calibrated",
};

const data: Data = JSON.parse(byId("data").textContent);
const bins = data.predictors.flatMap(({ calibration }) => calibration);
const axisEnd = 1.05 * Math.max(...bins.flatMap((b) => [b.observed, b.predicted, ...b.quartiles]));

function plot({ name, groups, calibration }: Predictor): Element {
  const colour = name in VARIANTS ? "var(--accent)" : "var(--warm)";
  const channels = { x: "observed", y: "predicted" };
  const title = (bin: Bin): string =>
    `${counted(bin.rows, "row")}\nreal ${bin.observed.toFixed(0)}, predicted ${bin.predicted.toFixed(0)}`;
  const drawing = Plot.plot({
    width: 560,
    height: 380,
    marginBottom: 38,
    marginTop: 28,
    style: { fontSize: "12px" },
    grid: true,
    x: { label: "real V", domain: [0, axisEnd] },
    y: { label: "predicted V", domain: [0, axisEnd] },
    marks: [
      Plot.line([0, axisEnd], {
        x: Number,
        y: Number,
        stroke: "var(--soft)",
        strokeDasharray: "4",
      }),
      Plot.areaY(calibration, {
        x: "observed",
        y1: (bin: Bin) => bin.quartiles[0],
        y2: (bin: Bin) => bin.quartiles[1],
        fill: colour,
        fillOpacity: 0.2,
      }),
      Plot.line(calibration, { ...channels, stroke: colour }),
      Plot.dot(calibration, { ...channels, fill: colour, r: 4, title, tip: true }),
    ],
  });
  const measures = `MAE ${groups.mae.toFixed(1)} lines, Spearman ${groups.spearman?.toFixed(3) ?? "undefined"}`;
  const heading = VARIANTS[name] ?? `Baseline: ${name}`;
  return html("section", { class: "half" }, html("h2", {}, `${heading} · ${measures}`), drawing);
}

byId("about").textContent =
  `${count(data.predictors[0].groups.rows)} rows from ${data.targets.join(", ")}: ` +
  `the ${data.on} part of a split by ${data.split_by}.`;
byId("plots").append(...data.predictors.map(plot));

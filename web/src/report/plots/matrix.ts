// The matrix that shows how the I of each area's theorems changes when another area is given.

import * as Plot from "@observablehq/plot";
import { counted, score } from "../../format";
import { type Cell, data } from "../data";
import { clipped } from "../../shared/dom";
import { STYLE, placeholder } from "./common";

export function matrix(width: number): Element {
  const size = Math.sqrt(data.matrix.length);
  if (size < 2) return placeholder("This takes two areas of at least four theorems each.");
  const extreme = Math.max(2, ...data.matrix.map(({ ratio }) => Math.max(ratio, 1 / ratio)));
  const name = (area: number): string => clipped(data.areas[area], 32);
  const margin = 7 * Math.max(...data.matrix.map(({ row }) => name(row).length));
  const axis = { type: "band", tickFormat: name, tickSize: 0, padding: 0.04 } as const;
  const at = { x: "column", y: "row" };
  const title = ({ row, column, targets, interestingness, ratio }: Cell): string =>
    `${counted(targets, "theorem")} of ${data.areas[row]}\ngiven ${data.areas[column]}\n` +
    `median I ${score(interestingness)}, median ratio ${score(ratio)}`;
  const textColour = ({ ratio }: Cell): string =>
    Math.abs(Math.log(ratio)) > 0.6 * Math.log(extreme) ? "white" : "black";
  const [marginLeft, marginTop, marginRight] = [margin + 36, 0.5 * margin + 40, 0.7 * margin];
  const around = marginLeft + marginRight;
  return Plot.plot({
    width: Math.min(Math.max(width, around + 44 * size), around + 80 * size),
    height: marginTop + 34 * size,
    marginLeft,
    marginTop,
    marginRight,
    marginBottom: 0,
    style: { ...STYLE, maxWidth: "none", margin: "auto" },
    x: { ...axis, axis: "top", label: "given", tickRotate: -30 },
    y: { ...axis, label: "scored" },
    color: { type: "diverging-log", pivot: 1, domain: [1 / extreme, extreme], scheme: "BuRd" },
    marks: [
      Plot.cell(data.matrix, { ...at, fill: "ratio", rx: 3, title, tip: true }),
      Plot.text(data.matrix, { ...at, text: ({ ratio }: Cell) => score(ratio), fill: textColour }),
    ],
  });
}

// The spread of I in each area.

import * as Plot from "@observablehq/plot";
import { quantileSorted } from "d3-array";
import { count, counted, score } from "../../format";
import { data, label, moduleOf, theorems } from "../data";
import { clipped } from "../../shared/dom";
import { ACCENT, SOFT, STYLE, fitted, positive, scaleOfI } from "./common";

/** How many of the largest areas are drawn. */
const MAX_AREAS = 24;

/** Below this width the ticks would collide, so the whole plot is scaled down instead. */
const MIN_WIDTH = 520;

export function areas(width: number): Element {
  const members = data.areas.slice(0, MAX_AREAS).map((): number[] => []);
  positive.forEach((row) => members[moduleOf(row).area ?? MAX_AREAS]?.push(row));
  const spreads = members.flatMap((rows, area) => {
    const ascending = rows.map((row) => theorems.interestingness[row]).reverse();
    const at = (share: number): number => quantileSorted(ascending, share) ?? 0;
    return rows.length === 0 ? [] : { area, rows, at };
  });
  spreads.sort((a, b) => b.at(0.5) - a.at(0.5));
  type Spread = (typeof spreads)[number];
  const at = (share: number) => (spread: Spread) => spread.at(share);
  const name = (area: number): string => clipped(data.areas[area], 32);
  const title = ({ area, rows, at }: Spread): string =>
    [
      fitted(data.areas[area], width),
      counted(rows.length, "theorem"),
      `median I ${score(at(0.5))}, highest:`,
      fitted(label(rows[0]), width),
    ].join("\n");
  return Plot.plot({
    width: Math.max(width, MIN_WIDTH),
    height: 56 + Math.min(32, 440 / spreads.length) * spreads.length,
    style: STYLE,
    marginRight: 52,
    marginBottom: 36,
    marginLeft: 14 + 7 * Math.max(...spreads.map(({ area }) => name(area).length)),
    x: { ...scaleOfI(), grid: true },
    y: {
      type: "band",
      domain: spreads.map(({ area }) => area),
      tickFormat: name,
      tickSize: 0,
      label: null,
      padding: 0.4,
    },
    marks: [
      Plot.ruleY(spreads, { y: "area", x1: at(0.05), x2: at(0.95), stroke: ACCENT }),
      Plot.barX(spreads, {
        y: "area",
        x1: at(0.25),
        x2: at(0.75),
        fill: ACCENT,
        fillOpacity: 0.6,
        rx: 2,
      }),
      Plot.dot(spreads, { y: "area", x: at(0.5), fill: "currentColor", title, tip: "y" }),
      Plot.text(spreads, {
        y: "area",
        frameAnchor: "right",
        dx: 50,
        fill: SOFT,
        text: ({ rows }: Spread) => count(rows.length),
      }),
    ],
  });
}

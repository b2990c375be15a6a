// The histogram of I, with a mark at one theorem.

import type { ReactElement } from "react";
import { type Bin, counted, decades, score, tick } from "../format";

// In the units of the SVG's view box. The bars lie between TOP and BOTTOM.
const WIDTH = 360;
const MARGIN = 16;
const TOP = 14;
const BOTTOM = 74;

export const ACCENT = "var(--vscode-textLink-foreground, #2f6fdb)";

export function Distribution({ bins, value }: { bins: Bin[]; value: number }): ReactElement | null {
  if (bins.length === 0) return null;
  // With premises given, the theorem's I can lie outside the histogram.
  const min = Math.min(bins[0].from, value || Infinity);
  const max = Math.max(bins[bins.length - 1].to, value);
  const x = (i: number): number =>
    MARGIN + ((WIDTH - 2 * MARGIN) * Math.log(Math.max(i, min) / min)) / Math.log(max / min);
  const tallest = Math.max(...bins.map((bin) => bin.count));
  const bar = ({ from, to, count }: Bin): ReactElement => {
    const height = count && Math.max(1, ((BOTTOM - TOP) * count) / tallest);
    const paint = to <= value ? { fill: ACCENT, opacity: 0.7 } : { opacity: 0.25 };
    return (
      <rect
        key={from}
        x={x(from)}
        width={0.88 * (x(to) - x(from))}
        y={BOTTOM - height}
        height={height}
        {...paint}
      >
        <title>{`${counted(count, "theorem")} from ${tick(from)} to ${tick(to)}`}</title>
      </rect>
    );
  };
  return (
    <svg
      role="img"
      aria-label="The distribution of I"
      viewBox={`0 0 ${WIDTH} ${BOTTOM + 15}`}
      fill="currentColor"
      fontSize={10}
      textAnchor="middle"
      style={{ display: "block", maxWidth: "34em" }}
    >
      {bins.map(bar)}
      {decades(min, max).map((i) => (
        <text key={i} x={x(i)} y={BOTTOM + 12} opacity={0.7}>
          {tick(i)}
        </text>
      ))}
      <line
        x1={x(value)}
        x2={x(value)}
        y1={TOP - 2}
        y2={BOTTOM}
        stroke="currentColor"
        strokeWidth={1.5}
      />
      <text x={x(value)} y={TOP - 5} fontWeight="bold">
        {score(value)}
      </text>
    </svg>
  );
}

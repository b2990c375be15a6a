// The histogram of I, with a mark at one theorem.

import type { ReactElement } from "react";
import { type Bin, counted, decades, score, tick } from "../format";

const [WIDTH, MARGIN, TOP, BOTTOM] = [360, 16, 14, 74];
export const ACCENT = "var(--vscode-textLink-foreground, #2f6fdb)";

export function Distribution({ bins, value }: { bins: Bin[]; value: number }): ReactElement | null {
  if (bins.length === 0) return null;
  // What is given can take a theorem beyond all the others.
  const least = Math.min(bins[0].from, value || Infinity);
  const most = Math.max(bins[bins.length - 1].to, value);
  const x = (i: number): number =>
    MARGIN + ((WIDTH - 2 * MARGIN) * Math.log(Math.max(i, least) / least)) / Math.log(most / least);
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
      {decades(least, most).map((i) => (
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

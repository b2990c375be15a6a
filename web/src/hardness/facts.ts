// The card with the details of the selected point.

import { byId, html } from "../report/dom";
import { type Point, nameOf } from "./data";

const FEATURES = [
  "equivalent forms",
  "logical strength",
  "related results",
  "checkable by computer",
  "results that assume it",
  "reductions",
];

function summary(point: Point): string {
  if ("domain" in point && point.domain === "out") {
    return "Out of the references' field, so it has no meaningful score.";
  }
  if (!("d2" in point)) return "A proved result, placed by its text alone.";
  const scores = `Υ ${point.upsilon.toFixed(2)}, d² ${point.d2.toFixed(2)}.`;
  if ("name" in point) return `${point.ceiling ? "The ceiling" : "A reference"}: ${scores}`;
  const doubt = point.domain === "doubtful" ? " It may belong to another field." : "";
  return `${scores} Closest: ${point.closest}.${doubt}`;
}

/** Shows the statement, scores and features of `point` in the card. */
export function choose(point: Point): void {
  const max = Math.max(10, ...point.theta);
  const bars = point.theta.flatMap((value, i) => [
    html("span", {}, `θ${"₁₂₃₄₅₆"[i]} ${FEATURES[i]}`),
    html("progress", { value, max, "aria-label": FEATURES[i] }),
    html("span", {}, value.toFixed(1)),
  ]);
  const isOut = "domain" in point && point.domain === "out";
  byId("facts").replaceChildren(
    html("h2", {}, nameOf(point)),
    html("pre", {}, point.statement),
    html("p", {}, summary(point)),
    html("div", { id: "features" }, ...(isOut ? [] : bars)),
  );
}

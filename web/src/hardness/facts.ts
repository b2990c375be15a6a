// The card with the details of the selected point.

import { button, byId, html } from "../shared/dom";
import { choose } from "./choice";
import { type Point, nameOf, shortened } from "./data";
import { prose } from "./prose";

/** How many of the other points at the same place the card lists. */
const MAX_OTHERS = 12;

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
  if ("name" in point)
    return `${point.ceiling ? "The ceiling, whose Υ is set to 1" : "A known conjecture"}: ${scores}`;
  const doubt = point.domain === "doubtful" ? " It may belong to another field." : "";
  return `${scores} Closest: ${point.closest}.${doubt}`;
}

/** Links to the `others` that are drawn at the same place. */
function alsoHere(others: Point[]): Node[] {
  const link = (other: Point): (Node | string)[] => [
    " ",
    button({ class: "link" }, shortened(nameOf(other), 40), () => {
      choose(other, true);
      byId("facts").focus({ preventScroll: true });
    }),
  ];
  const more = others.length > MAX_OTHERS ? ` and ${others.length - MAX_OTHERS} more` : "";
  const links = others.slice(0, MAX_OTHERS).flatMap(link);
  return others.length ? [html("p", { id: "others" }, "At the same place:", ...links, more)] : [];
}

/** Shows the statement, scores and features of `point` in the card. */
export function showFacts(point: Point, atSamePlace: Point[]): void {
  const max = Math.max(10, ...point.theta);
  const bars = point.theta.flatMap((value, i) => [
    html("span", {}, `θ${"₁₂₃₄₅₆"[i]} ${FEATURES[i]}`),
    html("progress", { value, max, "aria-label": FEATURES[i] }),
    html("span", {}, value.toFixed(1)),
  ]);
  const isOut = "domain" in point && point.domain === "out";
  byId("facts").replaceChildren(
    html("h2", {}, nameOf(point)),
    prose("blockquote", point.statement),
    html("p", {}, summary(point)),
    html("div", { id: "features" }, ...(isOut ? [] : bars)),
    ...alsoHere(atSamePlace.filter((other) => other !== point)),
  );
}

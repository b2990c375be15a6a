// The state of the page: the selected point, and the filters.

import { greatest } from "d3-array";
import { address } from "../shared/address";
import { byId } from "../shared/dom";
import { type Point, data } from "./data";

export const { state, update, onChange } = address({ point: "", search: "", outsiders: "" });

/** The URL names a point by its index here. */
const points: Point[] = [...data.conjectures, ...data.reference, ...data.theorems];

const inside = data.conjectures.filter((one) => one.domain === "in");
const mostUnusual = greatest(inside, (one) => one.d2) ?? points[0];

export function chosen(): Point {
  return points[Number.parseInt(state().point)] ?? mostUnusual;
}

export function choose(point: Point, isClick: boolean): void {
  update({ point: String(points.indexOf(point)) }, isClick);
  if (isClick) byId("facts").scrollIntoView({ block: "nearest" });
}

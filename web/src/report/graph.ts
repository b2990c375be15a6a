// The premise graph of the selected theorem, breadth first and largest V first, up to a limit.

import { Graph, layout } from "@dagrejs/dagre";
import { count, score } from "../format";
import { choose, chosen, onChoice } from "./choice";
import { label, theorems } from "./data";
import { actAsButton, byId, clipped, svg } from "../shared/dom";

/** How many boxes there are at first, and at most. The layout takes quadratic time. */
const INITIAL_BOXES = 18;
const MAX_BOXES = 144;

/** A box has edges to this many of its premises, and to any others first reached through it. */
const EDGES_PER_BOX = 4;

/** A wide graph shrinks to fit, but not below this scale, so that it stays readable. */
const MIN_ZOOM = 0.8;

const CHARACTER_WIDTH = 6.7;
const BOX_HEIGHT = 36;
const MAX_NAME_LENGTH = 32;

interface Point {
  x: number;
  y: number;
}

/** Up to `limit` theorems near `root`, each mapped to the theorem through which it was reached. */
function nearest(root: number, limit: number): Map<number, number> {
  const found = new Map([[root, root]]);
  for (const [row] of found) {
    const unseen = theorems.premises[row].filter((premise) => !found.has(premise));
    const quota = Math.min(limit / (row === root ? 2 : 6), limit - found.size);
    unseen.slice(0, quota).forEach((premise) => found.set(premise, row));
  }
  return found;
}

/** The two lines of text in a box. */
interface Captions {
  name: string;
  measures: string;
}

function captions(row: number, found: Map<number, number>): Captions {
  const hidden = theorems.premises[row].filter((premise) => !found.has(premise)).length;
  const measures = `I ${score(theorems.interestingness[row])} · V ${count(theorems.proof_lines[row])}`;
  const more = hidden > 0 ? ` · +${hidden}` : "";
  return {
    name: clipped(label(row), MAX_NAME_LENGTH),
    measures: `${measures} · ${count(theorems.own_lines[row])} own${more}`,
  };
}

function box(
  row: number,
  { name, measures }: Captions,
  { x, y, width }: Point & { width: number },
): SVGElement {
  const fill = `color-mix(in srgb, var(--accent) ${4 + 30 * (theorems.percentile[row] / 1000) ** 2}%, var(--card))`;
  const group = svg(
    "g",
    { transform: `translate(${x - width / 2} ${y - BOX_HEIGHT / 2})` },
    svg("title", {}, label(row)),
    svg("rect", { width, height: BOX_HEIGHT, rx: 6, fill }),
    svg("text", { x: 8, y: 15 }, name),
    svg("text", { x: 8, y: 29 }, measures),
  );
  actAsButton(group, () => choose(row));
  return group;
}

/** An SVG path through `points` that is horizontal at each of them. */
function curve(points: Point[]): string {
  const step = ({ x, y }: Point, before: Point): string => {
    const middle = (before.x + x) / 2;
    return `C${middle},${before.y} ${middle},${y} ${x},${y}`;
  };
  return points
    .map((point, i) => (i === 0 ? `M${point.x},${point.y}` : step(point, points[i - 1])))
    .join("");
}

function draw(limit: number): void {
  const root = chosen();
  if (root === null) return;
  const found = nearest(root, limit);
  const graph = new Graph().setGraph({
    rankdir: "LR",
    nodesep: 8,
    edgesep: 4,
    ranksep: 40,
    marginx: 2,
    marginy: 2,
  });
  for (const [row] of found) {
    const { name, measures } = captions(row, found);
    const width = 16 + CHARACTER_WIDTH * Math.max([...name].length, 0.9 * measures.length);
    graph.setNode(String(row), { width, height: BOX_HEIGHT });
    theorems.premises[row]
      .filter((premise) => found.has(premise))
      .filter((premise, index) => index < EDGES_PER_BOX || found.get(premise) === row)
      .forEach((premise) => graph.setEdge(String(row), String(premise), {}));
  }
  layout(graph);
  const side = (node: string, sign: number): Point => {
    const { x, y, width } = graph.node(node);
    return { x: x + (sign * width) / 2, y };
  };
  const lines = graph.edges().map(({ v, w }) => {
    const points = [side(v, 1), ...graph.edge(v, w).points.slice(1, -1), side(w, -1)];
    return svg("path", {
      d: curve(points),
      class: theorems.premises[Number(v)][0] === Number(w) ? "carrier" : "",
    });
  });
  const boxes = [...found.keys()].map((row) =>
    box(row, captions(row, found), graph.node(String(row))),
  );
  const [{ width = 0, height = 0 }, frame] = [graph.graph(), byId("graph")];
  const zoom = Math.min(1, Math.max(MIN_ZOOM, frame.clientWidth / width));
  const size = { width: zoom * width, height: zoom * height, viewBox: `0 0 ${width} ${height}` };
  frame.replaceChildren(svg("svg", size, ...lines, ...boxes));
  frame.scrollTo(0, zoom * graph.node(String(root)).y - frame.clientHeight / 2);
  const isComplete = [...found.keys()].every((row) =>
    theorems.premises[row].every((premise) => found.has(premise)),
  );
  byId("more").hidden = isComplete || limit >= MAX_BOXES;
  byId("more").onclick = () => draw(2 * limit);
}

export function showGraph(): void {
  onChoice(() => draw(INITIAL_BOXES));
  draw(INITIAL_BOXES);
}

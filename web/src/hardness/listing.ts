// The tables: the statements, and the known conjectures.

import { rollup } from "d3-array";
import { count } from "../format";
import { button, byId, html } from "../shared/dom";
import { choose, chosen, state } from "./choice";
import { type Conjecture, type Point, data, nameOf, shortened } from "./data";
import { prose } from "./prose";

const PAGE_SIZE = 200;

/** The point of each row that is listed. */
const points = new WeakMap<Element, Point>();

/** The row of `point`: its name, the `cells`, and its statement. */
function tableRow(point: Point, ...cells: string[]): Element {
  const show = (): void => {
    byId("overview").scrollIntoView({ block: "nearest" });
    choose(point, true);
  };
  const name = button({ class: "link" }, shortened(nameOf(point), 40), show);
  const all = [name, ...cells].map((cell) => html("td", {}, cell));
  const element = html("tr", {}, ...all, prose("td", shortened(point.statement, 300)));
  points.set(element, point);
  return element;
}

function row(conjecture: Conjecture): Element {
  const ifInDomain = (text: string): string => (conjecture.domain === "out" ? "–" : text);
  return tableRow(
    conjecture,
    ifInDomain(conjecture.upsilon.toFixed(2)),
    ifInDomain(conjecture.d2.toFixed(2)),
    conjecture.batch?.upsilon.toFixed(2) ?? "–",
    conjecture.domain,
    ifInDomain(shortened(conjecture.closest, 24)),
  );
}

export function markChosenRow(): void {
  for (const element of document.querySelectorAll("tbody tr")) {
    element.classList.toggle("chosen", points.get(element) === chosen());
  }
}

/** Lists up to `limit` statements that contain all the searched words, highest d² first. */
export function list(limit = PAGE_SIZE): void {
  const words = state().search.toLowerCase().split(/\s+/);
  const rank = (conjecture: Conjecture): number =>
    conjecture.domain === "out" ? -1 : conjecture.d2;
  const found = data.conjectures.filter((conjecture) => {
    const text =
      `${conjecture.id} ${conjecture.domain === "out" ? "" : conjecture.closest} ${conjecture.statement}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  found.sort((a, b) => rank(b) - rank(a));
  byId("listed").replaceChildren(...found.slice(0, limit).map(row));
  byId("tally").textContent = `${count(found.length)} of ${count(data.conjectures.length)}`;
  Object.assign(byId("more"), {
    hidden: found.length <= limit,
    onclick: () => list(limit + PAGE_SIZE),
  });
  markChosenRow();
}

/** Lists the known conjectures, highest d² first, each with how many statements are closest to it. */
export function listKnown(): void {
  const sizes = rollup(
    data.conjectures.filter((conjecture) => conjecture.domain !== "out"),
    (members) => members.length,
    (conjecture) => conjecture.closest,
  );
  const rows = data.reference
    .toSorted((a, b) => b.d2 - a.d2)
    .map((one) =>
      tableRow(one, one.upsilon.toFixed(2), one.d2.toFixed(2), count(sizes.get(one.name) ?? 0)),
    );
  byId("known").replaceChildren(...rows);
}

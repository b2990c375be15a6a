// The tables: all statements, and their groups by closest reference.

import { rollups } from "d3-array";
import { count } from "../format";
import { button, byId, field, html } from "../report/dom";
import { type Conjecture, data, nameOf, shortened } from "./data";
import { choose } from "./facts";

const PAGE_SIZE = 200;

const tableRow = (...cells: (Node | string)[]): Element =>
  html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

function row(conjecture: Conjecture): Element {
  const ifInDomain = (text: string): string => (conjecture.domain === "out" ? "–" : text);
  const show = (): void => {
    choose(conjecture);
    byId("facts").scrollIntoView({ block: "nearest" });
  };
  return tableRow(
    button({}, shortened(nameOf(conjecture), 40), show),
    ifInDomain(conjecture.upsilon.toFixed(2)),
    ifInDomain(conjecture.d2.toFixed(2)),
    conjecture.batch?.upsilon.toFixed(2) ?? "–",
    conjecture.domain,
    ifInDomain(shortened(conjecture.closest, 50)),
    shortened(conjecture.statement, 120),
  );
}

/** Lists up to `limit` statements that contain all the searched words, highest d² first. */
export function list(limit = PAGE_SIZE): void {
  const words = field("search").value.toLowerCase().split(/\s+/);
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
}

/** A table row for each reference, with the number of statements that are closest to it. */
export function groups(): Element[] {
  const sizes = rollups(
    data.conjectures.filter((conjecture) => conjecture.domain !== "out"),
    (members) => members.length,
    (conjecture) => conjecture.closest,
  );
  sizes.sort((a, b) => b[1] - a[1]);
  return sizes.map(([name, size]) => tableRow(shortened(name, 60), count(size)));
}

// The tables: all statements, and their groups by closest reference.

import { rollups } from "d3-array";
import { count } from "../format";
import { button, byId, field, html } from "../report/dom";
import { type Conjecture, data, nameOf, shortened } from "./data";
import { choose } from "./facts";

const PAGE = 200;

const line = (...cells: (Node | string)[]): Element =>
  html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

function row(one: Conjecture): Element {
  const meant = (text: string): string => (one.domain === "out" ? "–" : text);
  const show = (): void => {
    choose(one);
    byId("facts").scrollIntoView({ block: "nearest" });
  };
  return line(
    button({}, shortened(nameOf(one), 40), show),
    meant(one.upsilon.toFixed(2)),
    meant(one.d2.toFixed(2)),
    one.batch?.upsilon.toFixed(2) ?? "–",
    one.domain,
    meant(shortened(one.closest, 50)),
    shortened(one.statement, 120),
  );
}

/** Lists the first `most` statements that hold the search's words, the furthest out first. */
export function list(most = PAGE): void {
  const words = field("search").value.toLowerCase().split(/\s+/);
  const rank = (one: Conjecture): number => (one.domain === "out" ? -1 : one.d2);
  const found = data.conjectures.filter((one) => {
    const text =
      `${one.id} ${one.domain === "out" ? "" : one.closest} ${one.statement}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  found.sort((a, b) => rank(b) - rank(a));
  byId("listed").replaceChildren(...found.slice(0, most).map(row));
  byId("tally").textContent = `${count(found.length)} of ${count(data.conjectures.length)}`;
  Object.assign(byId("more"), { hidden: found.length <= most, onclick: () => list(most + PAGE) });
}

export function groups(): Element[] {
  const sizes = rollups(
    data.conjectures.filter((one) => one.domain !== "out"),
    (members) => members.length,
    (one) => one.closest,
  );
  sizes.sort((a, b) => b[1] - a[1]);
  return sizes.map(([name, size]) => line(shortened(name, 60), count(size)));
}

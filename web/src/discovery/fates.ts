// The table of what became of each round's candidates.

import { sum } from "d3-array";
import { count } from "../format";
import { html } from "../report/dom";
import { data } from "./data";

/** The order of the table's rows, from the best outcome to the worst. Unknown fates come last. */
const ORDER = (
  "promoted lemma proved unproved open false vacuous " +
  "known trivial redundant irrelevant unfounded malformed refused"
).split(" ");

function row(attributes: Record<string, string>, caption: string, counts: number[]): HTMLElement {
  const cells = [...counts, sum(counts)].map((n) =>
    html("td", n ? {} : { class: "none" }, count(n)),
  );
  return html("tr", attributes, html("th", { scope: "row" }, caption), ...cells);
}

export function fates(): HTMLElement {
  const rounds = data.rounds.map((round) => new Map(Object.entries(round.fates)));
  const all = new Set([...ORDER, ...rounds.flatMap((round) => [...round.keys()])]);
  const rows = [...all].flatMap((fate) => {
    const counts = rounds.map((round) => round.get(fate) ?? 0);
    return sum(counts) > 0 ? [row({ "data-fate": fate }, fate, counts)] : [];
  });
  if (rows.length === 0) return html("p", {}, "No candidate has been judged.");
  const captions = ["Round", ...data.rounds.map(({ number }) => String(number)), "All"];
  const totals = rounds.map((round) => sum(round.values()));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...captions.map((c) => html("th", { scope: "col" }, c)))),
    html("tbody", {}, ...rows),
    html("tfoot", {}, row({}, "candidates", totals)),
  );
}

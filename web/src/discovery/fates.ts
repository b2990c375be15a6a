// What became of the candidates: a table of counts by round, and a list for each fate.

import { group, sum } from "d3-array";
import { count } from "../format";
import { html } from "../shared/dom";
import { type Candidate, data } from "./data";

/** What each fate means, from the best to the worst. Unknown fates come last. */
const MEANINGS: Record<string, string> = {
  promoted: "Proved, and a premise of later rounds.",
  lemma: "Proved, and kept because a promoted theorem needs it.",
  proved: "Proved, but not kept. A later round may take it up again.",
  unproved: "No test refutes it, and no proof was found. A later round may try again.",
  open: "The provers have not finished with it.",
  false: "A test or a simple tactic refutes it.",
  vacuous: "Its hypotheses never hold, or too few test cases meet them.",
  known: "The library or an earlier round states it, or something stronger.",
  trivial: "It follows from the library and the earlier rounds with no induction.",
  redundant: "Another candidate states it or something stronger, or the round's theorems give it.",
  irrelevant: "It mentions none of the functions that its context is about.",
  unfounded: "A guess that could be neither tested nor proved.",
  malformed: "Lean does not accept it as a statement.",
  refused: "Its text does not parse, or does not pass the guard.",
};

const byFate = group(data.candidates, ({ fate }) => fate);
const rounds = data.rounds.map((round) => new Map(Object.entries(round.fates)));
const allFates = [...new Set([...Object.keys(MEANINGS), ...rounds.flatMap((r) => [...r.keys()])])];

function row(attributes: Record<string, string>, caption: string, counts: number[]): HTMLElement {
  const cells = counts.map((n) => html("td", n ? {} : { class: "none" }, count(n)));
  return html("tr", attributes, html("th", { scope: "row" }, caption), ...cells);
}

export function fateTable(): HTMLElement {
  const rows = allFates.flatMap((fate) => {
    const counts = rounds.map((round) => round.get(fate) ?? 0);
    const distinct = byFate.get(fate)?.length ?? 0;
    return sum(counts) > 0 ? [row({ "data-fate": fate }, fate, [...counts, distinct])] : [];
  });
  if (rows.length === 0) return html("p", {}, "No candidate has been judged.");
  const captions = ["Round", ...data.rounds.map(({ number }) => String(number)), "All"];
  const totals = [...rounds.map((round) => sum(round.values())), data.candidates.length];
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...captions.map((c) => html("th", { scope: "col" }, c)))),
    html("tbody", {}, ...rows),
    html("tfoot", {}, row({}, "candidates", totals)),
  );
}

function entry({ statement, round, detail }: Candidate): HTMLElement {
  const note = html("span", { class: "note" }, `Round ${round}${detail ? ` · ${detail}` : ""}`);
  return html("li", {}, html("code", {}, statement), note);
}

/** One folded list for each fate. A list is filled when it is first opened. */
export function fateLists(): HTMLElement[] {
  return allFates.flatMap((fate) => {
    const candidates = byFate.get(fate);
    if (!candidates) return [];
    const heading = html("b", {}, `${count(candidates.length)} ${fate}`);
    const summary = html("summary", {}, heading, ` ${MEANINGS[fate] ?? ""}`);
    const list = html("ul", {});
    const details = html("details", { "data-fate": fate }, summary, list);
    const fill = (): void => candidates.forEach((candidate) => list.append(entry(candidate)));
    details.addEventListener("toggle", fill, { once: true });
    return [details];
  });
}

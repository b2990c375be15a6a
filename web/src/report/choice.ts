// The selected theorem.

import { count, counted, score } from "../format";
import { onChange, state, update } from "./address";
import { bySignificance, data, marksOf, moduleOf, percentile, rankOf, theorems } from "./data";
import { byId, html } from "../shared/dom";

const key = (row: number): string => `${moduleOf(row).name}:${theorems.name[row]}`;

/** The row of the theorem `wanted`, which may be written with its module or without. */
function find(wanted: string): number | null {
  if (!wanted) return bySignificance[0];
  const row = theorems.name.findIndex(
    (name, row) => name === wanted || (wanted.endsWith(name) && key(row) === wanted),
  );
  return row < 0 ? null : row;
}

let current = find(state().theorem);
onChoice(() => (current = find(state().theorem)));

/** The selected row, or null if the address names a theorem that the report does not have. */
export function chosen(): number | null {
  return current;
}

/** Selects `row`. After a click, Back undoes that, and the page scrolls to the theorem's card. */
export function choose(row: number, isClick = true): void {
  update({ theorem: key(row) }, isClick);
  if (isClick) byId("facts").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

export function onChoice(listener: () => void): void {
  onChange((before) => before.theorem !== state().theorem && listener());
}

export function marks(row: number): HTMLElement[] {
  return marksOf(row).map((mark) => html("span", { class: "mark" }, mark));
}

/** The module's name, as a link if there is a source. */
export function source(row: number): HTMLElement {
  const [{ name, address }, line] = [moduleOf(row), theorems.line[row]];
  const [title, text] = [`${name}, line ${line}`, html("bdi", {}, name)];
  const link = { title, href: `${address}#L${line}`, target: "_blank", rel: "noreferrer" };
  return address === null ? html("span", { title }, text) : html("a", link, text);
}

/** Shows the statement, scores and source of the selected theorem. */
export function showFacts(): void {
  const row = current;
  byId("premises").hidden = row === null;
  if (row === null) {
    byId("facts").replaceChildren(
      html(
        "p",
        { role: "alert" },
        "This report has no theorem ",
        html("code", {}, state().theorem),
        ".",
      ),
    );
    return;
  }
  const [statement, isRanked] = [theorems.statement[row], row < data.ranked];
  const measures = [
    ` (${isRanked ? `rank ${count(rankOf[row] + 1)}` : "not in this ranking"})`,
    `I = ${score(theorems.interestingness[row])}${isRanked ? ` (above ${percentile(row)}%)` : ""}`,
    `V = ${count(theorems.proof_lines[row])} (${count(theorems.own_lines[row])} own)`,
    `L = ${count(theorems.description_length[row])} (${count(theorems.statement_length[row])} own)`,
    counted(theorems.users[row], "user"),
    "",
  ];
  byId("facts").replaceChildren(
    html("h3", {}, theorems.name[row], ...marks(row)),
    statement
      ? html("pre", {}, statement)
      : html("p", { class: "note" }, "Its statement is not in this page."),
    html(
      "p",
      {},
      html("b", {}, `Significance ${score(theorems.significance[row])}`),
      measures.join(" · "),
      source(row),
    ),
  );
}

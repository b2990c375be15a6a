// The selected theorem, which is kept in the fragment of the page's URL.

import { count, counted, score } from "../format";
import { data, marksOf, moduleOf, percentile, theorems } from "./data";
import { byId, html } from "./dom";

const key = (row: number): string => `${moduleOf(row).name}:${theorems.name[row]}`;

function rowFromUrl(): number {
  const wanted = new URLSearchParams(location.hash.slice(1)).get("theorem");
  return wanted
    ? Math.max(
        0,
        theorems.name.findIndex((name, row) => wanted.endsWith(name) && key(row) === wanted),
      )
    : 0;
}

let current = rowFromUrl();
addEventListener("hashchange", () => (current = rowFromUrl()));

export function chosen(): number {
  return current;
}

export function choose(row: number): void {
  location.hash = new URLSearchParams({ theorem: key(row) }).toString();
  byId("facts").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

export function onChoice(listener: () => void): void {
  addEventListener("hashchange", listener);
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
  const statement = theorems.statement[row];
  const rank =
    row < data.ranked ? `rank ${count(row + 1)}, above ${percentile(row)}%` : "not in this ranking";
  const measures = [
    ` (${rank})`,
    `V = ${count(theorems.proof_lines[row])} (${count(theorems.own_lines[row])} own)`,
    `L = ${count(theorems.description_length[row])} (${count(theorems.statement_length[row])} own)`,
    counted(theorems.users[row], "user"),
    "",
  ];
  byId("facts").replaceChildren(
    html("h3", {}, theorems.name[row], ...marks(row)),
    statement ? html("pre", {}, statement) : "",
    html(
      "p",
      {},
      html("b", {}, `I = ${score(theorems.interestingness[row])}`),
      measures.join(" · "),
      source(row),
    ),
  );
}

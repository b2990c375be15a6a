// The details of the selected theorem: its scores, its source and its citations.

import { count, counted, score } from "../format";
import { button, byId, html } from "../shared/dom";
import { choose, chosen } from "./choice";
import { type Discovered, type Theorem, best, isDiscovered, premises, users } from "./data";
import { definitionsOf, withLemmas } from "./source";

/** The badges to show beside the name of `theorem`. */
export function marks(theorem: Theorem): string[] {
  if (!isDiscovered(theorem)) return ["from the library"];
  const all = { best: theorem === best, lemma: !theorem.promoted, repaired: theorem.repaired };
  return Object.entries(all).flatMap(([mark, holds]) => (holds ? [mark] : []));
}

function scores(theorem: Discovered): HTMLElement {
  const terms = (lines: number, length: number): string =>
    `(V = ${counted(lines, "line")}, L = ${count(length)})`;
  const rest = [
    ` ${terms(theorem.total_proof_lines, theorem.total_description_length)}`,
    `I = ${score(theorem.interestingness)} in round ${theorem.round} ` +
      terms(theorem.proof_lines, theorem.description_length),
    `proposed by ${theorem.proposer}`,
    `proved by ${theorem.prover}`,
  ];
  const total = html("b", {}, `Total I = ${score(theorem.total_interestingness)}`);
  return html("p", { id: "figures" }, total, rest.join(" · "));
}

function source(theorem: Discovered): HTMLElement[] {
  const shown = [...definitionsOf([theorem]), theorem].map(({ declaration }) => declaration);
  const code = html("pre", {}, shown.join("\n\n"));
  const result = html("span", { id: "copied", class: "note", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(withLemmas(theorem));
      result.textContent = "Copied.";
    } catch {
      code.textContent = withLemmas(theorem);
      getSelection()?.selectAllChildren(code);
      result.textContent = "The browser keeps its clipboard closed. Copy the selected text.";
    }
  };
  return [code, html("p", {}, button({ id: "copy" }, "Copy with its lemmas", copy), " ", result)];
}

function links(id: string, caption: string, theorems: Theorem[]): HTMLElement | string {
  const follow = (theorem: Theorem): void => {
    choose(theorem);
    // The clicked link has been removed, so move the keyboard focus to its container.
    byId("facts").focus({ preventScroll: true });
  };
  const all = theorems.map((theorem) => button({}, theorem.name, () => follow(theorem)));
  return all.length > 0 ? html("p", { id, class: "links" }, caption, ...all) : "";
}

export function showFacts(): void {
  const theorem = chosen();
  if (!theorem) return byId("facts").replaceChildren(html("p", {}, "Choose a theorem to read it."));
  const marked = marks(theorem).map((mark) => html("span", { class: "mark" }, mark));
  byId("facts").replaceChildren(
    html("h3", {}, html("bdi", {}, theorem.name), ...marked),
    ...(isDiscovered(theorem) ? [scores(theorem), ...source(theorem)] : []),
    links("cites", "Cites", premises(theorem)),
    links("users", "Cited by", users(theorem)),
  );
}

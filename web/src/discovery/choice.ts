// The selected theorem, and the search box and button that select one.

import { least } from "d3-array";
import { byId, field, html } from "../shared/dom";
import { type Theorem, best, data, byName } from "./data";

let current: Theorem | undefined = best;
const listeners: (() => void)[] = [];

export function chosen(): Theorem | undefined {
  return current;
}

export function choose(theorem: Theorem | undefined): void {
  current = theorem;
  listeners.forEach((listener) => listener());
  byId("facts").scrollIntoView({ block: "nearest" });
}

/** The theorem whose name best fits `text`: one that ends in it, and else the shortest with it. */
function find(text: string): Theorem | undefined {
  const part = text.trim().toLowerCase();
  const matches = data.theorems.filter(({ name }) => name.toLowerCase().includes(part));
  const isWhole = ({ name }: Theorem): boolean => `.${name.toLowerCase()}`.endsWith(`.${part}`);
  return byName.get(text.trim()) ?? matches.find(isWhole) ?? least(matches, (t) => t.name.length);
}

export function onChoice(listener: () => void): void {
  listeners.push(listener);
}

export function setUpSearch(): void {
  const search = field("search");
  byId("known").append(...data.theorems.map(({ name }) => html("option", { value: name })));
  search.oninput = () => {
    search.setCustomValidity("");
    if (byName.has(search.value)) choose(byName.get(search.value));
  };
  search.onkeydown = ({ key }) => {
    if (key !== "Enter" || !search.value.trim()) return;
    const found = find(search.value);
    if (found) return choose(found);
    search.setCustomValidity("No theorem has this in its name.");
    search.reportValidity();
  };
  byId("best").hidden = !best;
  byId("best").onclick = () => choose(best);
}

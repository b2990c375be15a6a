// The selected theorem, and the search box and button that select one.

import { byId, field, html } from "../report/dom";
import { type Theorem, best, data, byName } from "./data";

let current: Theorem | undefined = best;
const listeners: (() => void)[] = [];

export function chosen(): Theorem | undefined {
  return current;
}

export function choose(theorem: Theorem | undefined): void {
  current = theorem;
  listeners.forEach((listener) => listener());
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
    const part = search.value.trim().toLowerCase();
    if (key !== "Enter" || !part) return;
    const found =
      byName.get(search.value) ??
      data.theorems.find(({ name }) => name.toLowerCase().includes(part));
    if (found) return choose(found);
    search.setCustomValidity("No theorem has this in its name.");
    search.reportValidity();
  };
  byId("best").hidden = !best;
  byId("best").onclick = () => choose(best);
}

// What the page shows, kept in the fragment of its URL so that a link, Back and a reload restore it.

/** Each part of the state, with its value when the URL does not name it. */
const DEFAULTS = {
  theorem: "",
  search: "",
  area: "",
  kind: "all",
  sort: "",
  reversed: "",
  fold: "1",
};

export type State = typeof DEFAULTS;

let current = fromUrl();
const listeners: ((before: State, isNavigation: boolean) => void)[] = [];

function fromUrl(): State {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

function become(next: State, isNavigation: boolean): void {
  const before = current;
  current = next;
  listeners.forEach((listener) => listener(before, isNavigation));
}

addEventListener("hashchange", () => become(fromUrl(), true));

export function state(): State {
  return current;
}

/** Changes the state. Only a new theorem makes a new entry in the browser's history. */
export function update(changes: Partial<State>): void {
  const next = { ...current, ...changes };
  const named = Object.entries(next).filter(
    ([key, value]) => value !== DEFAULTS[key as keyof State],
  );
  const url = `#${new URLSearchParams(named)}`;
  if (next.theorem === current.theorem) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  become(next, false);
}

/** Calls `listener` after each change. A navigation is one by a link, or by Back or Forward. */
export function onChange(listener: (before: State, isNavigation: boolean) => void): void {
  listeners.push(listener);
}

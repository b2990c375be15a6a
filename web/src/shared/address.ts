// What a page shows, kept in the fragment of its URL so that a link, Back and a reload restore it.

/** Gets the state before a change. A navigation is a change by a link, or by Back or Forward. */
type Listener<State> = (before: State, isNavigation: boolean) => void;

interface Address<State> {
  state: () => State;
  /** Changes the state. A step is a change that Back undoes. */
  update: (changes: Partial<State>, isStep?: boolean) => void;
  onChange: (listener: Listener<State>) => void;
}

/** The page's state. `defaults` has each part, with its value when the URL does not name it. */
export function address<State extends Record<string, string>>(defaults: State): Address<State> {
  const fromUrl = (): State => ({
    ...defaults,
    ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  });
  let current = fromUrl();
  const listeners: Listener<State>[] = [];
  const become = (next: State, isNavigation: boolean): void => {
    const before = current;
    current = next;
    listeners.forEach((listener) => listener(before, isNavigation));
  };
  addEventListener("hashchange", () => become(fromUrl(), true));
  const update = (changes: Partial<State>, isStep = false): void => {
    const next = { ...current, ...changes };
    const named = Object.entries(next).filter(([key, value]) => value !== defaults[key]);
    const url = `#${new URLSearchParams(named)}`;
    if (isStep && url !== (location.hash || "#")) history.pushState(null, "", url);
    else history.replaceState(null, "", url);
    become(next, false);
  };
  return { state: () => current, update, onChange: (listener) => void listeners.push(listener) };
}

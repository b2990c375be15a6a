// Helpers that create elements. A string child is always inserted as text, never as HTML.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

export function html(tag: string, attributes: Attributes, ...children: Child[]): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, text: string, action: () => void): HTMLElement {
  return Object.assign(html("button", attributes, text), { onclick: action });
}

/** Makes a drawn `element` run `action` on a click, and from the keyboard. */
export function actAsButton(element: SVGElement, action: () => void): void {
  fill(element, { role: "button", tabindex: 0 }, []);
  element.onclick = action;
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function field(id: string): HTMLInputElement {
  return byId(id) as HTMLInputElement;
}

/** Cuts `text` to `maxLength` characters at its start, as names mostly differ at their ends. */
export function clipped(text: string, maxLength: number): string {
  const characters = [...text];
  return characters.length > maxLength ? `…${characters.slice(1 - maxLength).join("")}` : text;
}

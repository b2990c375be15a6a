// Makes elements. A string among the children is always text.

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

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function field(id: string): HTMLInputElement {
  return byId(id) as HTMLInputElement;
}

/** `text`, without its start if it is longer than `most`: names differ at their ends. */
export function clipped(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `…${characters.slice(1 - most).join("")}` : text;
}

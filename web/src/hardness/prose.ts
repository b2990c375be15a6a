// A user's text, with its LaTeX formulas typeset.

import temml from "temml";
import { html } from "../shared/dom";

// `renderMathInElement` looks for the library under this global name.
Object.assign(globalThis, { temml });

/** No formula may draw anything larger than this, in em and in points. */
const MAX_SIZE: [number, number] = [4, 48];

/** An element with `text`. A formula that cannot be typeset stays as it was written. */
export function prose(tag: string, text: string): HTMLElement {
  const element = html(tag, { class: "prose" }, text);
  const options = { fences: "all", throwOnError: true, maxSize: MAX_SIZE, errorCallback: () => {} };
  try {
    temml.renderMathInElement(element, options);
  } catch {
    // Braces that are nested thousands deep exhaust the stack.
    element.textContent = text;
  }
  return element;
}

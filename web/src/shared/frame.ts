// What the pages share: the header's tiles, the theme button, and redrawing on resize.

import { byId, html } from "./dom";

export function showTiles(tiles: Record<string, string>): void {
  const tile = ([term, value]: string[]): Node =>
    html("div", {}, html("dt", {}, term), html("dd", {}, value));
  byId("tiles").append(...Object.entries(tiles).map(tile));
}

export function setUpThemeButton(): void {
  byId("theme").onclick = () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
}

/** Calls `draw` with the width of `frame`, and again whenever that has changed. */
export function onWidth(frame: HTMLElement, draw: (width: number) => void): void {
  let [drawnWidth, timer] = [0, 0];
  const redraw = (): void => {
    const width = frame.clientWidth;
    if (width !== drawnWidth) draw(width);
    drawnWidth = width;
  };
  new ResizeObserver(() => {
    clearTimeout(timer);
    timer = window.setTimeout(redraw, drawnWidth && 150);
  }).observe(frame);
}

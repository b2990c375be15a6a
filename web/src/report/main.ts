// Fills the page.

import { median } from "d3-array";
import { count, score } from "../format";
import { onChoice, showFacts } from "./choice";
import { type Measure, data, ranked, theorems } from "./data";
import { byId, html } from "./dom";
import { showGraph } from "./graph";
import { KINDS } from "./listing";
import { areas } from "./plots/areas";
import { nothing, positive } from "./plots/common";
import { distribution } from "./plots/distribution";
import { matrix } from "./plots/matrix";
import { correlations, utility } from "./plots/utility";
import { showRanking } from "./ranking";

function showHeader(): void {
  document.title = byId("title").textContent = `Interesting theorems of ${data.title}`;
  byId("population").textContent = data.population;
  byId("warnings").append(...data.warnings.map((warning) => html("li", {}, warning)));
  const middle = (measure: Measure): number => median(ranked, (row) => theorems[measure][row]) ?? 0;
  const tiles = {
    theorems: count(data.ranked),
    "median I": score(middle("interestingness")),
    "median V, in lines": count(middle("proof_lines")),
    "median L, in characters": count(middle("description_length")),
    "resting on sorry": count(ranked.filter(KINDS.sorry).length),
  };
  const tile = ([term, value]: string[]): Node =>
    html("div", {}, html("dt", {}, term), html("dd", {}, value));
  byId("tiles").append(...Object.entries(tiles).map(tile));
  byId("theme").onclick = () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
}

function showPlots(): void {
  byId("correlations").textContent = correlations();
  for (const [id, plot] of Object.entries({ distribution, areas, utility, matrix })) {
    let [drawn, timer] = [0, 0];
    const draw = (): void => {
      const width = byId(id).clientWidth;
      if (width !== drawn)
        byId(id).replaceChildren(
          positive.length > 0 ? plot(width) : nothing("No theorem has an I above 0."),
        );
      drawn = width;
    };
    new ResizeObserver(() => {
      clearTimeout(timer);
      timer = window.setTimeout(draw, drawn && 150);
    }).observe(byId(id));
  }
}

showHeader();
showRanking();
showPlots();
byId("chosen").hidden = data.ranked === 0;
if (data.ranked > 0) {
  onChoice(showFacts);
  showFacts();
  showGraph();
}

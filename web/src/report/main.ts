// Fills the page of `report`.

import { median } from "d3-array";
import { count, score } from "../format";
import { onChange, state } from "./address";
import { onChoice, showFacts } from "./choice";
import { type Measure, data, ranked, theorems } from "./data";
import { byId, html } from "../shared/dom";
import { setUpThemeButton, onWidth, showTiles } from "../shared/frame";
import { showGraph } from "./graph";
import { KINDS } from "./listing";
import { areas } from "./plots/areas";
import { placeholder, positive } from "./plots/common";
import { distribution } from "./plots/distribution";
import { matrix } from "./plots/matrix";
import { correlations, utility } from "./plots/utility";
import { showRanking } from "./ranking";

function showHeader(): void {
  document.title = byId("title").textContent = `The theorems of ${data.title}`;
  byId("population").textContent = data.population;
  byId("warnings").append(...data.warnings.map((warning) => html("li", {}, warning)));
  const medianOf = (measure: Measure): number =>
    median(ranked, (row) => theorems[measure][row]) ?? 0;
  const tiles = {
    theorems: count(data.ranked),
    "median I": score(medianOf("interestingness")),
    "median V, in lines": count(medianOf("proof_lines")),
    "median L, in characters": count(medianOf("description_length")),
    "resting on sorry": count(ranked.filter(KINDS.sorry).length),
  };
  showTiles(tiles);
  setUpThemeButton();
}

function showPlots(): void {
  byId("correlations").textContent = correlations();
  for (const [id, plot] of Object.entries({ distribution, areas, utility, matrix })) {
    onWidth(byId(id), (width) =>
      byId(id).replaceChildren(
        positive.length > 0 ? plot(width) : placeholder("No theorem has an I above 0."),
      ),
    );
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
  const scrollToNamed = (): void =>
    void (state().theorem && byId("facts").scrollIntoView({ block: "nearest" }));
  onChange((_, isNavigation) => isNavigation && scrollToNamed());
  history.scrollRestoration = state().theorem ? "manual" : "auto";
  scrollToNamed();
}

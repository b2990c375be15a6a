// Fills the page of a discovery run.

import { count, score } from "../format";
import { byId } from "../shared/dom";
import { setUpThemeButton, onWidth, showTiles } from "../shared/frame";
import { setUpSearch, onChoice } from "./choice";
import { best, data, discovered } from "./data";
import { showFacts } from "./facts";
import { fateLists, fateTable } from "./fates";
import { showGraph } from "./graph";
import { means } from "./means";
import { showScale } from "./shade";

/** What each rule promotes, as the header words it. */
const PROMOTED = {
  interestingness: "the most interesting of the theorems that it proved",
  length: "the theorems with the longest proofs",
  random: "a random choice of the theorems that it proved",
  all: "all the theorems that it proved",
};

const MAX_MODULES_IN_TITLE = 3;

function showHeader(): void {
  const others = data.modules.length - MAX_MODULES_IN_TITLE;
  const modules = data.modules.slice(0, MAX_MODULES_IN_TITLE).join(", ");
  document.title = byId("title").textContent =
    `Theorems discovered from ${modules}${others > 0 ? ` and ${count(others)} more` : ""}`;
  byId("about").textContent =
    `Each round promoted ${PROMOTED[data.rule]}, as premises for the next. ` +
    (data.model === null ? "No language model was used." : `The language model was ${data.model}.`);
  byId("unfinished").hidden = data.finished;
  byId("exhausted").hidden = !data.exhausted;
  const promoted = discovered.filter((theorem) => theorem.promoted).length;
  const mean = data.rounds.findLast((round) => round.running_mean !== null)?.running_mean;
  showTiles({
    rounds: count(data.rounds.length),
    "promoted theorems": count(promoted),
    "lemmas kept for them": count(discovered.length - promoted),
    "definitions invented": count(data.definitions.length),
    "mean I": typeof mean === "number" ? score(mean) : "–",
    "total I of the best": best ? score(best.total_interestingness) : "–",
  });
  setUpThemeButton();
}

showHeader();
onWidth(byId("means"), (width) => byId("means").replaceChildren(means(width)));
byId("fates").append(fateTable());
byId("candidates").append(...fateLists());
byId(discovered.length > 0 ? "theorems" : "empty").hidden = false;
if (discovered.length > 0) {
  setUpSearch();
  onChoice(showFacts);
  showFacts();
  showScale();
  showGraph();
}

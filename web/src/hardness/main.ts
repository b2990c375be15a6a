// Fills the page of `hardness --map`.

import { counted } from "../format";
import { byId, field, html } from "../shared/dom";
import { chosen, onChange, state, update } from "./choice";
import { data } from "./data";
import { showFacts } from "./facts";
import { list, listKnown, markChosenRow } from "./listing";
import { batchMap, referenceMap } from "./maps";

const MAX_WARNINGS = 5;

const { reference, conjectures, theorems, skipped } = data;
const source = data.reference_file
  ? `from ${data.reference_file}`
  : "about primes, chosen and scored by Madhuparna Das";
const known = `${counted(reference.length, "known conjecture")} ${source}`;
byId("about").textContent = conjectures.length
  ? `${counted(conjectures.length, "statement")} among ${known}. Embedder: ${data.embedder}.`
  : `${known}.`;
const warnings = [
  ...skipped.map(({ place, error }) => `Skipped ${place}: ${error}.`),
  ...data.left_out.map(
    ({ file, first_line: first, last_line: last }) =>
      `In no statement: ${file}, ${first === last ? `line ${first}` : `lines ${first} to ${last}`}.`,
  ),
];
const unlisted = warnings.splice(MAX_WARNINGS).length;
if (unlisted) warnings.push(`And ${counted(unlisted, "more such warning")}.`);
byId("warnings").append(...warnings.map((warning) => html("li", {}, warning)));

const outsiders = [...conjectures, ...theorems].filter((one) => one.domain === "out").length;
byId("outside").hidden = !outsiders;
byId("outside").append(`Show the ${outsiders} out of the field (×)`);
byId("key-proved").hidden = !theorems.length;
byId("key-ceiling").hidden = !reference.some((one) => one.ceiling);
byId("statements").hidden = !conjectures.length;

let map = referenceMap(Boolean(state().outsiders));
byId("map").append(map.plot);
const batch = data.batch_explained && batchMap(data.batch_explained);
byId("batch").hidden = !batch;
if (batch) byId("batch-map").append(batch.plot);

/** Makes the controls and the table's marked row agree with the state. */
function showControls(): void {
  if (field("search").value !== state().search) field("search").value = state().search;
  field("outsiders").checked = Boolean(state().outsiders);
  markChosenRow();
}

/** Rings the chosen point on the maps, and fills its card. */
function showChosen(): void {
  const point = chosen();
  map.mark(point.position);
  batch?.mark("batch" in point ? point.batch?.position : undefined);
  showFacts(point, map.pointsAt(point.position));
}

field("outsiders").onchange = () => update({ outsiders: field("outsiders").checked ? "1" : "" });
field("search").oninput = () => update({ search: field("search").value });
onChange((before) => {
  const hasNewMap = before.outsiders !== state().outsiders;
  if (hasNewMap) {
    map = referenceMap(Boolean(state().outsiders));
    byId("map").replaceChildren(map.plot);
  }
  if (before.search !== state().search) list();
  if (hasNewMap || before.point !== state().point) showChosen();
  showControls();
});
list();
listKnown();
showChosen();
showControls();

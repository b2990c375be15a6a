// Fills the page of `hardness --map`.

import { greatest } from "d3-array";
import { counted } from "../format";
import { byId, field, html } from "../report/dom";
import { data } from "./data";
import { choose } from "./facts";
import { groups, list } from "./listing";
import { batchMap, referenceMap } from "./maps";

const { reference, conjectures, theorems, skipped } = data;
const source = data.reference_file
  ? `from ${data.reference_file}`
  : "about primes, chosen and scored by Madhuparna Das";
const known = `${counted(reference.length, "known conjecture")} ${source}`;
byId("about").textContent = conjectures.length
  ? `${counted(conjectures.length, "statement")} among ${known}. Embedder: ${data.embedder}.`
  : `${known}.`;
byId("warnings").append(
  ...skipped.slice(0, 5).map(({ place, error }) => html("li", {}, `Skipped ${place}: ${error}.`)),
  ...(skipped.length > 5
    ? [html("li", {}, `And ${counted(skipped.length - 5, "more row")}.`)]
    : []),
);

const outsiders = [...conjectures, ...theorems].filter((one) => one.domain === "out").length;
byId("outside").hidden = !outsiders;
byId("outside").append(`Show the ${outsiders} out of the field (×)`);
byId("key-proved").hidden = !theorems.length;
byId("key-ceiling").hidden = !reference.some((one) => one.ceiling);
const redraw = (): void => byId("map").replaceChildren(referenceMap(field("outsiders").checked));
field("outsiders").onchange = redraw;
redraw();

if (data.batch_explained) byId("batch-map").append(batchMap(data.batch_explained));
byId("batch").hidden = byId("clusters").hidden = !data.batch_explained;
byId("groups").append(...groups());
byId("statements").hidden = !conjectures.length;
field("search").oninput = () => list();
list();

const inside = conjectures.filter((one) => one.domain === "in");
choose(greatest(inside, (one) => one.d2) ?? conjectures[0] ?? reference[0]);

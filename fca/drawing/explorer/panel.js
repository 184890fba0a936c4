// The side panel: the selected concept, and the results of a search.

import { byId, counted, element, fillList } from "./dom.js";

function fillSection(id, heading, items, render) {
  byId(id).querySelector("h2").textContent = heading;
  fillList(byId(id).querySelector("ul"), items, render);
}

/** List a concept's intent and extent, with the names that are new at its node in bold. */
export function describe(order, concept) {
  byId("concept").hidden = !concept;
  byId("help").hidden = Boolean(concept);
  byId("panel").scrollTop = 0;
  if (!concept) return;
  const item = (names, own) => (code) =>
    element("li", { className: own.has(code) ? "own" : "" }, names[code]);
  const { intent, support, note, impossible } = concept;
  byId("note").textContent = note;
  byId("impossible").hidden = !impossible;
  const attribute = item(order.data.attributes, new Set(order.ownAttributes(concept)));
  const size = impossible ? "impossible" : counted(intent.length, "attribute");
  fillSection("intent", `Intent: ${size}`, intent, attribute);
  const object = item(order.data.objects, new Set(order.ownObjects(concept)));
  fillSection("extent", `Extent: ${counted(support, "object")}`, order.extent(concept), object);
}

export function listResults(results, visible, choose) {
  byId("results").hidden = !visible;
  byId("filtered").hidden = true;
  fillSection("results", `${counted(results.length, "name")} found`, results, (entry) => {
    const properties = { className: entry.kind, title: entry.kind, onclick: () => choose(entry) };
    return element("li", {}, element("button", properties, entry.name));
  });
}

/** Say that a name is hidden by the filter, and offer to lower it. */
export function offerLowering(name, support, lower) {
  const button = element("button", { onclick: lower }, `Lower the filter to ${support}`);
  const text = `The filter hides ${name}, which has ${counted(support, "object")}. `;
  byId("filtered").replaceChildren(text, button);
  byId("filtered").hidden = false;
}

// The panel of Browse: the present concept, and the places to go from it.

import { byId, counted, element, spelled } from "../../drawing/explorer/dom.js";
import { table } from "./session.js";

const SHORT_NAME = 8;

function percent(share) {
  const rounded = Math.round(100 * share);
  return share > 0 && rounded === 0 ? "<1%" : share < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** List places with their share of `whole` rows. What `here` has already is left unsaid. */
export function listPlaces(id, places, { go, here = [], whole = table.height }) {
  byId(id).hidden = !places.length;
  const items = places.map(({ conditions, said = conditions, support, rate, node }) => {
    const added = said.filter((text) => !here.includes(text));
    const between = added.every((text) => text.length <= SHORT_NAME) ? ", " : "\n";
    const bar = element("span", { className: "share" });
    bar.style.width = `${(100 * support) / whole}%`;
    const button = element(
      "button",
      { onclick: () => go(node ?? conditions) },
      element("span", { className: "conditions" }, added.join(between) || "all rows"),
      element("span", { className: "rate" }, rate),
      element("span", { className: "count" }, spelled(support)),
      bar,
    );
    return element("li", {}, button);
  });
  byId(id)
    .querySelector("ul")
    .replaceChildren(...items);
}

export function describePlace({ here, implied, parents, children, nested, target }, go, enter) {
  const share = here.conditions.length ? ` (${percent(here.support / (table.height || 1))})` : "";
  const rate = here.rate
    ? [element("span", { className: "rate" }, `${target.title}: ${here.rate}`)]
    : [];
  byId("here").replaceChildren(element("strong", {}, counted(here.support, "row")), share, ...rate);
  byId("implied").hidden = !implied.length;
  byId("implied").querySelector("p").textContent = implied.join(", ");
  listPlaces("nested", nested, { go: enter, whole: here.support });
  listPlaces("children", nested.length ? [] : children, {
    go,
    here: here.conditions,
    whole: here.support,
  });
  listPlaces("parents", parents, { go });
  byId("place").scrollTop = 0;
}

/** The conditions as buttons, each of which drops its own. */
export function listConditions(conditions, go) {
  const chips = conditions.map((text) => {
    const onclick = () => go(conditions.filter((other) => other !== text));
    const properties = {
      type: "button",
      ariaLabel: `Drop ${text}`,
      title: "Drop this condition",
      onclick,
    };
    return element("li", {}, element("button", properties, text));
  });
  byId("conditions").replaceChildren(...chips);
}

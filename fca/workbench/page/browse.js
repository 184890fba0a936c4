// Browse: walking through a lattice one concept at a time. The browser's history holds the way.

import { byId, element, parsedSvg } from "../../drawing/explorer/dom.js";
import { Stage } from "../../drawing/explorer/stage.js";
import { notify } from "./notices.js";
import { describePlace, listConditions, listPlaces } from "./places.js";
import { Job } from "./requests.js";
import { table } from "./session.js";
import { grid, listRows } from "./table.js";

const START = { conditions: [], target: null, label: null, nest: null };
const stepping = new Job("Finding concepts", { again: refresh, onFailure: fail });
const searching = new Job("Finding subgroups", { again: findSubgroups });
const suggesting = new Job("Listing conditions");
const stage = new Stage(byId("browse-stage"), { onActivate: stepInto });
let view = history.state?.view ?? START;
let nodes = [];
let subgroupsOf = null;
let restarts = false;

/** Keep the last good view. If that is the one which fails, as after an edit, start again. */
function fail(message) {
  notify(message);
  showChoices();
  if (!restarts || view === START) return;
  view = START;
  history.replaceState({ ...history.state, view }, "");
  refresh();
}

/** Set the menus to the view. A lone choice for nesting stays, and waits for the other. */
function showChoices() {
  const [target, outer, inner] = ["target", "outer", "inner"].map(byId);
  if (target.value !== (view.target ?? "")) target.value = view.target ?? "";
  if (view.nest || (outer.value && inner.value)) [outer.value, inner.value] = view.nest ?? ["", ""];
}

function showLabels(target) {
  const labels = target?.labels ?? [];
  byId("label").hidden = labels.length < 2;
  byId("label").replaceChildren(...labels.map((label) => new Option(label, label)));
  byId("label").value = target?.label;
}

async function show(wanted, isNew) {
  restarts = !isNew;
  const answer = await stepping.ask("step", wanted);
  if (!answer) return false;
  const depth = (history.state?.depth ?? 0) + isNew;
  if (isNew) history.pushState({ ...history.state, view: wanted, depth }, "");
  [view, nodes] = [wanted, answer.nodes];
  const hadFocus = document.activeElement.closest("#place, #conditions");
  const isInside = view.conditions.length > 0;
  listRows(view.conditions);
  const scroll = isNew && !table.binary;
  grid.mark(isInside ? { columns: answer.columns.toReversed(), scroll } : null);
  listConditions(view.conditions, goTo);
  describePlace(answer, goTo, enterNested);
  byId("place").classList.toggle("inside", isInside || Boolean(view.nest));
  byId("back").disabled = !depth;
  showLabels(answer.target);
  showChoices();
  draw(answer.picture);
  const next = byId("place").querySelector(
    ":is(#nested, #children, #parents):not([hidden]) button",
  );
  if (hadFocus) (next ?? byId("condition")).focus({ preventScroll: true });
  if (subgroupsOf !== targetOf(view)) findSubgroups();
  return true;
}

const targetOf = ({ target, label }) => JSON.stringify([target, label]);
const change = (changes) => show({ ...view, ...changes }, true);
const goTo = (conditions) => change({ conditions, nest: null });

async function findSubgroups() {
  subgroupsOf = targetOf(view);
  listPlaces("subgroups", [], {});
  if (view.target === null) return searching.stop();
  const answer = await searching.ask("subgroups", view);
  if (answer) listPlaces("subgroups", answer.subgroups, { go: goTo });
}

async function enterNested(node) {
  restarts = false;
  const answer = await stepping.ask("nested_node", { view, node });
  if (answer) goTo(answer.conditions);
}

function stepInto({ index }, target) {
  if (view.nest) enterNested([index, Number(target.closest("[data-inner]")?.dataset.inner ?? 0)]);
  else goTo(nodes[index]);
}

function draw(picture) {
  if (!picture) return stage.clear();
  stage.show(parsedSvg(picture.svg), picture.data);
  const isOverview = !view.conditions.length;
  if (!view.nest && (isOverview || stage.picture.lettering.crowded)) stage.fillHeight();
}

function refresh() {
  // The attributes that a scale made of one column can be nested together.
  const scales = table.binary
    ? table.heads.flatMap((head) => /^(.+?)(?: = |: )/.exec(head)?.[1] ?? [])
    : [];
  const options = (names) => [
    new Option("none", ""),
    ...[...new Set(names)].map((name) => new Option(name, name)),
  ];
  byId("target").replaceChildren(...options(table.editable ? table.heads : []));
  for (const id of ["outer", "inner"])
    byId(id).replaceChildren(...options(table.editable ? [...scales, ...table.heads] : []));
  showChoices();
  byId("suggestions").replaceChildren();
  subgroupsOf = null;
  return show(view, false);
}

byId("path").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = byId("condition").value.trim();
  if (text && (await change({ conditions: [...new Set([...view.conditions, text])] })))
    byId("condition").value = "";
});
byId("condition").addEventListener("focus", async () => {
  const answer = !byId("suggestions").firstChild && (await suggesting.ask("suggestions"));
  if (answer)
    byId("suggestions").append(...answer.conditions.map((value) => element("option", { value })));
});
byId("back").addEventListener("click", () => history.back());
byId("start").addEventListener("click", () => goTo([]));
byId("target").addEventListener("change", ({ target }) =>
  change({ target: target.value || null, label: null }),
);
byId("label").addEventListener("change", ({ target }) => change({ label: target.value }));
for (const id of ["outer", "inner"]) {
  byId(id).addEventListener("change", () => {
    const nest = [byId("outer").value, byId("inner").value];
    if (nest.every(Boolean) || view.nest) change({ nest: nest.every(Boolean) ? nest : null });
  });
}
addEventListener("popstate", () => {
  view = history.state?.view ?? START;
  if (!byId("browse-view").hidden) show(view, false);
});

export const browse = {
  refresh,
  resume: () => show(view, false),
  stop() {
    [stepping, searching, suggesting].forEach((job) => job.stop());
    if (byId("subgroups").hidden) subgroupsOf = null;
    listRows([]);
  },
  view: () => view,
};

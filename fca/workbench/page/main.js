// The page as a whole: its bar, its tabs and its keys. Only the open view is kept up to date.

import { bindMenu, bindTheme, byId, takesText } from "../../drawing/explorer/dom.js";
import { browse } from "./browse.js";
import { diagram } from "./diagram.js";
import { exploration } from "./exploration.js";
import { exportView, save } from "./files.js";
import { implications } from "./implications.js";
import { dismiss, notify } from "./notices.js";
import { attempt, leavesTable, onChange, synchronise, table } from "./session.js";
import { fitTable } from "./splitter.js";
import { editing, grid } from "./table.js";

const VIEWS = { diagram, browse, implications, explore: exploration };
const [ROOM_FOR_COLUMNS, MOST_DRAWN_ROWS] = [60, 100];
const tabs = [...byId("tabs").children];
const narrow = matchMedia("(max-width: 46rem)");
const upToDate = new Set();
let open = null;

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of tabs) {
    const chosen = tab.id === `${name}-tab`;
    Object.assign(tab, { ariaSelected: chosen, tabIndex: chosen ? 0 : -1 });
  }
}

async function refresh() {
  const name = open;
  upToDate.delete(name);
  const { revision } = table;
  const result = await VIEWS[name].refresh();
  if (open === name && table.revision === revision) upToDate.add(name);
  return result;
}

/** On a narrow screen the table is a tab too, in front of the view that stays open behind it. */
function choose(name) {
  showTab(name);
  if (name === "table" || name === open) return null;
  VIEWS[open]?.stop();
  open = name;
  history.replaceState({ ...history.state, open }, "");
  for (const each of Object.keys(VIEWS)) byId(`${each}-view`).hidden = each !== name;
  grid.mark(null);
  return upToDate.has(name) ? VIEWS[name].resume() : refresh();
}

onChange((cause) => {
  byId("title").textContent = table.name;
  byId("dirty").hidden = !table.dirty;
  byId("undo").disabled = !table.canUndo;
  byId("redo").disabled = !table.canRedo;
  document.title = `${table.dirty ? "• " : ""}${table.name} – fca`;
  if (leavesTable(cause)) return;
  upToDate.clear();
  if (open) refresh();
});

for (const tab of tabs) tab.addEventListener("click", () => choose(tab.id.replace("-tab", "")));
byId("tabs").addEventListener("keydown", ({ key, target }) => {
  const visible = tabs.filter((tab) => tab.offsetParent);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = step && visible.at((visible.indexOf(target) + step) % visible.length);
  next?.focus();
  next?.click();
});
narrow.addEventListener("change", () => showTab(open));
byId("go-browse").addEventListener("click", () => choose("browse"));
for (const name of ["undo", "redo"]) byId(name).addEventListener("click", () => attempt(name));
for (const button of document.querySelectorAll("[data-format]")) {
  button.addEventListener("click", () =>
    exportView((VIEWS[open].view ?? diagram.view)(), button.dataset.format),
  );
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape") dismiss();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || byId("naming").open) return;
  if (key === "s") {
    editing.finish();
    save();
  } else if (takesText(event.target) && event.target.type !== "number") return;
  else if (key === "z") attempt(event.shiftKey ? "redo" : "undo");
  else if (key === "y") attempt("redo");
  else return;
  event.preventDefault();
});
addEventListener("beforeunload", (event) => {
  if (table.dirty && table.warning) event.preventDefault();
});

document.querySelectorAll(".menu").forEach(bindMenu);
bindTheme(byId("theme"));
await synchronise();
if (table.recovered) {
  const discard = () => attempt("discard");
  notify("Your unsaved edits from last time are back", { "Discard them": discard }, "news");
}
fitTable(table.heads.length ? grid.measures.width + ROOM_FOR_COLUMNS : Infinity);
const earlier = history.state?.open;
const isLarge = table.height > MOST_DRAWN_ROWS && table.heads.length > (table.binary ? 20 : 3);
const tooLarge = await choose(earlier ?? (isLarge ? "browse" : "diagram"));
if (!earlier && open === "diagram" && tooLarge) choose("browse");

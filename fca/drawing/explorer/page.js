// The page that `fca draw` writes.

import { Arrangements } from "./arrangements.js";
import { bindMenu, bindTheme, byId, download, takesText } from "./dom.js";
import { Explorer } from "./explorer.js";
import { positionsFile, printedSvg } from "./saving.js";

const data = JSON.parse(byId("data").textContent);
const stem = /([^/]+)\.html?$/i.exec(decodeURIComponent(location.pathname))?.[1];
const drawing = byId("stage").querySelector("svg");

const explorer = new Explorer({
  onSupport: applySupport,
  onMove: () => rearrange(() => arrangements.noteMove()),
});
const { stage } = explorer;
const arrangements = new Arrangements(stage, `fca-explorer ${data.identity}`);

function rearrange(change) {
  change();
  byId("undo").disabled = !arrangements.canUndo;
  byId("reset").disabled = !arrangements.hasMoves;
}

function applySupport(least) {
  stage.order.filter(least);
  stage.picture.showFiltered();
  rearrange(() => arrangements.apply());
  explorer.refresh();
}

const BUTTONS = {
  undo: () => rearrange(() => arrangements.undo()),
  reset: () => rearrange(() => arrangements.reset()),
  "save-svg": () => download(`${stem ?? "lattice"}.svg`, printedSvg(stage)),
  "save-positions": () => {
    const { order } = stage;
    const concepts = arrangements.isWhole ? order.concepts : order.shown;
    download(`${stem ?? "lattice"}.positions.json`, positionsFile(order, concepts));
    arrangements.atRisk = false;
  },
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  const typing = takesText(event.target) && event.target !== byId("least");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || typing) return;
  BUTTONS.undo();
  event.preventDefault();
});
addEventListener("beforeunload", (event) => {
  if (arrangements.atRisk) event.preventDefault();
});

// On a wide screen the menu's buttons stand in the bar.
const narrow = matchMedia("(max-width: 46rem)");
const placeButtons = () => byId(narrow.matches ? "folded" : "unfolded").append(byId("actions"));
narrow.addEventListener("change", placeButtons);
placeButtons();
bindMenu(byId("menu"));
bindTheme(byId("theme"));

document.title = byId("title").textContent = data.title ?? stem ?? "Concept lattice";
stage.show(drawing, data);
explorer.showSupport(0, data.concepts[0]?.support ?? 0);
applySupport(0);
if (arrangements.hasMoves) stage.fit();

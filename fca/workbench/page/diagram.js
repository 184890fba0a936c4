// The view of the lattice, which follows every edit.

import { byId, element, parsedSvg, spelled } from "../../drawing/explorer/dom.js";
import { Explorer } from "../../drawing/explorer/explorer.js";
import { Job } from "./requests.js";
import { edit, table } from "./session.js";
import { grid } from "./table.js";

const drawing = new Job("Drawing the lattice", { again: refresh });
const finding = new Job("Finding the largest concepts");
let shown = { support: null, columns: [] };

const explorer = new Explorer({ onSupport: refresh, onSelect: markSelected, onMove: sendMove });
const { stage } = explorer;

/** Mark the rectangle of the selected concept in the table. */
function markSelected() {
  const concept = stage.selected;
  if (byId("diagram-view").hidden) return;
  const columns = concept?.intent.map((attribute) => shown.columns[attribute]);
  const scroll = document.activeElement !== grid.scroller;
  grid.mark(concept && { rows: stage.order.extent(concept), columns, scroll });
}

async function sendMove(before) {
  const { order } = stage;
  const points = stage.points().map(({ x, y }) => [x, -y / stage.stretch]);
  const done = await edit({ do: "move", support: shown.support, points });
  if (!done && stage.order === order) stage.arrange(before);
}

/** Draw the lattice, and say whether it was too large. */
async function refresh() {
  explorer.showSupport(Math.min(explorer.support, table.height), table.height);
  const { support } = explorer;
  stage.movable = false;
  byId("stage").ariaBusy = true;
  const answer = await drawing.ask("lattice", { support });
  if (!answer) return false;
  const follows = support === shown.support && Boolean(stage.picture);
  shown = { support, columns: answer.columns };
  stage.movable = true;
  byId("stage").ariaBusy = false;
  byId("too-large").hidden = !answer.limit;
  byId("explorer").classList.toggle("blank", Boolean(answer.limit));
  if (answer.limit) {
    const text = `The lattice has more than ${spelled(answer.limit)} concepts, which is too many to read.`;
    byId("too-large").querySelector("p").textContent = text;
    byId("largest").hidden = !table.binary; // those of numbers differ by single rows
    stage.clear();
    grid.mark(null);
  } else {
    stage.show(parsedSvg(answer.svg), answer.data, follows);
    if (!follows && stage.picture.lettering.crowded) stage.fillHeight();
  }
  explorer.refresh();
  return Boolean(answer.limit);
}

function onclick() {
  shown.support = null; // so that the new diagram is fitted, not aligned with the old
  edit({ do: "lay out", support: explorer.support });
}
const layOut = element(
  "button",
  { id: "lay-out", title: "Lay the diagram out anew", onclick },
  "Tidy",
);
stage.buttons.prepend(layOut);

byId("largest").addEventListener("click", async () => {
  const answer = await finding.ask("readable_support");
  if (answer) explorer.setSupport(answer.support);
});

export const diagram = {
  refresh,
  resume: markSelected,
  stop: () => [drawing, finding].forEach((job) => job.stop()),
  view: () => ({ support: explorer.support }),
};

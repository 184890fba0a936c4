// The table's pane: its tools, and which rows it lists and marks.

import { byId, counted, spelled } from "../../drawing/explorer/dom.js";
import { Editing } from "./editing.js";
import { Grid } from "./grid.js";
import { notify } from "./notices.js";
import { leavesTable, onChange, table } from "./session.js";

let within = [];
let arrows = false;

export const grid = new Grid(byId("grid"), {
  onHeight(height) {
    const rows = `${within.length ? `${spelled(height)} of ` : ""}${counted(table.height, "row")}`;
    byId("size").textContent = `${rows}, ${counted(table.heads.length, "column")}`;
  },
  onFailure(message) {
    notify(arrows ? `No arrows are shown: ${message}` : message);
    if (!arrows && !within.length) return;
    [arrows, within] = [false, []];
    refresh();
  },
});
export const editing = new Editing(grid, () => within);

function refresh() {
  arrows &&= table.binary;
  byId("table-tools").hidden = !table.editable;
  Object.assign(byId("arrows"), { hidden: !table.binary, ariaPressed: arrows });
  byId("blank").hidden = Boolean(table.height || table.heads.length);
  const hint = table.binary ? "Click or Space flips" : "Type to edit";
  byId("hint").textContent = table.editable ? hint : "Not editable";
  byId("add-row").disabled = within.length > 0;
  grid.show(table, { within, arrows });
}

/** List only the rows that meet some conditions. */
export function listRows(conditions) {
  if (JSON.stringify(conditions) === JSON.stringify(within)) return;
  within = conditions;
  grid.scroller.scrollTop = 0;
  refresh();
}

/** Add a row or a column, and let the user name it at once. */
async function add(change, nameCell) {
  if (!(await editing.change(change))) return;
  grid.moveTo(nameCell());
  editing.start();
}

const addColumn = (kind) => add({ do: "add column", kind }, () => ({ row: -1, column: Infinity }));

function remove(axis) {
  const range = grid.selection[axis];
  if (range[0] >= range[1]) return notify(`Select the ${axis} to delete first`);
  editing.change({ do: `delete ${axis}`, [axis]: range });
  grid.moveTo({
    row: axis === "rows" ? range[0] : grid.cursor.row,
    column: axis === "rows" ? grid.cursor.column : range[0],
  });
  grid.scroller.focus();
}

const BUTTONS = {
  "add-row": () => add({ do: "add row" }, () => ({ row: Infinity, column: -1 })),
  "add-column": () => addColumn(table.binary ? "cross" : "label"),
  "delete-rows": () => remove("rows"),
  "delete-columns": () => remove("columns"),
  arrows() {
    arrows = !arrows;
    refresh();
  },
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("[data-kind]")) {
  button.addEventListener("click", () => addColumn(button.dataset.kind));
}
onChange((cause) => leavesTable(cause) || refresh());

// The elements of one row of the grid, and their marks.

import { element } from "../../drawing/explorer/dom.js";
import { LONGEST_LEVEL_HEAD } from "./measures.js";

const NUMBER = /^-?[\d.]+(e[+-]?\d+)?$/;
const LONGEST_UNCUT = 12;

function cellOf(grid, row, column) {
  const text = grid.text({ row, column }) ?? "";
  const role = row < 0 ? "columnheader" : column < 0 ? "rowheader" : "gridcell";
  const cell = element("div", { className: "cell", role, ariaColIndex: column + 2 });
  cell.dataset.column = column;
  cell.style.width = `${grid.measures.widthOf(column)}px`;
  const isCross = grid.holdsCrosses({ row: 0, column });
  if (isCross) cell.classList.add(row < 0 && text.length > LONGEST_LEVEL_HEAD ? "turned" : "cross");
  if (role === "gridcell" && (isCross ? text !== "×" : NUMBER.test(text))) {
    cell.classList.add(isCross ? "faint" : "number");
  }
  if (text.length > LONGEST_UNCUT) cell.title = text;
  cell.append(row < 0 ? element("span", {}, text) : text);
  const items = role === "rowheader" && grid.tiles.ofRow("items", row);
  if (items) cell.append(element("span", { className: "items", title: items }, items));
  return cell;
}

/** A row with its name, and its cells from a first column up to a second. */
export function lineOf(grid, row, first, end) {
  const { measures } = grid;
  const className = row < 0 ? "line heads" : "line";
  const line = element("div", { className, role: "row", ariaRowIndex: row + 2 });
  line.dataset.row = row;
  if (row < 0) line.style.height = `${measures.headHeight}px`;
  else line.style.top = `${measures.topOf(row)}px`;
  line.append(cellOf(grid, row, -1));
  for (let column = first; column < end; column++) line.append(cellOf(grid, row, column));
  const skipped = measures.lefts[first] - measures.nameWidth;
  if (first < end) line.children[1].style.marginLeft = `${skipped}px`;
  paint(grid, row, line);
  return line;
}

/** Show the grid's marks, selection and cursor in a row. */
export function paint({ anchor, cursor, marks, tiles, scroller }, row, line) {
  const between = (place, axis) => (place - anchor[axis]) * (place - cursor[axis]) <= 0;
  const isMarked = marks && row >= 0 && (marks.rows?.has(tiles.ofRow("rows", row)) ?? true);
  line.classList.toggle("marked", Boolean(isMarked));
  for (const cell of line.children) {
    const column = Number(cell.dataset.column);
    const chosen = between(row, "row") && between(column, "column");
    cell.classList.toggle("marked", Boolean(marks?.columns.has(column)));
    if (chosen || cell.ariaSelected) cell.ariaSelected = chosen || null;
    if (row === cursor.row && column === cursor.column) {
      cell.id = `cell${row}_${column}`;
      scroller.setAttribute("aria-activedescendant", cell.id);
    } else if (cell.id) cell.removeAttribute("id");
  }
}

export function cellAt(target) {
  const cell = target.closest(".cell");
  return cell && { row: Number(cell.parentNode.dataset.row), column: Number(cell.dataset.column) };
}

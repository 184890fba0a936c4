// The table on the screen, with its cursor. Only the cells in sight exist.

import { element } from "../../drawing/explorer/dom.js";
import { lineOf, paint } from "./lines.js";
import { Measures, ROW } from "./measures.js";
import { TILE_COLUMNS, TILE_ROWS, Tiles } from "./tiles.js";

const SPARE_ROWS = 8;

export class Grid {
  height = 0;
  cursor = { row: 0, column: 0 };
  anchor = this.cursor;
  marks = null;
  #lines = new Map();
  #columns = [];
  #layout = null;

  constructor(scroller, { onHeight, onFailure }) {
    this.scroller = scroller;
    this.canvas = element("div", { className: "canvas", role: "presentation" });
    scroller.append(this.canvas);
    scroller.style.setProperty("--row", `${ROW}px`);
    this.tiles = new Tiles((height, first) => {
      this.#setHeight(height);
      onHeight(height);
      this.#drop((row) => row >= first && row < first + TILE_ROWS);
      this.#render();
    }, onFailure);
    scroller.addEventListener("scroll", () => this.#render(), { passive: true });
    new ResizeObserver(() => this.#render()).observe(scroller);
  }

  /** Lay out a table, and fetch its cells as `asked`. */
  show(table, asked) {
    const layout = JSON.stringify([table.heads, table.widths, table.nameWidth]);
    if (layout !== this.#layout) this.#drop(() => true); // other rows change as their cells arrive
    this.#layout = layout;
    Object.assign(this, {
      heads: table.heads,
      widths: table.widths,
      measures: new Measures(table),
    });
    this.canvas.style.width = `${this.measures.width}px`;
    this.scroller.ariaColCount = table.heads.length + 1;
    this.tiles.expire(asked);
    this.#setHeight(asked.within.length ? Math.min(this.height, table.height) : table.height);
    this.#render();
    this.#paint();
  }

  /** The selected rows and columns, each from a first up to a second, without the names. */
  get selection() {
    const range = (axis) => {
      const ends = [this.anchor[axis], this.cursor[axis]];
      return [Math.max(Math.min(...ends), 0), Math.max(...ends) + 1];
    };
    return { rows: range("row"), columns: range("column") };
  }

  get pageRows() {
    const { clientHeight } = this.scroller;
    return Math.max(1, Math.floor((clientHeight - this.measures.headHeight) / ROW) - 1);
  }

  text({ row, column }) {
    if (row < 0) return this.heads[column] ?? "";
    return column < 0 ? this.tiles.ofRow("names", row) : this.tiles.text(row, column);
  }

  holdsCrosses({ row, column }) {
    return row >= 0 && this.widths[column] === 0;
  }

  moveTo(cell, extend = false) {
    this.cursor = this.#inside(cell);
    if (!extend) this.anchor = this.cursor;
    this.#reveal(this.cursor);
    this.#paint();
  }

  /** Tint some `rows` of the whole table, or all, and some `columns`; with `null`, nothing. */
  mark(marks) {
    const { rows, columns = [], scroll } = marks ?? {};
    this.marks = marks && { rows: rows && new Set(rows), columns: new Set(columns) };
    const { scrollTop, scrollLeft, clientWidth } = this.scroller;
    const { lefts, nameWidth } = this.measures;
    const showsRow = (row) => row >= scrollTop / ROW && row <= scrollTop / ROW + this.pageRows;
    const showsColumn = (at) =>
      lefts[at] >= scrollLeft + nameWidth && lefts[at] < scrollLeft + clientWidth;
    if (scroll && rows?.length && !rows.some(showsRow)) this.scroller.scrollTop = rows[0] * ROW;
    if (scroll && !columns.some(showsColumn)) this.#reveal({ row: -1, column: columns[0] ?? -1 });
    this.#paint();
  }

  /** A cell's box within the scroller. */
  boxOf({ row, column }) {
    const { measures, scroller } = this;
    return {
      left: column < 0 ? 0 : measures.lefts[column] - scroller.scrollLeft,
      top: measures.topOf(row) - (row < 0 ? 0 : scroller.scrollTop),
      width: measures.widthOf(column),
      height: ROW,
    };
  }

  #reveal(cell) {
    const { scroller } = this;
    const { headHeight, nameWidth } = this.measures;
    const { left, top, width } = this.boxOf(cell);
    const shift = (start, size, from, to) => Math.min(start - from, Math.max(0, start + size - to));
    const down = cell.row < 0 ? 0 : shift(top, ROW, headHeight, scroller.clientHeight);
    scroller.scrollBy(
      cell.column < 0 ? 0 : shift(left, width, nameWidth, scroller.clientWidth),
      down,
    );
    this.#render();
  }

  #inside({ row, column }) {
    const within = (place, size) => Math.max(-1, Math.min(place, size - 1));
    return { row: within(row, this.height), column: within(column, this.heads.length) };
  }

  #setHeight(height) {
    this.height = height;
    this.canvas.style.height = `${this.measures.topOf(height)}px`;
    this.scroller.ariaRowCount = height + 1;
    [this.cursor, this.anchor] = [this.#inside(this.cursor), this.#inside(this.anchor)];
  }

  #drop(isGone) {
    for (const row of [...this.#lines.keys()].filter(isGone)) {
      this.#lines.get(row).remove();
      this.#lines.delete(row);
    }
  }

  #render() {
    if (!this.measures) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const tileAt = (x) => Math.floor(this.measures.columnAt(x) / TILE_COLUMNS) * TILE_COLUMNS;
    const columns = [tileAt(scrollLeft), tileAt(scrollLeft + clientWidth)];
    if (String(columns) !== String(this.#columns)) this.#drop(() => true);
    this.#columns = columns;
    const first = Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS);
    const last = Math.min(
      this.height - 1,
      Math.ceil((scrollTop + clientHeight) / ROW) + SPARE_ROWS,
    );
    this.#drop((row) => row >= 0 && (row < first || row > last));
    this.tiles.want([first, Math.max(last, first)], columns);
    const end = Math.min(columns[1] + TILE_COLUMNS, this.heads.length);
    const made = (row) => this.#lines.set(row, lineOf(this, row, columns[0], end)).get(row);
    if (!this.#lines.has(-1)) this.canvas.prepend(made(-1));
    for (let row = first; row <= last; row++) {
      if (!this.#lines.has(row)) this.#lines.get(row > first ? row - 1 : -1).after(made(row));
    }
  }

  #paint() {
    for (const [row, line] of this.#lines) paint(this, row, line);
  }
}

// The table on the screen. Only the cells in sight exist. Row -1 and column -1 hold the names.

import { element, setAttributes } from "../../drawing/explorer/dom.js";
import { TILE_COLUMNS, TILE_ROWS, Tiles } from "./tiles.js";

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const [ROW, CROSS_WIDTH, LETTER, PADDING] = IS_TOUCH ? [44, 44, 7.6, 18] : [26, 28, 7.6, 18];
const [MOST_WIDTH, MOST_HEAD, SPARE_ROWS] = [230, 150, 8];
const NUMBER = /^-?[\d.]+(e[+-]?\d+)?$/;

const widthOf = (letters) => Math.min(MOST_WIDTH, Math.ceil(letters * LETTER + PADDING));
const px = (length) => `${length}px`;

export class Grid {
  height = 0;
  cursor = { row: 0, column: 0 };
  anchor = this.cursor;
  #marks = null;
  #rows = new Map();
  #columns = [0, -1];

  constructor(scroller, { onHeight, onFailure }) {
    this.scroller = scroller;
    this.canvas = scroller.appendChild(
      element("div", { className: "canvas", role: "presentation" }),
    );
    scroller.style.setProperty("--row", px(ROW));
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
  show({ heads, widths, nameWidth, height }, asked) {
    Object.assign(this, { heads, widths });
    this.nameWidth = Math.min(widthOf(Math.max(nameWidth, 4)), innerWidth * 0.4);
    this.lefts = [this.nameWidth];
    let turned = 0;
    widths.forEach((letters, at) => {
      const width = letters ? widthOf(Math.max(letters, heads[at].length)) : CROSS_WIDTH;
      if (!letters && heads[at].length > 2) turned = Math.max(turned, widthOf(heads[at].length));
      this.lefts.push(this.lefts[at] + width);
    });
    this.headHeight = Math.min(MOST_HEAD, Math.max(ROW + 4, turned));
    this.canvas.style.width = px(this.lefts.at(-1));
    this.scroller.ariaColCount = heads.length + 1;
    this.tiles.expire(asked);
    this.#setHeight(asked.within.length ? Math.min(this.height, height) : height);
    this.#drop(() => true);
    this.#render();
  }

  /** The selected rows and columns, each from a first up to a second, without the names. */
  get selection() {
    const range = (axis) => {
      const ends = [this.anchor[axis], this.cursor[axis]];
      return [Math.max(Math.min(...ends), 0), Math.max(...ends) + 1];
    };
    return { rows: range("row"), columns: range("column") };
  }

  text({ row, column }) {
    if (row < 0) return this.heads[column] ?? "";
    return this.tiles.text(row, column, column < 0 ? this.#columns[0] : column);
  }

  holdsCrosses({ row, column }) {
    return row >= 0 && this.widths[column] === 0;
  }

  moveTo(cell, extend = false) {
    this.cursor = this.#inside(cell);
    if (!extend) this.anchor = this.cursor;
    this.reveal(this.cursor);
    this.#paint();
  }

  /** Tint some rows of the whole table and some columns, or with `null` nothing. */
  mark(marks) {
    this.#marks = marks && {
      rows: marks.rows && new Set(marks.rows),
      columns: new Set(marks.columns),
    };
    const inSight = (row) =>
      this.#rows.has(row + SPARE_ROWS) && this.#rows.has(Math.max(row - SPARE_ROWS, 0));
    const tall = this.height * ROW > this.scroller.clientHeight;
    if (tall && marks?.scroll && marks.rows.length && !marks.rows.some(inSight)) {
      this.scroller.scrollTop = marks.rows[0] * ROW;
    }
    this.#paint();
  }

  /** A cell's box within the scroller. */
  boxOf({ row, column }) {
    const { scrollLeft, scrollTop } = this.scroller;
    return {
      left: column < 0 ? 0 : this.lefts[column] - scrollLeft,
      top: row < 0 ? this.headHeight - ROW : this.headHeight + row * ROW - scrollTop,
      width: column < 0 ? this.nameWidth : this.lefts[column + 1] - this.lefts[column],
      height: ROW,
    };
  }

  cellAt(target) {
    const cell = target?.closest?.(".cell");
    return (
      cell && { row: Number(cell.parentNode.dataset.row), column: Number(cell.dataset.column) }
    );
  }

  get pageRows() {
    return Math.max(1, Math.floor((this.scroller.clientHeight - this.headHeight) / ROW) - 1);
  }

  reveal(cell) {
    const { scroller } = this;
    const { left, top, width } = this.boxOf(cell);
    const shift = (start, size, from, to) => Math.min(start - from, Math.max(0, start + size - to));
    if (cell.row >= 0)
      scroller.scrollTop += shift(top, ROW, this.headHeight, scroller.clientHeight);
    if (cell.column >= 0)
      scroller.scrollLeft += shift(left, width, this.nameWidth, scroller.clientWidth);
    this.#render();
  }

  #inside({ row, column }) {
    const within = (place, size) => Math.max(-1, Math.min(place, size - 1));
    return { row: within(row, this.height), column: within(column, this.heads.length) };
  }

  #setHeight(height) {
    this.height = height;
    this.canvas.style.height = px(this.headHeight + height * ROW);
    this.scroller.ariaRowCount = height + 1;
    [this.cursor, this.anchor] = [this.#inside(this.cursor), this.#inside(this.anchor)];
  }

  #drop(isGone) {
    for (const [row, line] of this.#rows) {
      if (isGone(row)) this.#rows.delete(row) && line.remove();
    }
  }

  #render() {
    if (!this.heads) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const tileAt = (x) =>
      Math.floor(
        Math.max(
          this.lefts.findLastIndex((left) => left <= x),
          0,
        ) / TILE_COLUMNS,
      );
    const columns = [tileAt(scrollLeft), tileAt(scrollLeft + clientWidth)].map(
      (at) => at * TILE_COLUMNS,
    );
    if (String(columns) !== String(this.#columns)) this.#drop(() => true);
    this.#columns = columns;
    const first = Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS);
    const last = Math.min(
      this.height - 1,
      Math.ceil((scrollTop + clientHeight) / ROW) + SPARE_ROWS,
    );
    this.#drop((row) => row >= 0 && (row < first || row > last));
    this.tiles.want([first, Math.max(last, first)], columns);
    if (!this.#rows.has(-1)) this.canvas.prepend(this.#line(-1));
    for (let row = first, above = this.#rows.get(-1); row <= last; row++) {
      if (!this.#rows.has(row)) above.after(this.#line(row));
      above = this.#rows.get(row);
    }
  }

  #line(row) {
    const line = element("div", {
      className: row < 0 ? "line heads" : "line",
      role: "row",
      ariaRowIndex: row + 2,
    });
    line.dataset.row = row;
    Object.assign(
      line.style,
      row < 0 ? { height: px(this.headHeight) } : { top: px(this.headHeight + row * ROW) },
    );
    const [first, end] = [
      this.#columns[0],
      Math.min(this.#columns[1] + TILE_COLUMNS, this.heads.length),
    ];
    line.append(this.#cell(row, -1));
    for (let column = first; column < end; column++) line.append(this.#cell(row, column));
    if (first < end) line.children[1].style.marginLeft = px(this.lefts[first] - this.nameWidth);
    this.#rows.set(row, line);
    this.#paintLine(row, line);
    return line;
  }

  #cell(row, column) {
    const text = this.text({ row, column }) ?? "";
    const role = row < 0 ? "columnheader" : column < 0 ? "rowheader" : "gridcell";
    const cell = element("div", { className: "cell", role, ariaColIndex: column + 2 });
    cell.dataset.column = column;
    cell.style.width = px(
      column < 0 ? this.nameWidth : this.lefts[column + 1] - this.lefts[column],
    );
    if (this.widths[column] === 0)
      cell.classList.add(row < 0 && text.length > 2 ? "turned" : "cross");
    if (row >= 0 && column >= 0 && NUMBER.test(text)) cell.classList.add("number");
    if (this.holdsCrosses({ row, column }) && text !== "×") cell.classList.add("faint");
    if (text.length > 12) cell.title = text;
    cell.append(row < 0 ? element("span", {}, text) : text);
    return cell;
  }

  #paint() {
    for (const [row, line] of this.#rows) this.#paintLine(row, line);
  }

  #paintLine(row, line) {
    const { anchor, cursor } = this;
    const between = (place, axis) => (place - anchor[axis]) * (place - cursor[axis]) <= 0;
    const marks = this.#marks;
    line.classList.toggle(
      "marked",
      Boolean(
        marks &&
        row >= 0 &&
        (!marks.rows || marks.rows.has(this.tiles.origin(row, this.#columns[0]))),
      ),
    );
    for (const cell of line.children) {
      const column = Number(cell.dataset.column);
      const chosen = between(row, "row") && between(column, "column");
      cell.classList.toggle("marked", Boolean(marks?.columns.has(column)));
      if (chosen || cell.ariaSelected) cell.ariaSelected = chosen || null;
      if (row === cursor.row && column === cursor.column) {
        setAttributes(this.scroller, {
          "aria-activedescendant": (cell.id = `cell${row}_${column}`),
        });
      } else if (cell.id) cell.removeAttribute("id");
    }
  }
}

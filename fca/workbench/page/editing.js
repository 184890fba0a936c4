// What the pointer, the keys and the clipboard do in the table.

import { byId } from "../../drawing/explorer/dom.js";
import { cellAt } from "./lines.js";
import { notify } from "./notices.js";
import { call } from "./requests.js";
import { edit, onChange, table } from "./session.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const LEAST_EDITOR_WIDTH = 150;

export class Editing {
  #edited = null;

  /** `within` gives the conditions of the rows that are listed. */
  constructor(grid, within) {
    Object.assign(this, { grid, within, editor: byId("editor") });
    const { scroller } = grid;
    this.#bindPointer(scroller);
    scroller.addEventListener("keydown", (event) => this.#onKey(event) && event.preventDefault());
    this.editor.addEventListener("keydown", (event) => this.#onEditorKey(event));
    this.editor.addEventListener("blur", () => this.finish());
    scroller.addEventListener("wheel", () => this.finish(), { passive: true });
    const isOurs = () =>
      [scroller, document.body].includes(document.activeElement) && scroller.offsetParent;
    document.addEventListener("paste", (event) => isOurs() && this.#paste(event));
    onChange((cause) => cause === "elsewhere" && this.#close());
  }

  change(data) {
    return edit({ ...data, within: this.within() });
  }

  /** Open the editor on the cursor's cell, with its text or with a first letter. */
  start(letter) {
    const { grid, editor } = this;
    const cell = grid.cursor;
    const text = grid.text(cell);
    if (!table.editable || (cell.row < 0 && cell.column < 0)) return;
    grid.moveTo(cell);
    const box = grid.boxOf(cell);
    box.width = Math.max(box.width, LEAST_EDITOR_WIDTH);
    box.left = Math.max(0, Math.min(box.left, grid.scroller.clientWidth - box.width));
    for (const [side, length] of Object.entries(box)) editor.style[side] = `${length}px`;
    this.#edited = { ...cell, was: letter === undefined ? (text ?? "") : null };
    Object.assign(editor, { hidden: false, value: letter ?? text ?? "" });
    editor.focus();
    if (letter === undefined) editor.select();
  }

  /** Send what was typed. If it is refused, it comes back to be mended. */
  async finish() {
    if (!this.#edited) return;
    const { was, ...cell } = this.#edited;
    const text = this.editor.value;
    this.#close();
    if (text === was || (await this.change({ do: "type", ...cell, text }))) return;
    if (this.#edited || document.activeElement !== this.grid.scroller) return;
    this.grid.moveTo(cell);
    this.start(text);
  }

  #close() {
    this.#edited = null;
    if (document.activeElement === this.editor) this.grid.scroller.focus();
    this.editor.hidden = true;
  }

  #fill(text) {
    const { rows, columns } = this.grid.selection;
    if (rows[0] < rows[1] && columns[0] < columns[1])
      this.change({ do: "fill", rows, columns, text });
  }

  #bindPointer(scroller) {
    const { grid } = this;
    let pressed = null;
    scroller.addEventListener("mousedown", (event) => {
      const cell = !event.button && cellAt(event.target);
      if (!cell) return;
      this.finish();
      const again = cell.row === grid.cursor.row && cell.column === grid.cursor.column;
      pressed = { again: again && document.activeElement === scroller, plain: !event.shiftKey };
      grid.moveTo(cell, event.shiftKey);
    });
    scroller.addEventListener("mousemove", (event) => {
      const cell = pressed && event.buttons && cellAt(event.target);
      if (!cell || (cell.row === grid.cursor.row && cell.column === grid.cursor.column)) return;
      pressed.plain = false;
      grid.moveTo(cell, true);
    });
    document.addEventListener("mouseup", () => {
      if (pressed?.plain && grid.holdsCrosses(grid.cursor)) this.#fill(null);
      else if (pressed?.plain && pressed.again) this.start();
      pressed = null;
    });
  }

  #onKey(event) {
    const { grid } = this;
    const { key, shiftKey, altKey } = event;
    const { row, column } = grid.cursor;
    const isCommand = (event.ctrlKey || event.metaKey) && !altKey;
    const far = isCommand ? Math.max(grid.height, grid.heads.length) : 1;
    const goal = {
      PageUp: { row: Math.max(0, row - grid.pageRows), column },
      PageDown: { row: row + grid.pageRows, column },
      Home: { row: isCommand ? 0 : row, column: 0 },
      End: { row: isCommand ? Infinity : row, column: Infinity },
    }[key];
    const isCross = grid.holdsCrosses(grid.cursor);
    if (key in STEPS) {
      grid.moveTo(
        { row: row + STEPS[key][0] * far, column: column + STEPS[key][1] * far },
        shiftKey,
      );
    } else if (goal) grid.moveTo(goal, shiftKey);
    else if (isCommand && key === "c") this.#copy();
    else if (isCommand || event.metaKey) return false;
    else if (key === "Delete" || key === "Backspace") this.#fill("");
    else if (isCross && [" ", "Enter"].includes(key)) this.#fill(null);
    else if (isCross && [..."xX10.?"].includes(key)) this.#fill(key);
    else if (key === "Enter" || key === "F2") this.start();
    else if (!isCross && [...key].length === 1) this.start(key);
    else return false;
    return true;
  }

  #onEditorKey(event) {
    const { row, column } = this.grid.cursor;
    const back = event.shiftKey ? -1 : 1;
    const next = { Enter: { row: row + back, column }, Tab: { row, column: column + back } }[
      event.key
    ];
    if (event.isComposing || (!next && event.key !== "Escape")) return;
    event.preventDefault();
    if (!next) return this.#close();
    this.finish();
    this.grid.moveTo(next);
  }

  #paste(event) {
    const text = event.clipboardData.getData("text/plain");
    const { anchor, cursor } = this.grid;
    const [row, column] = ["row", "column"].map((axis) => Math.min(anchor[axis], cursor[axis]));
    event.preventDefault();
    if (text) this.change({ do: "paste", row, column, text });
  }

  async #copy() {
    try {
      const { text } = await call("copy", { ...this.grid.selection, within: this.within() });
      await navigator.clipboard.writeText(text);
    } catch (error) {
      notify(error.message);
    }
  }
}

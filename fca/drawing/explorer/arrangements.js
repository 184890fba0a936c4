// The places of the nodes under each filter, with the moves that can be undone.

import { layOut } from "./layering.js";
import { withHiddenBelow } from "./moves.js";

// A filter that leaves less than this share of more than these concepts gets a layout of its own.
const [OWN_LAYOUT_SHARE, OWN_LAYOUT_CONCEPTS] = [0.75, 30];
const WHOLE = "whole";

export class Arrangements {
  #moved = {};
  #history = [];
  /** Whether there are moves that a reload would lose. */
  atRisk = false;

  /** Moves are kept in the browser under `name`, where it allows that. */
  constructor(stage, name) {
    Object.assign(this, { stage, name, key: WHOLE });
    try {
      this.#moved = JSON.parse(localStorage.getItem(name)) ?? {};
    } catch {
      // A page in a sandbox has no storage.
    }
  }

  get isWhole() {
    return this.key === WHOLE;
  }

  get hasMoves() {
    return this.key in this.#moved;
  }

  get canUndo() {
    return this.#history.some(({ key }) => key === this.key);
  }

  /** Put the nodes where they belong under the present filter. */
  apply() {
    const { stage } = this;
    const { concepts, shown } = stage.order;
    const few = shown.length < OWN_LAYOUT_SHARE * concepts.length;
    const before = this.key;
    this.key = few && concepts.length > OWN_LAYOUT_CONCEPTS ? String(shown.length) : WHOLE;
    const made = !this.hasMoves && !this.isWhole;
    if (made) layOut(stage.order, stage.frame.clientWidth / stage.frame.clientHeight || 1);
    stage.arrange(
      made ? stage.points() : (this.#moved[this.key] ?? concepts.map(({ home }) => home)),
    );
    if (before !== this.key) stage.fit();
  }

  noteMove() {
    const { stage } = this;
    this.#change(this.isWhole ? withHiddenBelow(stage.order) : stage.points());
  }

  reset() {
    this.#change(undefined);
  }

  undo() {
    const last = this.#history.findLastIndex(({ key }) => key === this.key);
    if (last >= 0) this.#set(this.#history.splice(last, 1)[0].points);
  }

  #change(points) {
    this.#history.push({ key: this.key, points: this.#moved[this.key] });
    this.#set(points);
  }

  #set(points) {
    if (points) this.#moved[this.key] = points;
    else delete this.#moved[this.key];
    this.apply();
    try {
      localStorage.setItem(this.name, JSON.stringify(this.#moved));
    } catch {
      this.atRisk = Object.keys(this.#moved).length > 0;
    }
  }
}

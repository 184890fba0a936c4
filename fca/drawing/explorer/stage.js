// A diagram on the screen, to be panned, zoomed, selected in and rearranged.

import { counted, element, shape } from "./dom.js";
import { ZOOM_STEP, bindPointer, onKey } from "./gestures.js";
import { Order } from "./order.js";
import { Picture } from "./picture.js";
import { View } from "./view.js";

const MOST_QUICK_EDGES = 1500;
const MOST_STRETCH = 2.5;
const LEAST_FITTED_SHARE = 0.55; // of the room for the nodes, when long labels want it too

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

export class Stage {
  selected = null;
  picture = null;
  /** How many times higher the diagram is shown than it was drawn. */
  stretch = 1;

  /**
   * `onSelect` gets a concept or `null`. `onActivate`, if given, gets a click in its place. Nodes can
   * be moved if there is an `onMove`, which gets every concept's earlier point.
   */
  constructor(root, { onSelect, onActivate, onMove }) {
    Object.assign(this, { root, onSelect, onActivate, onMove, movable: Boolean(onMove) });
    const button = (name, ariaLabel, caption, onclick) =>
      element("button", { className: name, ariaLabel, title: ariaLabel, onclick }, caption);
    const zoom = (factor) => () => this.picture && this.view.zoom(factor);
    this.frame = element("div", { className: "frame" });
    this.legend = element("div", { className: "key" });
    this.hint = element("p", { className: "crowding" });
    this.buttons = element(
      "div",
      { className: "zooms" },
      button("zoom-out", "Zoom out", "−", zoom(1 / ZOOM_STEP)),
      button("zoom-in", "Zoom in", "+", zoom(ZOOM_STEP)),
      button("fit", "Fit", "Fit", () => this.picture && this.fit()),
    );
    root.append(this.frame, this.legend, this.hint, this.buttons);
    this.view = new View(this.frame, (scale) => this.redraw(scale));
    bindPointer(this);
    root.addEventListener("keydown", (event) => onKey(this, event) && event.stopPropagation());
    new ResizeObserver(() => this.#resized()).observe(this.frame);
  }

  /** Show a diagram. If it `follows` the last one, the concepts that remain stay where they are. */
  show(svg, data, follows = false) {
    const { order: earlier, selected } = this;
    const focused = this.picture?.conceptOf(document.activeElement);
    const hadFocus = this.frame.contains(document.activeElement);
    this.frame.replaceChildren(svg);
    this.order = new Order(data);
    this.picture = new Picture(svg, this.order);
    this.#liftLegend(svg.querySelector(".legend"));
    this.view.attach(svg, data.edges.length > MOST_QUICK_EDGES);
    const heirs = follows && earlier ? this.#heirs(earlier) : new Map();
    if (follows) this.#stretchBy(this.stretch);
    else this.stretch = 1;
    if (heirs.size < 2 || !this.#align(heirs)) this.fit();
    if (hadFocus && data.concepts.length)
      this.focusOn(heirs.get(focused) ?? this.order.concepts[0]);
    this.select(heirs.get(selected));
  }

  clear() {
    for (const part of [this.frame, this.legend, this.hint]) part.replaceChildren();
    this.picture = this.order = this.selected = null;
  }

  /** Labels keep their size as the picture shrinks, so the scale is found in a few rounds. */
  fit() {
    const { picture, view } = this;
    let scale = view.scaleFor(picture.bounds(false));
    const least = scale * LEAST_FITTED_SHARE;
    for (let round = 0; ; round++) {
      picture.draw(scale);
      const fitting = view.scaleFor(picture.bounds());
      if (fitting >= scale * 0.995 || round === 3) return view.frameBox(picture.bounds(), scale);
      scale = Math.max(least, fitting * 0.985);
    }
  }

  /** Stretch a fitted diagram to the height of the frame, which gives its labels room. */
  fillHeight() {
    const spare =
      this.view.scaleFor({ width: 1, height: this.picture.bounds().height }, Infinity) /
      this.view.scale;
    if (spare <= 1.05) return;
    this.stretch = Math.min(spare, MOST_STRETCH);
    this.#stretchBy(this.stretch);
    this.fit();
  }

  redraw(scale) {
    this.picture.draw(scale);
    const { crowded } = this.picture.lettering;
    const missing = this.picture.isDistant
      ? "the inner labels"
      : crowded && counted(crowded, "more label");
    this.hint.textContent = missing ? `Zoom in for ${missing}` : "";
  }

  select(concept) {
    this.selected = concept ?? null;
    this.picture.lightUp(this.selected);
    if (this.picture.lettering.crowded) this.redraw();
    this.onSelect?.(this.selected);
  }

  activate(concept, target) {
    if (!this.onActivate) this.select(concept);
    else if (concept) this.onActivate(concept, target);
  }

  focusOn(concept) {
    this.picture.makeTabStop(concept);
    concept.node.focus({ preventScroll: true });
  }

  points() {
    return this.order.concepts.map(({ x, y }) => ({ x, y }));
  }

  /** Put every concept at its point of a list. */
  arrange(points) {
    this.picture.place(new Map(this.order.concepts.map((each) => [each, points[each.index]])));
    this.redraw();
  }

  /** End a move. One that changes nothing is not reported. */
  settle(move, before) {
    this.picture.place(move);
    this.redraw();
    const stayed = ({ x, y, index }) => Math.hypot(x - before[index].x, y - before[index].y) < 0.01;
    if (![...move.keys()].every(stayed)) this.onMove(before);
  }

  #stretchBy(factor) {
    if (factor === 1) return;
    const stretched = (each) => [each, { x: each.x, y: each.y * factor }];
    this.picture.place(new Map(this.order.concepts.map(stretched)));
  }

  #resized() {
    if (!this.picture || !this.frame.clientWidth) return;
    if (this.view.fitted) this.fit();
    else this.view.draw();
  }

  /** The legend stands below the frame, and so stays in sight. */
  #liftLegend(legend) {
    this.legend.replaceChildren();
    if (!legend) return;
    const style = ["font-family", "font-size"].map((n) => [n, this.picture.svg.getAttribute(n)]);
    const holder = shape("svg", Object.fromEntries(style), legend);
    this.legend.append(holder);
    const [x, y, width, height] = this.order.data.legendBox;
    holder.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    holder.setAttribute("width", width);
    holder.setAttribute("preserveAspectRatio", "xMinYMid");
  }

  /** For each earlier concept, the present one of the same intent. */
  #heirs(earlier) {
    const keyIn = (order) => (each) => JSON.stringify(order.intentNames(each).sort());
    const present = new Map(this.order.concepts.map((each) => [keyIn(this.order)(each), each]));
    const pairs = earlier.concepts.map((each) => [each, present.get(keyIn(earlier)(each))]);
    return new Map(pairs.filter(([, heir]) => heir));
  }

  /** Undo the shift and the growth of the new picture. False if it has outgrown a fitted view. */
  #align(heirs) {
    const { view } = this;
    const pairs = [...heirs];
    const length = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const ratios = pairs
      .slice(1)
      .map(([a, b], at) => length(b, pairs[at][1]) / length(a, pairs[at][0]));
    const growth = median(ratios) || 1;
    for (const axis of ["x", "y"]) {
      view[axis] = median(pairs.map(([a, b]) => b[axis] - (a[axis] - view[axis]) * growth));
    }
    view.scale /= growth;
    if (view.fitted && !this.order.shown.every((concept) => view.sees(concept, 6))) return false;
    view.draw();
    return true;
  }
}

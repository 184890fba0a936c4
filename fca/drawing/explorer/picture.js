// The shapes of the concepts and edges: marking, hiding, moving and sizing them.

import { setAttributes, shape } from "./dom.js";
import { FONT_SIZE, Lettering } from "./lettering.js";
import { reach } from "./order.js";

const [LEAST_TEXT, MOST_TEXT, LEAST_INNER_TEXT] = [11, 15, 7];
const [LEAST_NODE, EASY_NODE, MOST_NODE] = [0.3, 0.8, 1.4];
const LOWER_HALF = "#3a4150";
const LARGEST_PLAIN_RADIUS = 16; // a larger node holds a diagram, and so grows with the zoom

const clamped = (value, least, most) => Math.min(most, Math.max(least, value));

export class Picture {
  #sizes = null;
  #labelBoxes = [];
  #hasInnerText;

  constructor(svg, order) {
    Object.assign(this, { svg, order });
    svg.querySelectorAll(".edge").forEach((line, index) => (order.edges[index].line = line));
    svg.querySelectorAll(".node").forEach((node, index) => {
      const rim = node.querySelector(":scope > circle:last-of-type");
      const radius = Number(rim.getAttribute("r"));
      Object.assign(order.concepts[index], { node, rim, radius, marks: new Set() });
      const name = node.querySelector("title").textContent;
      setAttributes(node, { role: "button", "aria-label": name, tabindex: index ? -1 : 0 });
    });
    this.#hasInnerText = Boolean(svg.querySelector(".node .inner text"));
    this.lettering = new Lettering(svg, order);
  }

  conceptOf(target) {
    return this.order.concepts[target.closest(".node, .label")?.dataset.concept];
  }

  /** Give a class to exactly these concepts, and to the edges that `edgeRule` picks. */
  mark(name, chosen, edgeRule = (a, b) => a && b) {
    for (const concept of this.order.concepts) {
      const marked = chosen.has(concept);
      concept.marks[marked ? "add" : "delete"](name);
      for (const each of [concept.node, concept.label]) each?.classList.toggle(name, marked);
    }
    for (const { upper, lower, line } of this.order.edges) {
      line.classList.toggle(name, edgeRule(chosen.has(upper), chosen.has(lower)));
    }
  }

  /** Light up all above and below a concept, or with `null` nothing. */
  lightUp(concept) {
    this.svg.classList.toggle("selecting", Boolean(concept));
    this.mark("selected", new Set([concept]));
    this.mark("above", concept ? reach(concept, "parents") : new Set());
    this.mark("below", concept ? reach(concept, "children") : new Set());
  }

  /** Follow the order's filter. A node that inherits objects gets the filled lower half. */
  showFiltered() {
    const { concepts } = this.order;
    this.mark("unsupported", new Set(concepts.filter(({ shown }) => !shown)), (a, b) => a || b);
    const heirs = this.lettering.compose();
    this.svg.querySelectorAll(".inherited").forEach((half) => half.remove());
    const halved = this.svg.querySelector(`path[fill="${LOWER_HALF}"]`);
    for (const { home, radius, rim } of halved ? heirs : []) {
      const inner = radius - rim.getAttribute("stroke-width") / 2;
      const d = `M${home.x - inner} ${home.y}a${inner} ${inner} 0 0 0 ${2 * inner} 0Z`;
      rim.after(shape("path", { class: "inherited", d, fill: LOWER_HALF }));
    }
    if (this.svg.querySelector(".unsupported[tabindex='0']")) this.makeTabStop(concepts[0]);
  }

  /** Make a node the one stop that the Tab key has in the picture. */
  makeTabStop(concept) {
    this.svg.querySelector("[tabindex='0']").setAttribute("tabindex", -1);
    concept.node.setAttribute("tabindex", 0);
  }

  /** Put concepts at the points of a map. Their labels come along until they are written anew. */
  place(points) {
    for (const [concept, { x, y }] of points) {
      Object.assign(concept, { x, y });
      if (!this.#sizes) continue;
      this.#transform(concept);
      const { label, written } = concept;
      label?.setAttribute("transform", `translate(${x - written.x} ${y - written.y})`);
    }
    for (const { upper, lower, line } of this.order.edges) {
      if (!points.has(upper) && !points.has(lower)) continue;
      const [x1, y1, x2, y2] = [upper.x, upper.y, lower.x, lower.y].map((at) => at.toFixed(2));
      setAttributes(line, { x1, y1, x2, y2 });
    }
  }

  /** Size the nodes and write the labels for `scale` pixels to a unit. Text keeps a least size. */
  draw(scale = this.#sizes.picture) {
    const text = clamped(scale, LEAST_TEXT / FONT_SIZE, MOST_TEXT / FONT_SIZE);
    const room = clamped((this.#spacing() * scale) / 20, LEAST_NODE, EASY_NODE);
    const node = (radius) =>
      radius > LARGEST_PLAIN_RADIUS ? scale : clamped(scale, room, MOST_NODE);
    this.drawSized({ picture: scale, text, node });
    this.isDistant = scale * FONT_SIZE < LEAST_INNER_TEXT && this.#hasInnerText;
    this.svg.classList.toggle("distant", this.isDistant);
    this.svg.style.setProperty("--edge", clamped(scale ** 0.5, room * 0.7, 1.15).toFixed(2));
  }

  drawSized(sizes) {
    this.#sizes = sizes;
    const { shown } = this.order;
    for (const concept of shown) {
      this.#transform(concept);
      concept.written = { x: concept.x, y: concept.y };
    }
    const urgent = shown.filter(({ marks }) => marks.has("selected") || marks.has("found"));
    this.#labelBoxes = this.lettering.write(sizes, new Set(urgent));
  }

  radiusOnScreen(concept) {
    return concept.radius * this.#sizes.node(concept.radius);
  }

  /** The box around the shown nodes and, once they are written, their labels. */
  bounds(withLabels = true) {
    const discs = this.order.shown.map((concept) => {
      const radius = withLabels
        ? this.radiusOnScreen(concept) / this.#sizes.picture
        : concept.radius;
      return [concept.x - radius, concept.y - radius, concept.x + radius, concept.y + radius];
    });
    const boxes = [...discs, ...(withLabels ? this.#labelBoxes : [])];
    if (!boxes.length) return { x: 0, y: 0, width: 1, height: 1 };
    const [x, y] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
    return { x, y, width: right - x, height: bottom - y };
  }

  #transform({ x, y, home, radius, node }) {
    const size = this.#sizes.node(radius) / this.#sizes.picture;
    const shift = [x - home.x * size, y - home.y * size].map((length) => length.toFixed(2));
    const transform = `translate(${shift.join(" ")}) scale(${size.toFixed(5)})`;
    if (node.getAttribute("transform") !== transform) node.setAttribute("transform", transform);
  }

  /** The usual distance from a node to the next in its row. */
  #spacing() {
    const sorted = this.order.shown.toSorted((a, b) => a.y - b.y || a.x - b.x);
    const gaps = sorted
      .slice(1)
      .map(({ x, y }, at) => Math.hypot(x - sorted[at].x, y - sorted[at].y));
    return gaps.sort((a, b) => a - b)[gaps.length >> 2] ?? Infinity;
  }
}

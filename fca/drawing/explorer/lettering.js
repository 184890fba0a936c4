// The labels: what each says, and writing those that have room at the present zoom.

import { shape, spelled } from "./dom.js";
import { findSpots } from "./spots.js";

export const FONT_SIZE = 12;
const [LINE_HEIGHT, ASCENT, NUMBERS_PER_LINE, MOST_AVOIDED_EDGES] = [14.5, 11.2, 4, 500];
const ANCHORS = ["end", "middle", "start"];
const ruler = document.createElement("canvas").getContext("2d");

/** The lines for some objects, as a drawing writes them. */
function objectLines(objects, { objects: names, maxNames, numbered }) {
  const long = maxNames && objects.length > maxNames;
  const texts = objects.slice(0, long ? Math.max(maxNames - 1, 1) : undefined).map((o) => names[o]);
  if (long) texts.push(`+${spelled(objects.length - texts.length)} more`);
  const step = numbered ? NUMBERS_PER_LINE : 1;
  const lines = [];
  for (let at = 0; at < texts.length; at += step) lines.push(texts.slice(at, at + step).join(", "));
  return lines.map((text) => ({ text: text.replace(/[\p{Cc}\s]/gu, " "), role: "object" }));
}

export class Lettering {
  #drawn = new Map();
  #blocks = [];

  constructor(svg, order) {
    this.order = order;
    this.layer = svg.querySelector(".labels");
    this.font = svg.getAttribute("font-family");
    for (const group of this.layer.querySelectorAll(".label")) {
      const lines = [...group.querySelectorAll("text")].map((text) => ({
        text: text.textContent,
        role: text.getAttribute("class"),
        x: Number(text.getAttribute("x")),
        y: Number(text.getAttribute("y")),
        side: ANCHORS.indexOf(text.getAttribute("text-anchor")) - 1,
      }));
      this.#drawn.set(order.concepts[group.dataset.concept], lines);
    }
    this.compose();
  }

  /** Settle what is written, and return the concepts that take objects from hidden nodes. */
  compose() {
    const { order } = this;
    const heirs = new Set();
    this.#blocks = order.shown.flatMap((concept) => {
      const lines = this.#drawn.get(concept) ?? [];
      if (order.data.beside) return this.#block(concept, null, lines);
      let below = lines.filter(({ role }) => role !== "attribute");
      if (order.data.reduced && concept.children.some((child) => !child.shown)) {
        const own = objectLines(order.ownObjects(concept), order.data);
        if (own.length) heirs.add(concept);
        below = [...below.filter(({ role }) => role === "note"), ...own];
      }
      const above = lines.filter(({ role }) => role === "attribute");
      return [this.#block(concept, true, above), this.#block(concept, false, below)].flat();
    });
    this.#blocks.sort((a, b) => b.above - a.above || b.concept.support - a.concept.support);
    return heirs;
  }

  /**
   * Write the labels for a zoom, and return their boxes in the picture.
   *
   * `sizes` has the screen pixels to a unit of the `picture`, of the `text` and of a `node`.
   */
  write(sizes, urgent) {
    const { shown, shownEdges } = this.order;
    const onScreen = ({ x, y, radius }) => ({
      x: x * sizes.picture,
      y: y * sizes.picture,
      radius: radius * sizes.node(radius),
    });
    const nodes = new Map(shown.map((concept) => [concept, onScreen(concept)]));
    const asDrawn = ({ x, y, home }) =>
      x === home.x && y === home.y && sizes.text <= 1.1 * sizes.picture;
    const labels = this.#blocks.map(({ concept, above, forms, usual }) => {
      const factor = sizes.node(concept.radius);
      return {
        concept,
        above,
        node: nodes.get(concept),
        urgent: urgent.has(concept),
        usual: usual &&
          asDrawn(concept) && {
            side: usual.side,
            sideways: usual.sideways * factor,
            outwards: usual.outwards * factor,
          },
        forms: forms.map((lines) => ({
          lines,
          width: sizes.text * Math.max(...lines.map(({ width }) => width)),
          height: sizes.text * LINE_HEIGHT * lines.length,
        })),
      };
    });
    const avoided = shownEdges.length <= MOST_AVOIDED_EDGES ? shownEdges : [];
    const edges = avoided.map(({ upper, lower }) => [nodes.get(upper), nodes.get(lower)]);
    const place = (ranked) => findSpots(ranked, nodes.values(), edges);
    const isWhole = (spots) => (label) => spots.get(label)?.form === label.forms[0];
    let spots = place(labels);
    if (!labels.filter((label) => label.urgent).every(isWhole(spots))) {
      spots = place(labels.toSorted((a, b) => b.urgent - a.urgent));
    }
    this.crowded = labels.length - labels.filter(isWhole(spots)).length;
    return this.#render(spots, sizes);
  }

  #render(spots, sizes) {
    const unit = sizes.text / sizes.picture;
    const fixed = (length) => length.toFixed(2);
    for (const concept of this.order.concepts) concept.label = null;
    const boxes = [...spots].map(([{ concept }, { left, top, right, bottom, side, form }]) => {
      const box = [left, top, right, bottom].map((length) => length / sizes.picture);
      const x = (box[0] * (1 + side) + box[2] * (1 - side)) / 2;
      concept.label ??= shape(
        "g",
        { class: ["label", ...concept.marks].join(" "), "data-concept": concept.index },
        concept.node.querySelector("title").cloneNode(true),
      );
      form.lines.forEach(({ text, role, width }, row) => {
        const y = box[1] + unit * LINE_HEIGHT * row;
        const backing = shape("rect", {
          x: fixed(x + (unit * width * (side - 1)) / 2),
          y: fixed(y),
          width: fixed(unit * width),
          height: fixed(unit * LINE_HEIGHT),
          rx: fixed(2 * unit),
          ...this.order.data.styles.backing,
        });
        const place = {
          x: fixed(x),
          y: fixed(y + unit * ASCENT),
          "text-anchor": ANCHORS[side + 1],
        };
        const line = shape(
          "text",
          { class: role, ...place, ...this.order.data.styles[role] },
          text,
        );
        line.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
        concept.label.append(backing, line);
      });
      return box;
    });
    this.layer.setAttribute("font-size", (FONT_SIZE * unit).toFixed(3));
    this.layer.replaceChildren(...this.order.shown.flatMap((concept) => concept.label ?? []));
    return boxes;
  }

  /** Lines `above` a node, below it or (`null`) anywhere, in full and cut to the first, with their spot. */
  #block(concept, above, lines) {
    if (!lines.length) return [];
    const measured = ({ text, role }) => {
      ruler.font = `${role === "object" ? "italic " : ""}${FONT_SIZE}px ${this.font}`;
      return { text, role, width: ruler.measureText(text).width + 2 };
    };
    const [first, last] = [lines[0], lines.at(-1)];
    const short = lines.length > 1 ? [[{ ...first, text: `${first.text}, …` }]] : [];
    const { x, y } = concept.home;
    const usual = above !== null &&
      "side" in last && {
        side: first.side,
        sideways: first.x - x,
        outwards: above ? y - (last.y - ASCENT + LINE_HEIGHT) : first.y - ASCENT - y,
      };
    return { concept, above, usual, forms: [lines, ...short].map((form) => form.map(measured)) };
  }
}

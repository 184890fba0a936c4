// The picture and the positions as files.

import { setAttributes, shape } from "./dom.js";

const [PRINT_MARGIN, PRINT_GROWTH, MOST_PRINT_SCALE] = [16, 1.15, 40];

/** What is shown, in the colours of print, and enlarged until every label has room. */
export function printedSvg(stage) {
  const { picture, order } = stage;
  let scale = 1;
  for (; ; scale *= PRINT_GROWTH) {
    picture.drawSized({ picture: scale, text: 1, node: () => 1 });
    if (!picture.lettering.crowded || scale > MOST_PRINT_SCALE) break;
  }
  const { x, y, width, height } = picture.bounds();
  const copy = picture.svg.cloneNode(true);
  stage.redraw(stage.view.scale);

  const margin = PRINT_MARGIN / scale;
  const box = {
    x: x - margin,
    y: y - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
  const legend = stage.legend.querySelector(".legend");
  if (legend) {
    const [left, top, wide, high] = order.data.legendBox;
    const corner = `translate(${x} ${box.y + box.height})`;
    const transform = `${corner} scale(${1 / scale}) translate(${-left} ${-top})`;
    copy.append(shape("g", { transform }, legend.cloneNode(true)));
    box.width = Math.max(box.width, wide / scale + 2 * margin);
    box.height += high / scale + margin;
  }
  for (const name of ["style", "class"]) copy.removeAttribute(name);
  copy.querySelectorAll(".unsupported").forEach((each) => each.remove());
  copy.querySelectorAll(".node").forEach((node) => node.removeAttribute("tabindex"));
  for (const edge of copy.querySelectorAll(".edge")) {
    edge.setAttribute("stroke-width", edge.getAttribute("stroke-width") / scale);
  }
  setAttributes(copy.querySelector(".paper"), box);
  setAttributes(copy, {
    viewBox: Object.values(box).join(" "),
    width: Math.ceil(box.width * scale),
    height: Math.ceil(box.height * scale),
  });
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

export function positionsFile(order, concepts) {
  const floor = Math.max(...concepts.map((concept) => concept.y));
  const nodes = concepts.map((concept) => ({
    intent: order.intentNames(concept),
    x: Number(concept.x.toFixed(2)),
    y: Number((floor - concept.y).toFixed(2)),
  }));
  const content = JSON.stringify({ ...order.data.positionsHeader, nodes }, null, 1);
  return new Blob([content, "\n"], { type: "application/json" });
}

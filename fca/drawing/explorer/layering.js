// A layout for what a filter leaves: layers that start in the order of the whole diagram.

import { around, truest } from "./moves.js";

const [NODE_GAP, LAYER_GAP, SWEEPS] = [64, 90, 12];
const MOST_CAREFUL_EDGES = 400;

const shownCovers = (concept) => [...concept.parents, ...concept.children].filter((c) => c.shown);

function layersOf(order) {
  const depths = new Map();
  const layers = [];
  for (const concept of order.shown) {
    const depth = Math.max(-1, ...concept.parents.map((parent) => depths.get(parent))) + 1;
    depths.set(concept, depth);
    (layers[depth] ??= []).push(concept);
  }
  return layers;
}

const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

function crossingsAt(order, concept) {
  let count = 0;
  for (const cover of shownCovers(concept)) {
    for (const { upper, lower } of order.shownEdges) {
      count +=
        side(concept, cover, upper) * side(concept, cover, lower) < 0 &&
        side(upper, lower, concept) * side(upper, lower, cover) < 0;
    }
  }
  return count;
}

/** Exchange nearby nodes of a layer wherever that saves crossings. */
function untangle(order, layer) {
  const exchange = (a, b) => ([a.x, b.x, a.y, b.y] = [b.x, a.x, b.y, a.y]);
  layer.sort((a, b) => a.x - b.x);
  layer.forEach((a, place) => {
    for (const b of layer.slice(place + 1, place + 4)) {
      const before = crossingsAt(order, a) + crossingsAt(order, b);
      exchange(a, b);
      if (crossingsAt(order, a) + crossingsAt(order, b) >= before) exchange(a, b);
    }
  });
}

/** Give the shown concepts new points, in a box whose width is about `aspect` times its height. */
export function layOut(order, aspect) {
  const layers = layersOf(order);
  const widest = Math.max(...layers.map((layer) => layer.length));
  const gap = Math.max(NODE_GAP, 2.5 * Math.max(...order.shown.map(({ radius }) => radius)));
  const width = gap * Math.max(widest, Math.min(layers.length * aspect, 2 * widest));
  const rise = Math.max(LAYER_GAP, 1.4 * gap, width / aspect / (layers.length - 0.5));
  const spread = (layer, depth, key) => {
    const keys = new Map(layer.map((concept) => [concept, key(concept)]));
    const step = (width * (layer.length / widest) ** 0.35) / layer.length;
    const stagger = layer.length > 10 ? rise / 7 : 0; // so that neighbours' labels pass each other
    layer.sort((a, b) => keys.get(a) - keys.get(b));
    layer.forEach((concept, place) => {
      concept.x = (place - (layer.length - 1) / 2) * step;
      concept.y = depth * rise + (place % 2 ? stagger : -stagger);
    });
  };
  const pull = (concept) => {
    const covers = shownCovers(concept);
    return covers.reduce((sum, cover) => sum + cover.x, concept.x / 9) / (covers.length + 1 / 9);
  };
  layers.forEach((layer, depth) => spread(layer, depth, (concept) => concept.home.x));
  for (let sweep = 0; sweep < SWEEPS; sweep++) layers.forEach((l, depth) => spread(l, depth, pull));
  if (order.shownEdges.length > MOST_CAREFUL_EDGES) return;
  for (let sweep = 0; sweep < 3; sweep++) layers.forEach((layer) => untangle(order, layer));
  for (const concept of [...order.shown, ...order.shown]) {
    Object.assign(
      concept,
      truest(order, new Set([concept]), concept, around(concept)).get(concept),
    );
  }
}
